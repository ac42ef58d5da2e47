"""Testing an estimator on games whose answers are known."""

from gametheory.auditing.audits import audit

__all__ = ["audit"]
