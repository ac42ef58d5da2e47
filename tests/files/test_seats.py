"""Lists of seats, as people save and type them."""

from fractions import Fraction

import pandas as pd
import pytest

import gametheory as gt

SEATS = {"Red": 60, "Green Left": 25, "Blue": 15}
CLEAN = "party,seats\nRed,60\nGreen Left,25\nBlue,15\n"


@pytest.fixture
def read(tmp_path):
    def of_text(text, **options):
        (tmp_path / "seats.csv").write_text(text, encoding="utf-8")
        return gt.read_game(tmp_path / "seats.csv", **{"quota": 51, **options})

    return of_text


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.partition("\n")[2],
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " "),
        CLEAN.replace(",", ": "),
        CLEAN.replace("seats", "2021"),
        "The council of 2021\n\n" + CLEAN + "Total,100\n# from the minutes\n",
        CLEAN + ",100\n",
        "seats,party\n60,Red\n25,Green Left\n15,Blue\n",
        ",party,seats\n0,Red,60\n1,Green Left,25\n2,Blue,15\n",
        "party,votes,seats\nRed,5800,60\nGreen Left,2700,25\nBlue,1500,15\n",
        "Red,Green Left,Blue\n60,25,15\n",
        "Red=60; Green Left=25; Blue=15",
        '{"Red": 60, "Green Left": 25, "Blue": 15}',
    ],
)
def test_the_same_vote(read, text):
    v = read(text)
    assert (v.weights.items(), v.quota) == (list(SEATS.items()), 51)


def test_frames_and_bare_lists(read):
    series = pd.Series(SEATS)
    for given in (series, series.to_frame("seats"), series.rename_axis("party").reset_index(name="seats")):
        assert gt.read_game(given, quota=51).weights.items() == list(SEATS.items())
    assert read("seats\n60\n25\n15\n").weights.items() == [(0, 60), (1, 25), (2, 15)]


@pytest.mark.parametrize(
    ("quota", "seats"),
    [(40, 40), ("40", 40), ("2/3", 40), (Fraction(2, 3), 40), (5 / 6, 50), ("55%", 33), (0.55, 33)],
)
def test_a_quota_is_seats_or_a_share(read, quota, seats):
    assert read("A,30\nB,20\nC,10", quota=quota).quota == seats


def test_shares_of_a_company_need_not_add_up(read):
    assert read("holder,share\nA,40%\nB,30%\n", quota="51%").quota == Fraction(51, 100)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (CLEAN, {"quota": None}, "needs a quota"),
        ("party,2021\n", {}, "no rows with a number of seats"),
        ("# Red,60\n", {}, "no rows with a number of seats"),
        (CLEAN, {"quota": 101}, "add up to 100"),
        (CLEAN, {"quota": "most"}, "The quota"),
        (CLEAN + "Total,99\n", {}, "Row 5 is no party"),
        (CLEAN + "Red,1\n", {}, "Row 5 repeats 'Red'"),
        (CLEAN + "Pink,\n", {}, "Row 5: the value is missing"),
        (CLEAN.replace("60", "6o"), {}, "Row 2"),
        ("Red,6o\nBlue,60\n", {}, "Row 1 has no seats"),
        (CLEAN.replace("60", "many"), {}, "Row 2"),
        (CLEAN.replace("60", "-"), {}, "Row 2"),
        (CLEAN.replace("60", "1,060"), {}, "could be in any"),
        ("party,2017,2021\nRed,5,60\nBlue,9,40\n", {}, "'2017', '2021'"),
        ("coalition,value\nA,0\nB,0\nA+B,60\n", {}, "whole game already"),
        ("[4; 3, 2, 1]", {}, "whole game already"),
        ("[4; A=3, 2, 1]", {"quota": None}, "Name every voter"),
        ("[4; A=3, A=2]", {"quota": None}, "'A'"),
    ],
)
def test_what_is_unclear_is_named(read, text, options, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        read(text, **options)


def test_a_column_can_be_chosen(read):
    assert list(read("party,2017,2021\nRed,5,60\nBlue,9,40\n", column="2021").weights) == [60, 40]


def test_a_typed_vote_with_names(read):
    v = read("[2/3; Red=60, Green Left = 25, Blue=15]", quota=None)
    assert (v.weights.items(), v.quota) == (list(SEATS.items()), Fraction(200, 3))
