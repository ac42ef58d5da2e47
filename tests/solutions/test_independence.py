"""A bug in one route to the Shapley value must leave the other two right."""

import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import gametheory as gt
from gametheory.cube import blocked_sums, laplacian, member_sums, transforms
from tests import oracles

METHODS = ["definition", "hodge", "fourier"]
SMALL, LARGE = 6, 15  # on either side of the size at which floats change their path


@cache
def table_and_values(n):
    table = np.random.default_rng(n).normal(size=1 << n)
    weights = 1 / (n * np.bincount(np.bitwise_count(np.arange(1 << (n - 1)))))
    return table, oracles.semivalue(table.tolist(), weights.tolist().__getitem__)


def plant_bug(monkeypatch, function, spoil):
    """Spoil the function's result, under every name by which the package has imported it."""

    def wrong(*arguments, **options):
        return spoil(function(*arguments, **options))

    for name, module in list(sys.modules.items()):
        if name.startswith("gametheory."):
            for attribute, value in list(vars(module).items()):
                if value is function:
                    monkeypatch.setattr(module, attribute, wrong)


def doubled(sums):
    return np.multiply(sums, 2, out=sums)


def each_doubled(parts):
    return tuple(map(doubled, parts))


@pytest.mark.parametrize(
    ("route", "function", "spoil", "n"),
    [
        ("definition", blocked_sums.sums_by_size_and_member, doubled, SMALL),
        ("definition", blocked_sums.weighted_sums, doubled, LARGE),
        ("definition", blocked_sums._held_sums, doubled, LARGE),
        ("definition", blocked_sums._sweep, each_doubled, SMALL),
        ("definition", blocked_sums._sweep, each_doubled, LARGE),
        ("hodge", laplacian._by_blocks, doubled, SMALL),
        ("hodge", laplacian._by_blocks, doubled, LARGE),
        ("fourier", member_sums.sums_by_member, doubled, SMALL),
        ("fourier", member_sums.sums_by_member, doubled, LARGE),
        ("fourier", member_sums._row_by_row, doubled, LARGE),
        ("fourier", transforms._by_blocks, doubled, LARGE),
    ],
)
def test_a_planted_bug_spoils_exactly_one_route(route, function, spoil, n, monkeypatch):
    table, expected = table_and_values(n)
    v, shapley = gt.Game(table), gt.shapley  # every route is imported before the bug is planted
    plant_bug(monkeypatch, function, spoil)
    wrong = [x for x in METHODS if list(shapley(v, method=x)) != pytest.approx(expected, abs=1e-10)]
    assert wrong == [route]


def modules_run(v, method):
    """The modules of `gametheory.cube` in which a route calls a function."""
    paths, previous = set(), sys.getprofile()
    sys.setprofile(lambda frame, *_: paths.add(frame.f_code.co_filename))
    try:
        gt.shapley(v, method=method)
    finally:
        sys.setprofile(previous)
    return {path.stem for path in map(Path, paths) if path.parent.name == "cube"}


@pytest.mark.parametrize("dtype", [float, int])
@pytest.mark.parametrize("n", [SMALL, LARGE])
def test_the_definition_shares_only_bitmasks_with_the_other_routes(n, dtype):
    v = gt.Game(table_and_values(n)[0].astype(dtype))
    gt.shapley(v)  # importing a module would count as running it
    others = modules_run(v, "fourier") | modules_run(v, "hodge")
    assert modules_run(v, "definition") & others == {"bitmasks"}
