"""The error of sampling at equal evaluations, beside shapiq's permutation sampler."""

from functools import partial

import numpy as np
import shapiq

import gametheory as gt

SEEDS = 200
ORDERS = 30


def errors(paths):
    for path in paths:
        v = gt.read_game(path)
        truth, budget = np.asarray(gt.shapley(v)), ORDERS * (v.n - 1) + 2

        def theirs(seed, v=v, budget=budget):
            values = shapiq.PermutationSamplingSV(v.n, random_state=seed).approximate(
                budget, lambda rows: v.evaluate(np.atleast_2d(rows))
            )
            return [values[(i,)] for i in range(v.n)]

        def error(estimate, truth=truth):
            return np.sqrt(np.mean([(np.asarray(estimate(seed=seed)) - truth) ** 2 for seed in range(SEEDS)]))

        base = error(theirs)
        ratios = (
            error(partial(gt.estimate_shapley, v, budget=budget, paired=x)) / base
            for x in (None, False, True)
        )
        yield path.name, v.n, budget, *(f"{x:.2f}" for x in ratios)
