"""Whatever has labels is matched by label, or refused."""

import inspect
import operator
from datetime import datetime
from itertools import permutations

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import shap
from sklearn.linear_model import LinearRegression

import gametheory as gt

V = gt.Game([0, 1, 2, 6, 3, 7, 9, 15], players=["a", "b", "c"])
ENTRIES = {"a": 3, "b": 5, "c": 7}
CONTAINERS = {
    "dict": dict,
    "Series": pd.Series,
    "pandas row": lambda entries: pd.DataFrame([entries]),
    "Polars row": lambda entries: pl.DataFrame([entries]),
}

# Each call that takes a number for each player of V.
CALLS = {
    "in_core": lambda x: gt.in_core(V, x),
    "in_kernel": lambda x: gt.in_kernel(V, x),
    "in_prekernel": lambda x: gt.in_prekernel(V, x),
    "excesses": lambda x: gt.excesses(V, x),
    "reduced_game": lambda x: gt.reduced_game(V, x, ["a", "c"]),
    "weighted_shapley": lambda x: gt.weighted_shapley(V, x),
    "VotingGame": lambda x: gt.VotingGame(x, 8, players=V.players).weights,
    "error_of": lambda x: gt.shapley(V).error_of(x),
    "to_shap": lambda x: gt.shapley(V).to_shap(data=x).data.tolist(),
    "evaluate": lambda x: gt.evaluate("x[i] + v(N)", {"v": V, "x": x, "i": "a"}, let={"x": "payoff"}),
}


def test_every_public_function_with_a_number_for_each_player_is_listed():
    public = {name: getattr(gt, name) for name in gt.__all__}
    takers = {
        name
        for name, f in public.items()
        if (inspect.isfunction(f) or name.endswith("Game"))
        and {"allocation", "weights"} & inspect.signature(f).parameters.keys()
    }
    assert takers - CALLS.keys() == {"semivalue"}  # its weights go by size


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("call", CALLS)
def test_the_order_of_labels_does_not_matter_and_other_labels_are_refused(call, container):
    expected = CALLS[call](list(ENTRIES.values()))
    for order in permutations(ENTRIES):
        assert CALLS[call](CONTAINERS[container]({k: ENTRIES[k] for k in order})) == expected
    with pytest.raises(gt.GameTheoryError, match="lacks 'c' and has 'd'"):
        CALLS[call](CONTAINERS[container]({"a": 3, "b": 5, "d": 7}))


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize(
    "make", [gt.gallery.airport, lambda x: gt.gallery.bankruptcy(9, x), lambda x: gt.VotingGame(x, 8)]
)
def test_a_new_game_takes_the_labels(make, container):
    v = make(CONTAINERS[container](dict(reversed(ENTRIES.items()))))
    assert v.players == ("c", "b", "a")
    assert v == gt.Game(make(list(ENTRIES.values())), players=list(ENTRIES))


OPERATIONS = ["add", "sub", "mul", "truediv", "lt", "le", "gt", "ge", "eq", "ne"]


@pytest.mark.parametrize("name", OPERATIONS)
@pytest.mark.parametrize(
    "solve",
    [gt.shapley, lambda v: gt.dividends(v + 1), gt.extended_shapley, lambda v: gt.interactions(v, "sii", 2)],
)
def test_a_series_on_either_side_is_matched_by_label(solve, name):
    operation, result = getattr(operator, name), solve(V)
    ours = result.to_pandas().astype(float)
    theirs = pd.Series(np.linspace(1, 9, len(ours)), index=ours.index)
    assert list(operation(result, theirs[::-1])) == list(operation(ours, theirs))
    assert list(operation(theirs[::-1], result)) == list(operation(theirs, ours))
    for sides in permutations([result, theirs.reset_index(drop=True)]):
        with pytest.raises(gt.GameTheoryError, match="matched by label"):
            operation(*sides)


@pytest.mark.parametrize("ufunc", [np.subtract, np.maximum, np.matmul])
def test_numpy_matches_two_labelled_operands(ufunc):
    ours, theirs = gt.shapley(V, exact=False), gt.banzhaf(V * V(["b"]), exact=False)
    turned = gt.banzhaf(gt.Game(V * V(["b"]), ["c", "b", "a"]), exact=False)
    expected = np.ravel(ufunc(np.asarray(ours), np.asarray(theirs)))
    for pair in ((ours, turned), (ours, turned.to_pandas()), (ours.to_pandas(), theirs)):
        assert np.ravel(ufunc(*pair)) == pytest.approx(expected)


def test_a_coalition_in_a_series_may_list_its_members_in_any_order():
    assert not (gt.dividends(V) - gt.dividends(gt.Game(V, ["c", "b", "a"])).to_pandas()).any()


def test_a_frame_is_matched_by_its_columns():
    frame, values = pd.DataFrame({"c": [7, 8], "b": [5, 5], "a": [3, 3]}), gt.shapley(V)
    assert (frame - values)["c"].tolist() == [7 - values["c"], 8 - values["c"]]
    with pytest.raises(gt.GameTheoryError, match="matched by label"):
        frame.T - values


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_rows_of_flags_are_matched_by_their_columns(frame):
    assert V.evaluate(frame({"c": [True], "b": [False], "a": [False]})).tolist() == [3]
    assert V.evaluate(frame(np.array([[True, False, False]]))).tolist() == [1]  # it names no columns
    with pytest.raises(gt.GameTheoryError, match="lacks 'c' and has 'C'"):
        V.evaluate(frame({"C": [True], "b": [False], "a": [False]}))


@pytest.mark.parametrize(
    "read",
    [
        gt.Game,
        gt.from_fourier,
        gt.from_dividends,
        lambda x: gt.Game(x, order="size"),
        lambda x: gt.semivalue(gt.VotingGame([1] * 4, 2), x / 10),
    ],
)
def test_a_shuffled_series_is_refused_where_position_counts(read):
    series = pd.Series([1, 2, 3, 4])
    assert read(series) == read(series.to_numpy())
    with pytest.raises(gt.GameTheoryError, match="sort_index"):
        read(series[::-1])


def test_new_labels_do_not_move_old_ones():
    assert gt.Game(V, players=["a", "b", "x"])(["x"]) == 3
    assert gt.Game(gt.Game([0, 1, 2, 9]), players=[1, 2])([1]) == 1
    with pytest.raises(gt.GameTheoryError, match="matched by label"):
        gt.Game(V, players=["b", "a", "x"])


@pytest.mark.parametrize("coalition", [[0, 0, 1], np.array([1, 1, 0]), {0: True, 1: False, 2: False}])
@pytest.mark.parametrize(
    "use",
    [
        lambda v, s: v(s),
        lambda v, s: (2 * v)(s),
        lambda v, s: gt.dividends(v)[s],
        lambda v, s: gt.subgame(v, s),
        lambda v, s: gt.owen(v, [s, [2]]),
        lambda v, s: gt.evaluate("v(S)", {"v": v, "S": s}),
    ],
)
def test_flags_are_no_coalition(use, coalition):
    with pytest.raises(gt.GameTheoryError, match=r"v\.evaluate"):
        use(gt.Game(range(8)), coalition)


@pytest.mark.parametrize("missing", [float("nan"), np.float32("nan"), pd.NA, pd.NaT])
@pytest.mark.parametrize(
    "make",
    [
        lambda x: gt.Game([0, 1, 2, 3], ["a", x]),
        lambda x: gt.Game({(x,): 1}),
        lambda x: gt.FunctionGame(len, ["a", x]),
        lambda x: gt.VotingGame({"a": 1, x: 2}, 2),
        lambda x: gt.TypedGame({"a": 1, x: 2}, len),
        lambda x: gt.gallery.airport({"a": 1, x: 2}),
    ],
)
def test_a_missing_value_is_no_player(make, missing):
    with pytest.raises(gt.GameTheoryError, match="missing value"):
        make(missing)


def test_an_edge_with_a_blank_owner_is_open_to_all():
    graph = nx.DiGraph([(0, 1, {"capacity": 3, "owner": "A"}), (1, 2, {"capacity": 2, "owner": np.nan})])
    assert gt.gallery.flow(graph, 0, 2) == gt.Game({("A",): 2})


def test_dates_stay_dates():
    days = np.array(["2020-01-01", "2020-02-01"], dtype="datetime64[ns]")
    v = gt.Game([0, 1, 2, 3], days)
    assert v.players == (datetime(2020, 1, 1), datetime(2020, 2, 1))
    assert v(days[1:]) == v([pd.Timestamp("2020-02-01")]) == 2


def test_the_values_of_another_background_are_refused():
    rows = np.random.default_rng(0).normal(size=(150, 3))
    model = LinearRegression().fit(rows, rows @ [1, 2, 3])
    ours = gt.shapley(gt.ml.feature_game(model, rows[0], rows))
    whole = shap.maskers.Independent(rows, max_samples=150)
    assert list(ours.error_of(shap.LinearExplainer(model, whole)(rows[:1]))) == pytest.approx([0] * 3)
    with pytest.raises(gt.GameTheoryError, match="another game"):
        ours.error_of(shap.LinearExplainer(model, rows)(rows[:1]))
