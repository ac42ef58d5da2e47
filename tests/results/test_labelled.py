import numpy as np
import pandas as pd
import polars as pl
import pytest

from gametheory.errors import GameTheoryError
from gametheory.results.labelled import column_labels, in_column_order, in_player_order
from gametheory.results.labels import Roster

FRAMES = [pd.DataFrame, pl.DataFrame]


@pytest.mark.parametrize("frame", FRAMES)
def test_columns_are_put_in_order_and_stay_in_their_library(frame):
    ordered = in_column_order(frame({"b": [1, 2], "a": [3, 4]}), ["a", "b"], "X")
    assert type(ordered) is frame
    assert column_labels(ordered) == ["a", "b"]
    assert ordered.to_numpy().tolist() == [[3, 1], [4, 2]]


def test_numbered_columns_are_labels_too():
    assert in_column_order(pd.DataFrame({1: [5], 0: [7]}), [0, 1], "X").to_numpy().tolist() == [[7, 5]]


@pytest.mark.parametrize("frame", FRAMES)
def test_other_columns_are_refused_by_name(frame):
    with pytest.raises(GameTheoryError, match=r"X is matched by label.* lacks 'a' and has 'c'"):
        in_column_order(frame({"b": [1], "c": [3]}), ["a", "b"], "X")


@pytest.mark.parametrize(
    "given",
    [
        {"b": 2, "a": 1},
        pd.Series({"b": 2, "a": 1}),
        pd.DataFrame({"b": [2], "a": [1]}),
        pl.DataFrame({"b": [2], "a": [1]}),
        pl.Series([1, 2]),
        np.array([1, 2]),
    ],
)
def test_a_vector_goes_by_label_if_it_has_any(given):
    assert in_player_order(given, Roster("ab"), "x") == [1, 2]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "same name"),
        (pd.Series([1, 2], index=["a", "a"]), "twice"),
        (pl.DataFrame({"a": [1], "b": [2]}).lazy(), "collect"),
        (pl.DataFrame({"a": [1, 1], "b": [2, 2]}), "2 rows"),
    ],
)
def test_an_unclear_vector_is_refused(given, cause):
    with pytest.raises(GameTheoryError, match=cause):
        in_player_order(given, Roster("ab"), "x")
