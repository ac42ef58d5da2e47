"""Monte Carlo estimates of Shapley values, for games whose tables are out of reach.

`estimates` has the public functions. Each gives a sampler (`permutation` or `stratified`) to `runner`,
which evaluates the games through `meters`, adds the draws up as `moments` in a `state`, and saves that in
`checkpoints`. `rare_events` widens the standard errors, and `results` presents them.
`fourier` shares the runner, and fits a model in place of a mean.
"""

from gametheory.estimators.estimates import (
    estimate_algorithm_value,
    estimate_extended_shapley,
    estimate_shapley,
)

__all__ = ["estimate_algorithm_value", "estimate_extended_shapley", "estimate_shapley"]
