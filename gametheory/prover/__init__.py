"""The search for proofs and counterexamples. Nothing here is trusted: the kernel checks each result.

A claim passes through the parts in this order:

1. `proving` takes the call, and `inputs` and `guidance` validate it and have the kernel parse the claim.
2. `strategy` chooses what to try, and for how long. `fixed_n` decides one number of players, `all_n` looks
   for a proof for every n, and `refute` for a counterexample on many players. `linear_values` does
   the same for a claim about every value that meets some axioms.
3. Each certificate passes `claims.certificates.accepted`, as in `check`. `concluding` then returns a
   `Verdict`, whose argument `report` puts into words.

`deriving` guesses a formula with `formulas`, and then proves it in this way. `characterizing` finds the
values that meet some axioms, `evaluating` computes an expression on given games, and `smt` writes a claim out
for another solver. `finding` looks for a game with given properties, and `axiom_tables` tries a value against
the standard axioms. `claim_files` reads files of claims, and `verifying` runs them.
"""

from gametheory.prover.characterizing import characterize
from gametheory.prover.deriving import derive
from gametheory.prover.evaluating import evaluate
from gametheory.prover.proving import check, prove
from gametheory.prover.smt import smtlib

__all__ = ["characterize", "check", "derive", "evaluate", "prove", "smtlib"]
