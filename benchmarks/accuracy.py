"""The rounding error of Shapley values in floats, against exact fractions."""

from functools import partial

import numpy as np

import gametheory as gt
from benchmarks.peers import by_coopgame, by_numba, table

PLAYERS = 20
_UNIT = 2**52  # each value is made a whole multiple of its inverse, so that integers hold the same game

TABLES = {
    "random values": lambda sizes: table(PLAYERS),
    "a noisy learning curve": lambda sizes: 0.9 * np.sqrt(sizes / PLAYERS) + 0.01 * table(PLAYERS),
}


def _ours(method, values):
    return gt.shapley(gt.Game(values), method=method)


ROUTES = {
    **{f"ours, `{method}`": partial(_ours, method) for method in ("definition", "hodge", "fourier")},
    "coopgame-py": by_coopgame,
    "shapley-numba": by_numba,
}


def errors():
    sizes = np.bitwise_count(np.arange(1 << PLAYERS))
    wholes = [np.round(make(sizes) * _UNIT).astype(np.int64) for make in TABLES.values()]
    cases = [(x / _UNIT, np.asarray(gt.shapley(gt.Game(x)), dtype=float) / _UNIT) for x in wholes]
    for name, route in ROUTES.items():
        yield name, *(f"{abs(np.asarray(route(values)) - truth).max():.0e}" for values, truth in cases)
