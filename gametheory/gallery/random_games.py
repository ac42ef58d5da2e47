"""Random games of a class, in small whole numbers. No class is sampled uniformly."""

from collections.abc import Callable

import numpy as np

from gametheory.cube.bitmasks import halves, subset_sums
from gametheory.errors import require_choice
from gametheory.games.table import Game
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_table
from gametheory.numeric.validation import whole_number
from gametheory.results.labels import PlayersLike, read_players

_MOST_PLAYERS, _SUPERADDITIVE_PLAYERS = 20, 14
_STEP = 10  # a random step is below this


def random_game(players: PlayersLike, /, kind: str = "any", *, seed: int = 0) -> Game:
    """A random game of a class, for an exercise or for testing a guess. Its v({}) is 0.

    Parameters
    ----------
    players : int or iterable of labels
        A count n, for the players 0..n-1, or distinct labels.
    kind : str, default "any"
        `"any"`, `"additive"`, `"monotone"`, `"superadditive"`, `"convex"`, `"nonempty_core"` or `"simple"`.
    seed : int, default 0
        The same seed gives the same game.

    Returns
    -------
    Game
        A table of small whole numbers.

    Raises
    ------
    GameTheoryError
        If an argument is invalid.
    LimitError
        If there are more than 20 players, or 14 for a superadditive game.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.is_convex(gt.gallery.random_game(5, "convex", seed=1))
    True
    """
    require_choice("kind", kind, _KINDS)
    roster = read_players(players)
    require_table(len(roster), _SUPERADDITIVE_PLAYERS if kind == "superadditive" else _MOST_PLAYERS)
    return Game(
        _KINDS[kind](len(roster), np.random.default_rng(whole_number(seed, "seed", 0))), roster.labels
    )


def _any(n: int, rng: np.random.Generator) -> Array:
    return np.append(0, rng.integers(_STEP, size=2**n - 1))


def _additive(n: int, rng: np.random.Generator) -> Array:
    return subset_sums(rng.integers(_STEP, size=n))


def _raised(table: Array, n: int) -> Array:
    """Give each coalition the largest worth of any of its subsets."""
    for i in range(n):
        without, with_i = halves(table, i)
        np.maximum(with_i, without, out=with_i)
    return table


def _monotone(n: int, rng: np.random.Generator) -> Array:
    return _raised(rng.integers(_STEP * subset_sums(np.ones(n, np.int64)) + 1), n)


def _superadditive(n: int, rng: np.random.Generator) -> Array:
    """Each coalition gets a step more than its best split in two."""
    table, masks = _any(n, rng), np.arange(2**n)
    for mask in range(1, 2**n):
        parts = masks[1:mask][masks[1:mask] & ~mask == 0]
        table[mask] += (table[parts] + table[mask ^ parts]).max(initial=0)
    return table


def _convex(n: int, rng: np.random.Generator) -> Array:
    """A sum of convex functions of positive weights is convex."""
    table = _additive(n, rng)
    for _ in range(2 * n):
        weights = subset_sums(rng.integers(4, size=n))
        table += np.maximum(weights - rng.integers(weights[-1] + 1), 0)
    return table


def _with_core(n: int, rng: np.random.Generator) -> Array:
    """Each coalition but N is worth a step less than what some allocation pays it."""
    return np.asarray(subset_sums(rng.integers(_STEP, 2 * _STEP, size=n)) - np.append(_any(n, rng)[:-1], 0))


def _simple(n: int, rng: np.random.Generator) -> Array:
    """The supersets of a few random coalitions win."""
    table = np.zeros(2**n, np.int64)
    table[rng.integers(1, 2**n, size=n)] = 1
    return _raised(table, n)


_KINDS: dict[str, Callable[[int, np.random.Generator], Array]] = {
    "any": _any,
    "additive": _additive,
    "monotone": _monotone,
    "superadditive": _superadditive,
    "convex": _convex,
    "nonempty_core": _with_core,
    "simple": _simple,
}
