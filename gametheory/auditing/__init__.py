"""Test estimators on games whose answers are known.

`targets` says what may be estimated, `truths` lines an estimate up with the exact values, `runs` runs an
estimator and counts what it spends, and `adapters` wraps other libraries. For `audits`, `trials` makes the
games, `biases` tells bias from noise, `axioms` judges the axioms, and `reports` presents it all.
`comparisons` takes the user's own games, and gives `scores` by some `measures`.
"""

from gametheory.auditing.audits import audit
from gametheory.auditing.comparisons import compare

__all__ = ["audit", "compare"]
