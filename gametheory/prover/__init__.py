"""The search for proofs and counterexamples. Nothing here is trusted: the kernel checks each result."""

from gametheory.prover.characterizing import characterize
from gametheory.prover.deriving import derive
from gametheory.prover.proving import check, prove
from gametheory.prover.smt import smtlib

__all__ = ["characterize", "check", "derive", "prove", "smtlib"]
