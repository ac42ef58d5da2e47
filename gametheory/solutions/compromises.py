"""Two compromises between what each player can claim and can hope for. Like the core, they ignore v({}).

The most that player i can hope for is the utopia payoff M_i = v(N) - v(N - i): for more, the others would
rather do without i. A cost game is treated as -v.
"""

from gametheory.cube.bitmasks import halves, insert_bit, singletons
from gametheory.cube.comparisons import coalition_sums, comparable
from gametheory.errors import UndefinedError
from gametheory.games.base import BaseGame
from gametheory.games.interface import reads_as_costs, table_of
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.symbols import any_positive, place_of_largest, plain_numbers, ratios, symbols_in
from gametheory.numeric.validation import read_numbers
from gametheory.results.digits import alike
from gametheory.results.display import printable
from gametheory.results.frozen import roster_of
from gametheory.results.values import PlayerValues


def tau_value(v: BaseGame, /, *, cost: bool | None = None) -> PlayerValues:
    """Tijs's tau value: the efficient point between the minimal rights and the utopia payoffs.

    The utopia payoff M_i is v(N) - v(N - i). The minimal right m_i is the most that i can keep of some
    coalition's worth, after paying each other member its M_j.

    Parameters
    ----------
    v : BaseGame
        The game.
    cost : bool, optional
        If true, v gives costs.
        By default only a game of costs from the gallery is read so.

    Returns
    -------
    PlayerValues
        Each player's payoff, or share of the cost.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or is not quasi-balanced: that takes m <= M and sum(m) <= v(N) <= sum(M).
        Every game with a core is. Also if its symbols' assumptions do not decide a comparison.
    LimitError
        If the game is too large to tabulate.

    References
    ----------
    S. H. Tijs. Bounds for the core and the τ-value. Game Theory and Mathematical Economics (1981).

    Examples
    --------
    >>> import gametheory as gt
    >>> list(map(int, gt.tau_value(gt.gallery.glove())))
    [0, 0, 1]
    """
    cost = reads_as_costs(v, cost)
    table = _gains(v, cost)
    utopia = _utopia(table, v.n)
    remainders = table - coalition_sums(utopia)
    best = [insert_bit(place_of_largest(_holding(remainders, i)), i) | 1 << i for i in range(v.n)]
    rights = remainders[best] + utopia

    def texts(*gains: Numbers) -> list[str]:
        return alike(*(-x.item() if cost else x.item() for x in gains))

    start = "The game has no tau value, since it is not quasi-balanced"
    for i, player in enumerate(v.players):
        if any_positive(remainders[best[i]]):
            right, hope = texts(rights[i], utopia[i])
            raise UndefinedError(
                f"{start}: the minimal right of {printable(str(player))}, {right}, lies beyond the utopia "
                f"payoff, {hope}."
            )
    low, total, high = rights.sum(), table[-1], utopia.sum()
    if any_positive(low - total) or any_positive(total - high):
        least, whole, most = texts(low, total, high)
        raise UndefinedError(
            f"{start}: v(N) = {whole} does not lie between the sum of the minimal rights, {least}, and that "
            f"of the utopia payoffs, {most}."
        )
    point = _efficient_on_line(rights, utopia, total) if any_positive(high - low) else utopia
    return PlayerValues(-point if cost else point, roster_of(v))


def gately_point(v: BaseGame, /, *, cost: bool | None = None) -> PlayerValues:
    """Gately's point, at which every player has the same propensity to disrupt.

    It is the efficient point on the line through the single players' worths and the utopia payoffs
    M_i = v(N) - v(N - i).

    Parameters
    ----------
    v : BaseGame
        The game.
    cost : bool, optional
        If true, v gives costs.
        By default only a game of costs from the gallery is read so.

    Returns
    -------
    PlayerValues
        Each player's payoff, or share of the cost.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, the players gain nothing together, or the M_i - v({i}) differ in sign or are
        all 0. Also if its symbols' assumptions do not decide a comparison.
    LimitError
        If the game is too large to tabulate.

    References
    ----------
    D. Gately. Sharing the gains from regional cooperation. International Economic Review 15 (1974).

    Examples
    --------
    >>> import gametheory as gt
    >>> list(map(int, gt.gately_point(gt.Game([0, 1, 3, 8]))))
    [3, 5]
    """
    cost = reads_as_costs(v, cost)
    table = _gains(v, cost)
    alone, utopia = table[singletons(v.n)], _utopia(table, v.n)
    if not any_positive(table[-1] - alone.sum()):
        raise UndefinedError("The game has no Gately point, since the players gain nothing by all joining.")
    rises, falls = any_positive(utopia - alone), any_positive(alone - utopia)
    if rises == falls:
        how = "is positive for some players and negative for others" if rises else "is 0 for every player"
        raise UndefinedError(f"The game has no Gately point, since v(N) - v(N - i) - v({{i}}) {how}.")
    point = _efficient_on_line(alone, utopia, table[-1])
    return PlayerValues(-point if cost else point, roster_of(v))


def _gains(v: BaseGame, cost: bool) -> Numbers:
    table = table_of(v).with_first_zeroed()
    if not symbols_in(table):
        table = comparable(plain_numbers(table))
    return -table if cost else table


def _holding(table: Numbers, i: int) -> Numbers:
    """The entries of the coalitions that hold player i."""
    return table.rearranged(lambda data: halves(data, i)[1].ravel())


def _utopia(table: Numbers, n: int) -> Numbers:
    return table[-1] - table[len(table) - 1 - singletons(n)]


def _efficient_on_line(start: Numbers, end: Numbers, total: Numbers) -> Numbers:
    """The point on the line through two allocations whose payoffs sum to the total."""
    system = total.system
    if system == "symbolic":
        steps = (end - start).array()
        point = start.array() + steps * (total - start.sum()).item() / steps.sum()
        return read_numbers([x.cancel() for x in point], lambda _: "A payoff")
    start, end, total = (x.to("exact") for x in (start, end, total))  # either end may be far away
    return (start + ratios(end - start, (end - start).sum()) * (total - start.sum())).to(system)
