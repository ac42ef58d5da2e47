"""Owen's value, for players who are grouped in a priori unions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from gametheory.cube.member_sums import sums_by_member
from gametheory.cube.transforms import dividend_coefficients
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.dividend import sparse_dividends, sums_at
from gametheory.games.interface import require_game, table_up_to_constant
from gametheory.numeric.numbers import concatenate
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Coalition, Roster, abbreviated
from gametheory.results.values import PlayerValues
from gametheory.solutions.division import divided


def owen(
    v: BaseGame, /, unions: Iterable[Coalition] | Mapping[Any, Coalition], *, exact: bool = True
) -> PlayerValues:
    """Owen's value: the mean marginal contribution over the orders in which each union arrives together.

    `unions` is a partition of the players, as a list of coalitions or a mapping from names to them.

    >>> from gametheory import gallery
    >>> list(owen(gallery.glove(), [["Alice", "Bob"], ["Claire"]]))
    [Fraction(1, 4), Fraction(1, 4), Fraction(1, 2)]
    """
    groups = _partition(unions, roster_of(require_game(v)))
    # A dividend is split equally among the unions that it meets, and then equally within each.
    if sparse := sparse_dividends(v):
        home = {i: k for k, group in enumerate(groups) for i in group}
        heads = [Counter(home[i] for i in members) for members in sparse.coalitions]
        splits = [
            len(count) * count[home[i]]
            for count, members in zip(heads, sparse.coalitions, strict=True)
            for i in members
        ]
        shares = divided(
            (sparse if exact else sparse.in_floats()).amounts[sparse.owners], np.array(splits, dtype=int)
        )
        return PlayerValues(sums_at(shares, sparse.members, v.n), roster_of(v))
    dividends = dividend_coefficients(table_up_to_constant(v, exact))
    masks = np.arange(len(dividends), dtype=np.uint32)
    present = [np.bitwise_count(masks & sum(1 << i for i in group)) for group in groups]
    met = sum(np.minimum(count, 1, dtype=np.int16) for count in present)
    parts = [
        divided(dividends, np.maximum(met * count, 1)).linear(sums_by_member, len(dividends))[group]
        for group, count in zip(groups, present, strict=True)
    ]
    return PlayerValues(concatenate(parts)[np.argsort([i for group in groups for i in group])], roster_of(v))


def _partition(unions: Any, roster: Roster) -> list[list[int]]:
    if isinstance(unions, str | bytes) or not isinstance(unions, Iterable):
        raise GameTheoryError(f"unions must be a list of coalitions, not {unions!r:.60}.")
    groups = [
        group
        for x in (unions.values() if isinstance(unions, Mapping) else unions)
        if (group := roster.positions(x))
    ]
    counts = Counter(i for group in groups for i in group)
    if twice := [roster.labels[i] for i, count in counts.items() if count > 1]:
        raise GameTheoryError(f"unions must not overlap, but {abbreviated(twice)} is in more than one.")
    if missing := [label for i, label in enumerate(roster.labels) if i not in counts]:
        raise GameTheoryError(
            f"unions leaves out {abbreviated(missing)}. A player who stands alone is a union of one."
        )
    return groups
