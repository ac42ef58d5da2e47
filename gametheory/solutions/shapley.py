"""The Shapley value, by three independent computations.

They share no summation code, so their agreement is a check on each.
"""

from fractions import Fraction

from gametheory.cube.bitmasks import player_count, singletons
from gametheory.cube.laplacian import solve_laplacian
from gametheory.cube.member_sums import by_member
from gametheory.cube.size_sums import table_profile
from gametheory.cube.transforms import fourier_coefficients
from gametheory.cube.weightings import UNIFORM, FairCoin, Weighting
from gametheory.errors import require_choice
from gametheory.games.base import BaseGame
from gametheory.games.interface import empty_value_of, summary_of, table_to_solve, table_up_to_constant
from gametheory.numeric.numbers import Numbers
from gametheory.results.exchange import Origin
from gametheory.results.frozen import roster_of
from gametheory.results.values import PlayerValues, with_origin


def shapley(v: BaseGame, /, *, method: str | None = None, exact: bool = True) -> PlayerValues:
    """Each player's mean marginal contribution over all orders.

    Parameters
    ----------
    v : BaseGame
        The game.
    method : {"definition", "hodge", "fourier"}, optional
        By default each kind of game takes its fastest route, which may need no table. A method runs on
        the table: `"definition"` weights the marginal contributions, `"hodge"` solves a Laplacian system,
        and `"fourier"` adds the Fourier coefficients of odd degree.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    PlayerValues
        The Shapley values, which sum to v(N) - v({}).

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `method` is unknown, or floats are asked of a game that holds symbols.
    LimitError
        If a game is too large for its route: a table, or the counts of a vote or a typed game.

    References
    ----------
    L. S. Shapley. A value for n-person games. Contributions to the Theory of Games II (1953).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.shapley(gt.gallery.glove())
    Alice   1/6
    Bob     1/6
    Claire  2/3
    """
    if method is None:
        return weighted_marginals(v, UNIFORM, exact)
    require_choice("method", method, METHODS)
    table = table_to_solve(v, exact) if method == "hodge" else table_up_to_constant(v, exact)
    return _labelled(METHODS[method](table), v, UNIFORM)


def weighted_marginals(v: BaseGame, weighting: Weighting, exact: bool) -> PlayerValues:
    """The semivalue of a weighting, by the game's own route."""
    values = summary_of(v, exact).mean_marginals(weighting)
    return _labelled(values if exact else values.to("float"), v, weighting)


def _labelled(values: Numbers, v: BaseGame, weighting: Weighting) -> PlayerValues:
    index = {UNIFORM: "SV", FairCoin(): "BV"}.get(weighting)
    return with_origin(PlayerValues(values, roster_of(v)), Origin(index=index, empty=empty_value_of(v)))


def _by_definition(table: Numbers) -> Numbers:
    """φ_i = Σ_{S ∌ i} w(s) (v(S + i) - v(S)), where s = len(S) and w(s) = s! (n - s - 1)! / n!.

    Written out, with coalitions as bitmasks, that is

        sum(w(S.bit_count()) * (v[S | 1 << i] - v[S]) for S in range(2**n) if not S >> i & 1)

    The weight depends on the size alone. So the fast form first adds up the worths of each size, and of each
    size and member, which `table_profile` does. Then it applies w, which is the weighting `UNIFORM`.
    """
    return table_profile(table).mean_marginals(UNIFORM)


def _by_hodge(table: Numbers) -> Numbers:
    """φ_i is the worth at N of player i's Hodge component.

    With L u = v - mean(v), that is w({i}) - w({}), where w(S) = u(S) - u(N - S). Taking complements
    commutes with L, so w is solved for directly, in half as many steps.
    """
    complements = table[::-1]  # S -> v(N - S)
    potential = solve_laplacian(table - complements)
    return potential[singletons(player_count(len(table)))] - potential[0]


def _by_fourier(table: Numbers) -> Numbers:
    """φ_i = -2 Σ c(T) / len(T), over the T of odd size that hold i, where c(T) is the Fourier coefficient."""
    return by_member(fourier_coefficients(table), lambda t: Fraction(-2, t) if t % 2 else Fraction(0))


METHODS = {"definition": _by_definition, "hodge": _by_hodge, "fourier": _by_fourier}
