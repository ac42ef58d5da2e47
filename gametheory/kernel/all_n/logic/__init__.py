"""From a claim to comparisons that need no hypothesis on games.

1. `definedness`: no operator is undefined where it is reached.
2. `proofs`, `rules`, `sequents`, `connectives`: a tree of logical rules leads to single comparisons.
   `induction`, `instances` and `bases` hold its three longer rules.
3. `obligations`, `goals`, `hints`: at each leaf, a hint uses up the facts.
"""

from .connectives import alternatives, disjuncts, head_normal_form
from .goals import Fact, Goal, goal_of
from .hints import Sign, fact_call, fitted, sign_by_form
from .instances import Instances, clause_of, read_instances
from .obligations import MARGIN_FACT, REQUIRED, Obligations, Rewrite
from .proofs import INVERSE, ORDERED, STATEMENT, obligations_of, roots
from .rules import applied, subgoals
from .sequents import Sequent, opened

__all__ = [
    "INVERSE", "MARGIN_FACT", "ORDERED", "REQUIRED", "STATEMENT", "Fact", "Goal", "Instances", "Obligations",
    "Rewrite", "Sequent", "Sign", "alternatives", "applied", "clause_of", "disjuncts", "fact_call", "fitted",
    "goal_of", "head_normal_form", "obligations_of", "opened", "read_instances", "roots", "sign_by_form",
    "subgoals",
]  # fmt: skip
