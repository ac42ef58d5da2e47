"""Games from the textbooks, from real votes and from the paper."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from gametheory.errors import GameTheoryError
from gametheory.games.airport import AirportGame
from gametheory.games.bankruptcy import BankruptcyGame
from gametheory.games.base import BaseGame
from gametheory.games.table import Game
from gametheory.games.typed.game import TypedGame
from gametheory.games.voting.game import VotingGame
from gametheory.numeric.numbers import Numbers, Scalar
from gametheory.numeric.tolerance import (
    sign,
    tracked,
)
from gametheory.numeric.validation import read_numbers
from gametheory.results.labelled import players_and_entries
from gametheory.results.labels import Roster

Amounts = Iterable[Scalar] | Mapping[Any, Scalar]

_TABULATED_PLAYERS = 16
_ELECTORS = """
AL 9 AK 3 AZ 11 AR 6 CA 54 CO 10 CT 7 DE 3 DC 3 FL 30 GA 16 HI 4 ID 4 IL 19 IN 11 IA 6 KS 6 KY 8
LA 8 ME 4 MD 10 MA 11 MI 15 MN 10 MS 6 MO 10 MT 4 NE 5 NV 6 NH 4 NJ 14 NM 5 NY 28 NC 16 ND 3 OH 17
OK 7 OR 8 PA 19 RI 4 SC 9 SD 3 TN 11 TX 40 UT 6 VT 3 VA 13 WA 12 WV 4 WI 10 WY 3
"""


def glove() -> Game:
    """Alice and Bob each own a left glove, and Claire a right one. A pair is worth 1.

    Returns
    -------
    Game
        A game of the players "Alice", "Bob" and "Claire".

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.gallery.glove()({"Alice", "Claire"})
    Fraction(1, 1)
    """
    return Game([0, 0, 0, 0, 0, 1, 1, 1], players=["Alice", "Bob", "Claire"])


def everyone_needed() -> Game:
    """Two players earn 2 together and nothing apart.

    Returns
    -------
    Game
        The table (0, 0, 0, 2).

    Examples
    --------
    >>> import gametheory as gt
    >>> list(gt.shapley(gt.gallery.everyone_needed()))
    [Fraction(1, 1), Fraction(1, 1)]
    """
    return Game([0, 0, 0, 2])


def ships_passing() -> Game:
    """Two players earn 1 each and do not interact: an inessential game.

    Returns
    -------
    Game
        The table (0, 1, 1, 2).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.is_inessential(gt.gallery.ships_passing())
    True
    """
    return Game([0, 1, 1, 2])


def great_apart() -> Game:
    """Two players earn 10 each alone, and only 2 together.

    Returns
    -------
    Game
        The table (0, 10, 10, 2).

    Examples
    --------
    >>> import gametheory as gt
    >>> bool(gt.is_superadditive(gt.gallery.great_apart()))
    False
    """
    return Game([0, 10, 10, 2])


def exactly_one() -> Game:
    """Worth 1 when exactly one of two players joins. Shapley sees none of it.

    Returns
    -------
    Game
        The table (0, 1, 1, 0).

    Examples
    --------
    >>> import gametheory as gt
    >>> list(gt.shapley(gt.gallery.exactly_one()))
    [Fraction(0, 1), Fraction(0, 1)]
    """
    return Game([0, 1, 1, 0])


def majority() -> Game:
    """Any two of three players win 1. The core is empty.

    Returns
    -------
    Game
        A game of the players 0, 1 and 2.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.least_core(gt.gallery.majority()).epsilon
    Fraction(1, 3)
    """
    return Game([0, 0, 0, 1, 0, 1, 1, 1])


def glove_market(left: int = 100, right: int = 101) -> TypedGame:
    """Many owners of left and right gloves. A pair is worth 1, and the scarcer side gets most of it.

    Parameters
    ----------
    left : int, default 100
        The number of owners of a left glove.
    right : int, default 101
        The number of owners of a right glove.

    Returns
    -------
    TypedGame
        A game with the types "left" and "right".

    Raises
    ------
    GameTheoryError
        If a count is not a whole number of 0 or more, or all are 0.
    LimitError
        If the counts add up to more than 10,000,000.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.shapley(gt.gallery.glove_market(2, 1))["right", 0]
    Fraction(2, 3)
    """
    return TypedGame({"left": left, "right": right}, _pairs)


def _pairs(held: Mapping[str, int]) -> int:
    return min(held.values())


def bankruptcy(estate: Scalar = 200, claims: Amounts = (100, 200, 300)) -> BaseGame:
    """Creditors can be sure only of what the others' claims leave. The nucleolus is the Talmud's division.

    Parameters
    ----------
    estate : number, default 200
        What there is to divide.
    claims : iterable or mapping, default (100, 200, 300)
        A list, or a mapping from the creditors' labels.

    Returns
    -------
    BaseGame
        The game v(S) = max(0, estate - the claims of those outside S). Its nucleolus needs no table.

    Raises
    ------
    GameTheoryError
        If a claim is not a number of 0 or more, or the estate is not between 0 and the sum of the claims.

    References
    ----------
    R. J. Aumann and M. Maschler. Game theoretic analysis of a bankruptcy problem from the Talmud. Journal of
    Economic Theory 36 (1985).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.gallery.bankruptcy(200, [100, 200, 300])({1, 2})
    Fraction(100, 1)
    """
    amounts, roster = _amounts(claims, "claim")
    total = read_numbers([estate], lambda _: "The estate")
    if total.floats()[0] < 0 or sign(tracked(total - tracked(amounts).sum(), len(roster))) > 0:
        raise GameTheoryError(f"The estate is {estate}, and it must lie between 0 and the sum of the claims.")
    return _tabulated_if_small(BankruptcyGame(total, amounts, roster))


def airport(costs: Amounts = (1, 2, 3, 4)) -> BaseGame:
    """Planes share a runway, which costs as much as the longest that one of them needs. This is a cost game.

    Parameters
    ----------
    costs : iterable or mapping, default (1, 2, 3, 4)
        The cost of each plane's runway: a list, or a mapping from the planes' labels.

    Returns
    -------
    BaseGame
        The game whose value at S is the largest cost in S, and 0 at the empty coalition. Its semivalues
        need no table.

    Raises
    ------
    GameTheoryError
        If a cost is not a number of 0 or more.

    References
    ----------
    S. C. Littlechild and G. Owen. A simple expression for the Shapley value in a special case. Management
    Science 20 (1973).

    Examples
    --------
    >>> import gametheory as gt
    >>> list(gt.shapley(gt.gallery.airport([2, 6])))
    [Fraction(1, 1), Fraction(5, 1)]
    """
    return _tabulated_if_small(AirportGame(*_amounts(costs, "cost")))


def _tabulated_if_small(v: BaseGame) -> BaseGame:
    return Game(v) if v.n <= _TABULATED_PLAYERS else v


def _amounts(given: Amounts, noun: str) -> tuple[Numbers, Roster]:
    roster, listed = players_and_entries(given, f"{noun}s")
    amounts = read_numbers(listed, lambda i: f"The {noun} of {roster.labels[i]!r}")
    if amounts.system == "symbolic" or amounts.data.min() < 0:
        raise GameTheoryError(f"Each {noun} must be a number, 0 or more.")
    return amounts, roster


def security_council() -> VotingGame:
    """The UN Security Council: a resolution needs nine of fifteen votes, and all five permanent members.

    Returns
    -------
    VotingGame
        A vote with weight 7 for each permanent member, 1 for each elected one, and the quota 39.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.shapley(gt.gallery.security_council())["France"]
    Fraction(421, 2145)
    """
    permanent = dict.fromkeys(["China", "France", "Russia", "UK", "US"], 7)
    return VotingGame(permanent | {f"elected {k}": 1 for k in range(1, 11)}, 39)


def electoral_college() -> VotingGame:
    """The US Electoral College after the 2020 census, with each state voting as one: 270 of 538 win.

    Returns
    -------
    VotingGame
        A vote of the 50 states and DC, labelled by their postal codes.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.gallery.electoral_college().weights["CA"]
    Fraction(54, 1)
    """
    votes = _ELECTORS.split()
    return VotingGame(dict(zip(votes[::2], map(int, votes[1::2]), strict=True)), 270)


def distribution_shift(yellow: int = 4, blue: int = 4, green: int = 2) -> tuple[TypedGame, TypedGame]:
    """The paper's Table 1: the accuracy of a flexible classifier and a linear baseline, by the colours seen.

    They differ only on all three colours, when the flexible one fits the mislabelled green points.

    Parameters
    ----------
    yellow : int, default 4
        The number of yellow points.
    blue : int, default 4
        The number of blue points.
    green : int, default 2
        The number of green points.

    Returns
    -------
    tuple of TypedGame
        The flexible classifier's game and the baseline's, as `extended_shapley` takes them.

    Raises
    ------
    GameTheoryError
        If a count is not a whole number of 0 or more, or all are 0.
    LimitError
        If the counts add up to more than 10,000,000.

    References
    ----------
    G. Yona, A. Ghorbani and J. Zou. Who's responsible? Jointly quantifying the contribution of the learning
    algorithm and data. AIES (2021).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.extended_shapley(*gt.gallery.distribution_shift()).algorithm
    Fraction(-1984, 17325)
    """
    counts = {"yellow": yellow, "blue": blue, "green": green}
    n = TypedGame(counts, len).n  # this also checks the counts
    y, b, g = (Fraction(count, n) for count in counts.values())
    by_colours = {
        (): 0,
        ("yellow",): y,
        ("green",): y,
        ("yellow", "green"): y,
        ("blue",): b + g,
        ("blue", "green"): b + y / 2,
        ("yellow", "blue"): 1,
    }
    return (
        TypedGame(counts, partial(_accuracy, by_colours, 1 - g)),
        TypedGame(counts, partial(_accuracy, by_colours, 1)),
    )


def _accuracy(by_colours: Mapping[Any, Scalar], on_all_three: Scalar, held: Mapping[str, int]) -> Scalar:
    seen = tuple(colour for colour, count in held.items() if count)
    return by_colours.get(seen, on_all_three)
