"""Owen's value, for players who are grouped in a priori unions.

A dividend d(T) is split equally among the m(T) unions that T meets, and then equally within each. So
player i of the union U gets Σ_{T ∋ i} d(T) / (m(T) len(T & U)). See Owen, "Values of games with a priori
unions" (1977).
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import mask_of
from gametheory.cube.member_sums import sums_by_member
from gametheory.cube.transforms import dividend_coefficients
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.dividend import SparseDividends
from gametheory.games.interface import require_game, table_up_to_constant
from gametheory.games.sparse import sparse_dividends
from gametheory.numeric.numbers import Numbers, concatenate
from gametheory.numeric.scatter import sums_at
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Coalition, Roster, abbreviated
from gametheory.results.values import PlayerValues
from gametheory.solutions.division import divided


def owen(
    v: BaseGame, /, unions: Iterable[Coalition] | Mapping[Any, Coalition], *, exact: bool = True
) -> PlayerValues:
    """Owen's value: the mean marginal contribution over the orders in which each union arrives together.

    Parameters
    ----------
    v : BaseGame
        The game.
    unions : iterable or mapping
        A partition of the players, as a list of coalitions or a mapping from names to them.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    PlayerValues
        The Owen values, which sum to v(N) - v({}).

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or the unions overlap, leave out a player or name an unknown one.
    LimitError
        If the game needs a table and is too large for one, or the exact denominators grow too long.

    References
    ----------
    G. Owen. Values of games with a priori unions. Mathematical Economics and Game Theory (1977).

    Examples
    --------
    >>> import gametheory as gt
    >>> list(gt.owen(gt.gallery.glove(), [["Alice", "Bob"], ["Claire"]]))
    [Fraction(1, 4), Fraction(1, 4), Fraction(1, 2)]
    """
    groups = _partition(unions, roster_of(require_game(v)))
    sparse = sparse_dividends(v)
    if sparse is None:
        values = _of_table(table_up_to_constant(v, exact), groups)
    else:
        values = _of_sparse(sparse if exact else sparse.in_floats(), groups)
    return PlayerValues(values, roster_of(v))


def _of_sparse(sparse: SparseDividends, groups: list[list[int]]) -> Numbers:
    union_of = {i: k for k, group in enumerate(groups) for i in group}
    divisors = []  # one for each member of each coalition
    for members in sparse.coalitions:
        present = Counter(union_of[i] for i in members)
        for i in members:
            divisors.append(len(present) * present[union_of[i]])
    shares = divided(sparse.amounts[sparse.owners], np.array(divisors, dtype=int))
    return sums_at(shares, sparse.members, sparse.n)


def _of_table(table: Numbers, groups: list[list[int]]) -> Numbers:
    dividends = dividend_coefficients(table)
    masks = np.arange(len(dividends), dtype=np.uint32)
    present = [np.bitwise_count(masks & mask_of(group)) for group in groups]  # len(T & U), for each U
    unions_met = sum(np.minimum(count, 1, dtype=np.int16) for count in present)
    parts = []
    for group, count in zip(groups, present, strict=True):
        divisors = np.maximum(unions_met * count, 1)  # a T that misses the union pays none of its members
        sums = divided(dividends, divisors).linear(sums_by_member, len(dividends))
        parts.append(sums[group])
    union_by_union = [i for group in groups for i in group]
    return concatenate(parts)[np.argsort(union_by_union)]


def _partition(unions: Any, roster: Roster) -> list[list[int]]:
    """The members' positions in each non-empty union, checked to be a partition of the players."""
    if isinstance(unions, str | bytes) or not isinstance(unions, Iterable):
        raise GameTheoryError(f"unions must be a list of coalitions, not {unions!r:.60}.")
    coalitions = unions.values() if isinstance(unions, Mapping) else unions
    groups = [roster.positions(coalition) for coalition in coalitions]
    groups = [group for group in groups if group]
    counts = Counter(i for group in groups for i in group)
    twice = [roster.labels[i] for i, count in counts.items() if count > 1]
    if twice:
        raise GameTheoryError(f"unions must not overlap, but {abbreviated(twice)} is in more than one.")
    missing = [label for i, label in enumerate(roster.labels) if i not in counts]
    if missing:
        raise GameTheoryError(
            f"unions leaves out {abbreviated(missing)}. A player who stands alone is a union of one."
        )
    return groups
