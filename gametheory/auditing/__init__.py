"""Test an estimator on games whose answers are known.

`trials` makes the games, `runs` runs the estimator on them, and `biases` tells bias from noise. `audits`
directs this, `axioms` judges the axioms, and `reports` presents it all. `adapters` wraps other libraries.
"""

from gametheory.auditing.audits import audit

__all__ = ["audit"]
