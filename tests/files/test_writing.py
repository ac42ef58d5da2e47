"""Voting and dividend games, written in each format and read back."""

import json
from fractions import Fraction
from itertools import combinations

import pytest

import gametheory as gt

LABELS = [("Ann", "Bo", "Cy"), (7, 3, 5), ("a|b", ("x", 1), "Zoë")]
SUFFIXES = [".json", ".csv", ".npz"]


def read_back(v, path):
    gt.write_game(v, path)
    return gt.read_game(path)


def assert_exact_values(v, players, worth):
    assert v.players == players
    for size in range(len(players) + 1):
        for coalition in combinations(players, size):
            assert v(coalition) == worth(set(coalition))
            assert not isinstance(v(coalition), float)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("players", LABELS)
def test_voting_game(tmp_path, players, suffix):
    a, b, c = players
    v = gt.VotingGame([Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)], Fraction(2, 3), players=players)
    back = read_back(v, tmp_path / f"vote{suffix}")
    assert type(back) is (gt.VotingGame if suffix == ".json" else gt.Game)
    winning = [{a, b}, {a, c}, {a, b, c}]  # a and c meet the quota exactly
    assert_exact_values(back, players, lambda s: int(s in winning))


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("players", LABELS)
def test_dividend_game(tmp_path, players, suffix):
    a, b, c = players
    dividends = {(): 2, (a,): Fraction(1, 3), (b, c): Fraction(-5, 7), (a, b, c): 2**60 + 1}
    back = read_back(gt.DividendGame(dividends, players), tmp_path / f"dividends{suffix}")
    assert type(back) is (gt.DividendGame if suffix == ".json" else gt.Game)
    assert_exact_values(back, players, lambda s: sum(d for t, d in dividends.items() if s.issuperset(t)))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_float_dividends_stay_floats(tmp_path, suffix):
    back = read_back(gt.DividendGame({(0,): 0.1, (0, 1): 0.2}, 2), tmp_path / f"floats{suffix}")
    assert [back([0]), back([1]), back([0, 1])] == [0.1, 0.0, 0.1 + 0.2]
    assert isinstance(back([1]), float)


def test_json_keeps_a_large_vote_without_a_table(tmp_path):
    path, weights = tmp_path / "vote.json", list(range(1, 101))
    back = read_back(gt.VotingGame(weights, 2526), path)
    assert json.loads(path.read_text()) == {
        "format": "gametheory-game",
        "version": 1,
        "players": list(range(100)),
        "kind": "voting",
        "weights": weights,
        "quota": 2526,
    }
    assert (list(back.weights), back.quota) == (weights, 2526)
    assert (back(range(70)), back(range(71))) == (0, 1)  # 2,485 and 2,556 votes


def test_json_keeps_sparse_dividends_without_a_table(tmp_path):
    path, players = tmp_path / "sparse.json", tuple(f"p{i}" for i in range(200))
    dividends = {("p3",): 2**53 + 1, ("p0", "p199"): Fraction(1, 3)}
    back = read_back(gt.DividendGame(dividends, players), path)
    assert sorted(json.loads(path.read_text())["dividends"]) == [[[0, 199], "1/3"], [[3], "9007199254740993"]]
    assert back.players == players
    assert (back(["p0"]), back(["p0", "p199"])) == (0, Fraction(1, 3))
    assert back(players) == 2**53 + Fraction(4, 3)


@pytest.mark.parametrize("suffix", [".csv", ".npz"])
@pytest.mark.parametrize("v", [gt.VotingGame([1] * 100, 51), gt.DividendGame({(0, 99): 1}, 100)])
def test_formats_that_need_a_table_refuse_many_players(tmp_path, v, suffix):
    with pytest.raises(gt.LimitError):
        gt.write_game(v, tmp_path / f"large{suffix}")
    assert not list(tmp_path.iterdir())
