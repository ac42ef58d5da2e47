"""Two compromises between what each player can claim and can hope for. Like the core, they ignore v({}).

The most that player i can hope for is the utopia payoff M_i = v(N) - v(N - i): for more, the others would
rather do without i. A cost game is treated as -v.
"""

from gametheory.cube.bitmasks import halves, insert_bit, singletons
from gametheory.cube.comparisons import coalition_sums, comparable
from gametheory.errors import UndefinedError
from gametheory.games.base import BaseGame
from gametheory.numeric.numbers import Numbers, Scalar
from gametheory.numeric.symbols import ratios
from gametheory.numeric.tolerance import sign, signs
from gametheory.results.display import number_text, printable
from gametheory.results.frozen import roster_of
from gametheory.results.values import PlayerValues
from gametheory.solutions.core import gains_of


def tau_value(v: BaseGame, /, *, cost: bool = False) -> PlayerValues:
    """Tijs's tau value: the efficient point between the minimal rights and the utopia payoffs.

    The utopia payoff M_i is v(N) - v(N - i). The minimal right m_i is the most that i can keep of some
    coalition's worth, after paying each other member its M_j.

    Parameters
    ----------
    v : BaseGame
        The game.
    cost : bool, default False
        If true, v gives costs.

    Returns
    -------
    PlayerValues
        Each player's payoff, or share of the cost.

    Raises
    ------
    GameTheoryError
        If `v` is not a game of numbers, or is not quasi-balanced: that takes m <= M and
        sum(m) <= v(N) <= sum(M). Every game with a core is.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> list(map(int, gt.tau_value(gt.gallery.glove())))
    [0, 0, 1]
    """
    table = comparable(gains_of(v, cost))
    utopia = _utopia(table, v.n)
    remainders = table - coalition_sums(utopia)
    best = [insert_bit(int(halves(remainders.data, i)[1].argmax()), i) | 1 << i for i in range(v.n)]
    rights = remainders[best] + utopia

    def text(x: Scalar) -> str:
        return number_text(-x if cost else x)

    start = "The game has no tau value, since it is not quasi-balanced"
    for i, player in enumerate(v.players):
        if sign(remainders[best[i]]) > 0:
            raise UndefinedError(
                f"{start}: the minimal right of {printable(str(player))}, {text(rights.item(i))}, lies "
                f"beyond the utopia payoff, {text(utopia.item(i))}."
            )
    low, total, high = rights.sum(), table[-1], utopia.sum()
    if sign(total - low) < 0 or sign(high - total) < 0:
        raise UndefinedError(
            f"{start}: v(N) = {text(total.item())} does not lie between the sum of the minimal rights, "
            f"{text(low.item())}, and that of the utopia payoffs, {text(high.item())}."
        )
    point = _efficient_on_line(rights, utopia, total) if sign(high - low) > 0 else utopia
    return PlayerValues(-point if cost else point, roster_of(v))


def gately_point(v: BaseGame, /, *, cost: bool = False) -> PlayerValues:
    """Gately's point, at which every player has the same propensity to disrupt.

    It is the efficient point on the line through the single players' worths and the utopia payoffs
    M_i = v(N) - v(N - i).

    Parameters
    ----------
    v : BaseGame
        The game.
    cost : bool, default False
        If true, v gives costs.

    Returns
    -------
    PlayerValues
        Each player's payoff, or share of the cost.

    Raises
    ------
    GameTheoryError
        If `v` is not a game of numbers, the players gain nothing together, or the M_i - v({i}) differ in sign
        or are all 0.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> list(map(int, gt.gately_point(gt.Game([0, 1, 3, 8]))))
    [3, 5]
    """
    table = comparable(gains_of(v, cost))
    alone, utopia = table[singletons(v.n)], _utopia(table, v.n)
    if sign(table[-1] - alone.sum()) <= 0:
        raise UndefinedError("The game has no Gately point, since the players gain nothing by all joining.")
    gaps = signs(utopia - alone)
    rises, falls = gaps.max() > 0, gaps.min() < 0
    if rises == falls:
        how = "is positive for some players and negative for others" if rises else "is 0 for every player"
        raise UndefinedError(f"The game has no Gately point, since v(N) - v(N - i) - v({{i}}) {how}.")
    point = _efficient_on_line(alone, utopia, table[-1])
    return PlayerValues(-point if cost else point, roster_of(v))


def _utopia(table: Numbers, n: int) -> Numbers:
    return table[-1] - table[len(table) - 1 - singletons(n)]


def _efficient_on_line(start: Numbers, end: Numbers, total: Numbers) -> Numbers:
    """The point on the line through two allocations whose payoffs sum to the total."""
    system = total.system
    start, end, total = (x.to("exact") for x in (start, end, total))  # either end may be far away
    return (start + ratios(end - start, (end - start).sum()) * (total - start.sum())).to(system)
