"""Three linear values that share more equally than Shapley's. Like it, they share out v(N) - v({})."""

from fractions import Fraction

import numpy as np

from gametheory.cube.bitmasks import sizes
from gametheory.cube.size_sums import table_profile
from gametheory.cube.weightings import UNIFORM
from gametheory.games.base import BaseGame
from gametheory.games.interface import empty_value_of, require_game, table_of, values_at, values_beside
from gametheory.numeric.numbers import Numbers, exact_numbers
from gametheory.results.frozen import roster_of
from gametheory.results.values import PlayerValues


def cis(v: BaseGame, /) -> PlayerValues:
    """The centre of the imputation set: each player's own worth, and an equal part of what is left.

    Parameters
    ----------
    v : BaseGame
        The game.

    Returns
    -------
    PlayerValues
        The values, which need no table.

    Raises
    ------
    GameTheoryError
        If `v` is not a game.
    LimitError
        If there are more than 10,000 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> list(map(int, gt.cis(gt.Game([0, 1, 3, 8]))))
    [3, 5]
    """
    return _with_equal_rest(v, values_beside(require_game(v), False) - empty_value_of(v))


def ensc(v: BaseGame, /) -> PlayerValues:
    """The egalitarian non-separable contribution: v(N) - v(N - i), and an equal part of what is left.

    It is the `cis` of the dual game. For costs, it is each player's separable cost and an equal part of the
    rest.

    Parameters
    ----------
    v : BaseGame
        The game.

    Returns
    -------
    PlayerValues
        The values, which need no table.

    Raises
    ------
    GameTheoryError
        If `v` is not a game.
    LimitError
        If there are more than 10,000 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> list(map(int, gt.ensc(gt.gallery.glove())))
    [0, 0, 1]
    """
    return _with_equal_rest(v, -values_beside(require_game(v), True) + _grand_value(v))


def _grand_value(v: BaseGame) -> Numbers:
    return values_at(v, np.ones((1, v.n), bool))


def _with_equal_rest(v: BaseGame, own: Numbers) -> PlayerValues:
    rest = _grand_value(v) - empty_value_of(v) - own.sum()
    return PlayerValues(own + rest.scaled(Fraction(1, v.n)), roster_of(v))


def solidarity(v: BaseGame, /) -> PlayerValues:
    """Nowak and Radzik's solidarity value: Shapley's, with each coalition's mean marginal contribution.

    On arrival, a player gets the mean of v(S) - v(S - k) over all members k of the new coalition S.

    Parameters
    ----------
    v : BaseGame
        The game.

    Returns
    -------
    PlayerValues
        The values. Even a null player gets something.

    Raises
    ------
    GameTheoryError
        If `v` is not a game.
    LimitError
        If the game is too large to tabulate.

    References
    ----------
    A. S. Nowak and T. Radzik. A solidarity value for n-person transferable utility games. International
    Journal of Game Theory 23 (1994).

    Examples
    --------
    >>> import gametheory as gt
    >>> list(map(int, gt.solidarity(gt.Game([0, 4, 0, 4]))))
    [3, 1]
    """
    # Collecting the terms of each coalition shows that this is Shapley's value of the game
    # (v(S) - v({})) / (len(S) + 1), with N left undivided.
    table = table_of(v)
    shares = exact_numbers([*(Fraction(1, s + 1) for s in range(v.n)), 1]).to(table.system)
    scaled = (table - table[0]) * shares[sizes(v.n)]
    return PlayerValues(table_profile(scaled).mean_marginals(UNIFORM), roster_of(v))
