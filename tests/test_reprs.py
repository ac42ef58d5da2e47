"""A user's text stays text wherever an object prints itself."""

import inspect

import networkx as nx
import pytest
import sympy

import gametheory as gt

HOSTILE = "a\x1b[2J\x9b\x07\r\u202e\u2028<script>"
CONTROLS = set("\x1b\x9b\x07\r\u202e\u2028")
PLAYERS = [HOSTILE, HOSTILE + "b", "c"]
GAMES = [
    gt.Game([0, 0, 0, 1, 0, 1, 1, 1], PLAYERS),
    gt.Game([0.0, 1, 5, 2, 0, 1, 9, 30], PLAYERS),
    gt.Game([0, sympy.Symbol(HOSTILE, positive=True), 0, 0, 0, 0, 0, 1], PLAYERS),
    gt.FunctionGame(len, PLAYERS) + gt.VotingGame([1, 1, 1], 2, players=PLAYERS),
]
ARGUMENTS = {
    "allocation": [1, 0, 0],
    "weights": [1, 2, 3],
    "order": PLAYERS,
    "players": PLAYERS[:2],
    "unions": [PLAYERS],
    "graph": nx.path_graph(PLAYERS),
    "budget": 30,
    "alpha": 2,
    "beta": 1,
    "kind": "zero",
    "name": "holler",
}
AXIOMS = {HOSTILE: "sum(value(v, i) for i in N) == v(N) - v({})"}


def calls_on_a_game():
    """Each public function whose first argument is a game, and whose others are in ARGUMENTS."""
    for name in gt.__all__:
        if inspect.isfunction(f := getattr(gt, name)):
            first, *others = inspect.signature(f).parameters.values()
            needed = {x.name for x in others if x.default is x.empty}
            if first.name in ("v", "v_a", "c") and needed <= ARGUMENTS.keys():
                yield pytest.param(f, {x: ARGUMENTS[x] for x in needed}, id=name)


def assert_harmless(shown):
    if not isinstance(shown, sympy.Basic):  # SymPy prints its own
        assert not CONTROLS & set(repr(shown) + str(shown))
    if hasattr(shown, "_repr_html_"):
        assert "<script>" not in shown._repr_html_()


@pytest.mark.parametrize(("function", "arguments"), list(calls_on_a_game()))
def test_results_and_errors_of_every_function_on_a_game(function, arguments):
    for v in GAMES:
        try:
            assert_harmless(function(v, **arguments))
        except gt.GameTheoryError as error:
            assert_harmless(error)


def hostile_estimator(game, budget, seed):
    raise RuntimeError(HOSTILE)


@pytest.mark.parametrize(
    "make",
    [
        *(lambda v=v: v for v in GAMES),
        lambda: gt.interactions(GAMES[0], "sii", 2),
        lambda: gt.hodge(GAMES[0]).components,
        lambda: gt.design_shapley({(): GAMES[0], (HOSTILE,): 2 * GAMES[0]}),
        lambda: gt.prove(f"n > 0  # {HOSTILE[:7]}", n=2),
        lambda: gt.prove(AXIOMS[HOSTILE], axioms=AXIOMS, n=2),
        lambda: gt.prove(AXIOMS[HOSTILE], axioms=AXIOMS, n=2).explain(),
        lambda: gt.check(gt.prove(AXIOMS[HOSTILE], axioms=AXIOMS, n=2).certificate),
        lambda: gt.characterize(AXIOMS | {"again": AXIOMS[HOSTILE]}, n=2),
        lambda: gt.axiom_table(f"shapley(v, i)  # {HOSTILE[:7]}", time_limit=0.1),
        lambda: gt.find_game(f"v(N) < v({{}})  # {HOSTILE[:7]}"),
        lambda: gt.compare({HOSTILE: hostile_estimator}, {HOSTILE: GAMES[0]}, budgets=[20], seeds=2),
        lambda: gt.audit(hostile_estimator),
    ],
)
def test_other_objects(make):
    assert_harmless(make())
