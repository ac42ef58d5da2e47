import math
from fractions import Fraction
from itertools import permutations, product

import networkx as nx
import numpy as np
import pytest
import shapiq
from hypothesis import given, strategies as st

import gametheory as gt
from tests import claim_oracle, oracles
from tests.strategies import tables_of

INDICES = {"sii": "SII", "ksii": "k-SII", "stii": "STII", "faith_shap": "FSII", "bii": "BII"}


def over_orders(table, chances):
    values = [0] * oracles.player_count(table)
    for order, chance in chances:
        mask = 0
        for i in order:
            values[i] += chance * (table[mask | 1 << i] - table[mask])
            mask |= 1 << i
    return values


def as_sparse(v):
    return gt.DividendGame(dict(gt.dividends(v).items()), v.n)


@given(tables_of(4), st.lists(st.integers(1, 9), min_size=4, max_size=4))
def test_weighted_shapley_draws_the_last_player_by_weight(table, w):
    chances = (
        (p, math.prod(Fraction(w[i], sum(w[j] for j in p[: k + 1])) for k, i in enumerate(p)))
        for p in permutations(range(4))
    )
    expected, v = over_orders(table, chances), gt.Game(table)
    assert (
        list(gt.weighted_shapley(v, w))
        == list(gt.weighted_shapley(as_sparse(v), dict(enumerate(w))))
        == expected
    )
    assert list(gt.weighted_shapley(v, [x / 8 for x in w])) == pytest.approx(expected, abs=1e-10)


@given(tables_of(4), st.lists(st.integers(0, 2), min_size=4, max_size=4))
def test_owen_keeps_unions_together(table, homes):
    unions = [[i for i in range(4) if homes[i] == k] for k in set(homes)]
    orders = [
        sum(parts, ()) for blocks in permutations(unions) for parts in product(*map(permutations, blocks))
    ]
    expected, v = over_orders(table, ((order, Fraction(1, len(orders))) for order in orders)), gt.Game(table)
    assert list(gt.owen(v, unions)) == list(gt.owen(as_sparse(v), unions)) == expected


@given(tables_of(5), st.integers(0, 99))
def test_myerson_adds_up_components(table, seed):
    graph, v = nx.gnp_random_graph(5, 0.4, seed), gt.Game(table)
    parts = (
        nx.connected_components(graph.subgraph(i for i in range(5) if mask >> i & 1)) for mask in range(32)
    )
    assert list(gt.myerson(v, graph)) == oracles.shapley([sum(v(c) - table[0] for c in x) for x in parts])


@pytest.mark.parametrize("index", INDICES)
@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_interactions_match_shapiq(index, order):
    v = gt.Game(np.random.default_rng(order).integers(-20, 20, 64))
    theirs = shapiq.ExactComputer(game=lambda rows: v.evaluate(rows).astype(float), n_players=6)(
        INDICES[index], order
    )
    ours = gt.interactions(v, index, order)
    assert list(ours) == pytest.approx([theirs[key] for key in ours.keys()], abs=1e-4)  # noqa: SIM118
    assert ours == gt.interactions(as_sparse(v), index, order)


@pytest.mark.parametrize(
    ("solve", "table", "expected"),
    [
        # Ibn Ezra's inheritance (Aumann 2010), and Gambarelli 2011, both as in R's CoopGame 0.2.2.
        (gt.shapley, "0 120 60 120 40 120 60 120 30 120 60 120 40 120 60 120", "485/6 125/6 65/6 15/2"),
        (gt.banzhaf, "0 0 0 1 0 2 1 3", "5/4 3/4 5/4"),
        # The manual of MatTuGames: a bankruptcy with weights, and Curiel's assignment game with two unions.
        (
            lambda v: gt.weighted_shapley(v, [4, 1, 2, 3]),
            "0 0 0 0 0 0 0 40 0 10 40 100 100 160 190 250",
            "2507/63 1789/84 3856/63 10727/84",
        ),
        (
            lambda v: gt.owen(v, [[0, 1, 2], [3, 4]]),
            "0 0 0 0 0 0 0 0 0 0 50 50 20 20 50 50 0 50 0 50 30 50 30 50 0 50 50 100 30 70 80 100",
            "115/6 65/3 55/6 25 25",
        ),
    ],
)
def test_published_values(solve, table, expected):
    assert list(solve(gt.Game(map(int, table.split())))) == list(map(Fraction, expected.split()))


def test_a_sparse_game_needs_no_table():
    v = gt.DividendGame({(0, 1, 9999): 12}, 10_000) + 5
    pairs = gt.interactions(v, "sii", 2)
    assert (pairs[0, 9999], pairs[3, 4], pairs[[1]]) == (6, 0, 4)
    assert gt.owen(v, [range(9999), [9999]])[9999] == 6
    assert gt.weighted_shapley(v, [1] * 9999 + [2])[9999] == 6


@pytest.mark.parametrize(
    ("text", "numeric"),
    [
        ("shapley(v, i)", lambda v, w: gt.shapley(v)[1]),
        ("banzhaf(v, i)", lambda v, w: gt.banzhaf(v)[1]),
        ("data_value(v, w, i)", lambda v, w: gt.extended_shapley(v, w).data[1]),
        ("algorithm_value(v, w)", lambda v, w: gt.extended_shapley(v, w).algorithm),
        ("hodge(v, i)(T)", lambda v, w: gt.hodge(v).components[1]({1, 3})),
        (
            "semivalue(v, i, lambda S: 1 / 6 if len(S) == 2 else 0)",
            lambda v, w: gt.semivalue(v, [0, 0, 1, 0, 0])[1],
        ),
        ("beta_shapley(v, i, 4, 2)", lambda v, w: gt.beta_shapley(v, 4, 2)[1]),
        (
            "weighted_shapley(v, i, lambda S: 1 + len(S & T))",
            lambda v, w: gt.weighted_shapley(v, [1, 2, 1, 2, 1])[1],
        ),
        ("owen(v, i, T)", lambda v, w: gt.owen(v, [[1, 3], [0], [2], [4]])[1]),
        ("owen(v, i, N - T)", lambda v, w: gt.owen(v, [[1], [3], [0, 2, 4]])[1]),
        ("myerson(v, i, k)", lambda v, w: gt.myerson(v, nx.star_graph(4))[1]),
        ("sii(v, T)", lambda v, w: gt.interactions(v, "sii", 2)[1, 3]),
        ("bii(v, T)", lambda v, w: gt.interactions(v, "bii", 2)[1, 3]),
        ("stii(v, T, 2)", lambda v, w: gt.interactions(v, "stii", 2)[1, 3]),
        ("pair_ksii(v, {i})", lambda v, w: gt.interactions(v, "ksii", 2)[[1]]),
        ("ksii(v, {i}, 4)", lambda v, w: gt.interactions(v, "ksii", 4)[[1]]),
        ("ksii(v, T, 3)", lambda v, w: gt.interactions(v, "ksii", 3)[1, 3]),
        ("variance(v)", lambda v, w: gt.spectrum(v).variance),
        ("influence(v, i) / variance(v)", lambda v, w: gt.spectrum(v).involving[1]),
        ("faith_shap(v, T, 3)", lambda v, w: gt.interactions(v, "faith_shap", 3)[1, 3]),
    ],
)
def test_a_definition_in_the_claim_language_agrees_with_the_numbers(text, numeric):
    names = {
        "v": claim_oracle.random_game(5, 1),
        "w": claim_oracle.random_game(5, 2),
        "i": 1,
        "k": 0,
        "T": frozenset({1, 3}),
    }
    assert claim_oracle.value(text, 5, names) == numeric(*(gt.FunctionGame(names[x], 5) for x in "vw"))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda v: gt.owen(v, [["Alice"], ["Bob"]]), "leaves out 'Claire'"),
        (lambda v: gt.owen(v, [["Alice", "Bob"], ["Bob", "Claire"]]), "'Bob' is in more"),
        (lambda v: gt.weighted_shapley(v, [1, 0, 1]), "'Bob' is 0"),
        (lambda v: gt.myerson(v, nx.Graph([("Alice", "Dan")])), "'Dan' is not a player"),
        (lambda v: gt.interactions(v, "sii", 4), "order"),
        (lambda v: gt.interactions(v, "shap", 2), "faith_shap"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        call(gt.gallery.glove())
