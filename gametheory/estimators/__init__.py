"""Sampling, for games whose tables are out of reach."""

from gametheory.estimators.estimates import (
    estimate_algorithm_value,
    estimate_extended_shapley,
    estimate_shapley,
)

__all__ = ["estimate_algorithm_value", "estimate_extended_shapley", "estimate_shapley"]
