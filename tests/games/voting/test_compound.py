"""Votes joined by & and |, against their tables."""

import numpy as np
import pytest
from hypothesis import given, strategies as st

import gametheory as gt
from gametheory.games.voting.compound import CompoundVote


def votes(n):
    weights = st.lists(st.integers(0, 6), min_size=n, max_size=n).filter(any) | st.just([2] * n)
    return weights.flatmap(lambda w: st.builds(gt.VotingGame, st.just(w), st.integers(1, sum(w))))


@given(st.integers(1, 7).flatmap(lambda n: st.tuples(votes(n), votes(n), votes(n))))
def test_a_compound_has_the_values_of_its_table(three):
    u, v, w = three
    a, b, c = (np.array(x, bool) for x in three)
    for compound, wins in ((u & v, a & b), (u | v, a | b), (u & v | w, a & b | c), (gt.Game(u) & v, a & b)):
        expected = gt.Game(wins.astype(int))
        assert (gt.shapley(compound), gt.banzhaf(compound)) == (gt.shapley(expected), gt.banzhaf(expected))


@pytest.mark.parametrize("route", ["_by_weights", "_by_head_counts"])
@pytest.mark.parametrize("seed", range(4))
def test_each_way_to_count_two_weighted_votes(route, seed, monkeypatch):
    used, count = [], getattr(CompoundVote, route)
    for name in ("_by_weights", "_by_head_counts"):
        monkeypatch.setattr(CompoundVote, name, lambda *x: used.append(1) or count(*x))
    weights = np.random.default_rng(seed).integers(1, 4, size=(2, 17))
    u, v = (gt.VotingGame(row, int(row.sum()) // 2 + seed) for row in weights)
    assert gt.shapley(u & v) == gt.shapley(gt.Game(u & v))
    assert gt.banzhaf(u | v) == gt.banzhaf(gt.Game(u | v))
    assert used


def test_players_are_matched_by_label():
    v = gt.VotingGame({"a": 1, "b": 0}, 1) & gt.VotingGame({"b": 0, "a": 1}, 1)
    assert list(gt.shapley(v)) == [1, 0]
    for other in (gt.VotingGame({"a": 1, "c": 1}, 1), gt.Game([0, 1, 1, 2], ["a", "b"]), 1):
        with pytest.raises(gt.GameTheoryError):
            v & other
