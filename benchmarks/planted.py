"""Plain estimators, right and wrong on purpose, by which the audit is measured."""

from functools import partial

import numpy as np


def _walks(games, budget, seed):
    """Each player's rank in random orders, and each game's worth at every prefix."""
    n = games[0].n
    count = max(1, budget // (n + 1) // len(games))
    ranks = np.random.default_rng(seed).permuted(np.tile(np.arange(n), (count, 1)), axis=1)
    prefixes = (ranks[:, None, :] < np.arange(n + 1)[:, None]).reshape(-1, n)
    return ranks, [v.evaluate(prefixes).reshape(count, n + 1) for v in games]


def orders(v, budget, seed, truncation=0.0, zero_empty=False, scale=1.0):
    ranks, (levels,) = _walks([v], budget, seed)
    if truncation:
        stops = (np.abs(levels - levels[:, -1:]) < truncation * np.abs(levels[:, -1:])).argmax(axis=1)
        levels = np.take_along_axis(levels, np.minimum(np.arange(v.n + 1), stops[:, None]), axis=1)
    if zero_empty:
        levels[:, 0] = 0
    return scale * np.take_along_axis(np.diff(levels), ranks, axis=1).mean(axis=0)


def marginals(v, budget, seed, coins=False):
    """Independent marginal contributions, which are right on average but not efficient in each run."""
    generator, count = np.random.default_rng(seed), max(1, budget // (2 * v.n))
    rows = generator.random((count, v.n, v.n)) < (0.5 if coins else generator.random((count, v.n, 1)))
    own = np.eye(v.n, dtype=bool)
    gains = v.evaluate((rows | own).reshape(-1, v.n)) - v.evaluate((rows & ~own).reshape(-1, v.n))
    return gains.reshape(count, v.n).mean(axis=0)


def rescaled_banzhaf(v, budget, seed):
    values = marginals(v, budget, seed, coins=True)
    return values + (v(v.players) - v([]) - values.sum()) / v.n


def shrunk(v, budget, seed, share=0.1):
    values = orders(v, budget, seed)
    return (1 - share) * values + share * values.mean()


def fading(v, budget, seed):
    return shrunk(v, budget, seed, share=16 * v.n / budget)


def extended_orders(v_a, v_b, budget, seed, even=False):
    ranks, (a, b) = _walks([v_a, v_b], budget, seed)
    share = 0.5 if even else np.arange(1, v_a.n + 1) / (v_a.n + 1)
    data = np.take_along_axis(share * np.diff(a) + (1 - share) * np.diff(b), ranks, axis=1)
    return [*data.mean(axis=0), (a - b).mean()]


def algorithm_2_as_printed(v_a, v_b, budget, seed):
    """The weight comes from the iteration count, and the algorithm's value from marginals."""
    ranks, (a, b) = _walks([v_a, v_b], budget, seed)
    share = np.arange(1, len(ranks) + 1)[:, None] / (v_a.n + 1)
    data = np.take_along_axis(share * np.diff(a) + (1 - share) * np.diff(b), ranks, axis=1)
    return [*data.mean(axis=0), np.diff(a - b).mean()]


RIGHT = {
    "random orders": (orders, "shapley"),
    "independent marginals": (marginals, "shapley"),
    "a bias that falls like 1 / budget": (fading, "shapley"),
    "extended orders": (extended_orders, "extended_shapley"),
}
WRONG = {
    "truncated at 1%": (partial(orders, truncation=0.01), "shapley"),
    "takes v({}) for 0": (partial(orders, zero_empty=True), "shapley"),
    "1% too large": (partial(orders, scale=1.01), "shapley"),
    "rounded to six decimals": (lambda *args: orders(*args).round(6), "shapley"),
    "shrunk 10% towards the mean": (shrunk, "shapley"),
    "negative values set to 0": (lambda *args: orders(*args).clip(0), "shapley"),
    "rescaled Banzhaf": (rescaled_banzhaf, "shapley"),
    "even split between learners": (partial(extended_orders, even=True), "extended_shapley"),
    "Algorithm 2 as printed": (algorithm_2_as_printed, "extended_shapley"),
}
