"""The search for proofs and counterexamples. Nothing here is trusted: the kernel checks each result.

The parts import downwards only:

| part | job |
|---|---|
| `questions`, `deriving`, `characterizing` | questions that come down to several claims |
| `entry_points` | `prove`, `check`, `evaluate` and `smtlib`, from their arguments to a verdict |
| `verdicts`, `explanations` | what those return |
| `reports` | a proof or a counterexample in words |
| `strategy` | which of the next three to run on a claim, in what order and for how long |
| `refutation` | counterexamples on many players |
| `tactics` | proofs for all n |
| `fixed_n` | a proof or a counterexample for one n |
| `formulas` | guesses at short formulas for closed forms |
| `terms`, `shares` | building and printing terms; shares of the work |
"""

from gametheory.prover.characterizing import characterize
from gametheory.prover.deriving import derive
from gametheory.prover.entry_points.evaluating import evaluate
from gametheory.prover.entry_points.proving import check, prove
from gametheory.prover.entry_points.smt import smtlib

__all__ = ["characterize", "check", "derive", "evaluate", "prove", "smtlib"]
