"""Values for players who are not on an equal footing: with weights, in unions, or on a graph."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import sizes, subset_sums
from gametheory.cube.blocked_sums import sums_by_member
from gametheory.cube.size_sums import table_profile
from gametheory.cube.transforms import dividend_coefficients
from gametheory.cube.weightings import UNIFORM
from gametheory.errors import GameTheoryError, LimitError, described
from gametheory.games.base import BaseGame
from gametheory.games.dividend import sparse_dividends, sums_at
from gametheory.games.interface import require_game, table_up_to_constant
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import EXACT_BITS
from gametheory.numeric.numbers import Numbers, Scalar, concatenate, exact_numbers
from gametheory.numeric.validation import as_typed, read_number
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Coalition, Roster, abbreviated
from gametheory.results.values import PlayerValues
from gametheory.solutions.per_player import in_player_order

_MOST_DENOMINATOR_BITS = 1 << 17


def weighted_shapley(
    v: BaseGame, /, weights: Iterable[Scalar] | Mapping[Any, Scalar], *, exact: bool = True
) -> PlayerValues:
    """Each dividend shared among its coalition in proportion to positive `weights`.

    `weights` is a list in player order, or a mapping from labels. Float weights give floats.

    >>> from gametheory import gallery
    >>> list(weighted_shapley(gallery.everyone_needed(), [1, 3]))
    [Fraction(1, 2), Fraction(3, 2)]
    """
    given = in_player_order(weights, roster_of(require_game(v)), "weights")
    typed = [as_typed(w, f"The weight of {label!r}") for label, w in zip(v.players, given, strict=True)]
    if (least := min(typed)) <= 0:
        raise GameTheoryError(
            f"The weight of {v.players[typed.index(least)]!r} is {least}, and it must be positive."
        )
    exact = exact and not any(isinstance(read_number(w, "A weight"), float) for w in given)
    whole = exact_numbers(typed).data.astype(object)
    whole = whole.astype(np.int64) if whole.sum() < 1 << 62 else whole
    if sparse := sparse_dividends(v):
        totals = np.array([whole[list(members)].sum() for members in sparse.coalitions], dtype=whole.dtype)
        rates = _divided((sparse if exact else sparse.in_floats()).amounts, totals)
        sums = sums_at(rates[sparse.owners], sparse.members, v.n)
    else:
        dividends = dividend_coefficients(table_up_to_constant(v, exact))
        sums = _divided(dividends, np.maximum(subset_sums(whole), 1)).linear(sums_by_member, len(dividends))
    return PlayerValues(sums * Numbers(whole, "exact"), roster_of(v))


def _divided(amounts: Numbers, divisors: Array) -> Numbers:
    """Each amount over its own positive integer."""
    if amounts.system == "float":
        return Numbers(amounts.data / Numbers(divisors, "exact").floats(), "float")
    distinct, places = np.unique(np.where(amounts.data.astype(bool), divisors, 1), return_inverse=True)
    common = 1
    for divisor in distinct.tolist():
        common = math.lcm(common, divisor)
        if common.bit_length() > min(_MOST_DENOMINATOR_BITS, EXACT_BITS // len(amounts)):
            raise LimitError("With these weights, the exact denominators pass the limit. Pass exact=False.")
    return amounts * exact_numbers([Fraction(1, x) for x in distinct.tolist()])[places]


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
        shares = _divided(
            (sparse if exact else sparse.in_floats()).amounts[sparse.owners], np.array(splits, dtype=int)
        )
        return PlayerValues(sums_at(shares, sparse.members, v.n), roster_of(v))
    dividends = dividend_coefficients(table_up_to_constant(v, exact))
    masks = np.arange(len(dividends), dtype=np.uint32)
    present = [np.bitwise_count(masks & sum(1 << i for i in group)) for group in groups]
    met = sum(np.minimum(count, 1, dtype=np.int16) for count in present)
    parts = [
        _divided(dividends, np.maximum(met * count, 1)).linear(sums_by_member, len(dividends))[group]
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


def myerson(v: BaseGame, /, graph: Any, *, exact: bool = True) -> PlayerValues:
    """The Shapley value when only players who are linked in `graph` can work together.

    A coalition earns the sum of v(C) - v({}) over its connected components C. `graph` is an undirected
    `networkx.Graph` on the players' labels. A player who is not in it has no links.

    >>> import networkx
    >>> from gametheory import gallery
    >>> list(myerson(gallery.glove(), networkx.Graph([("Alice", "Claire")])))
    [Fraction(1, 2), Fraction(0, 1), Fraction(1, 2)]
    """
    links = _links(graph, roster_of(require_game(v)))
    table = table_up_to_constant(v, exact)
    first = _first_components(links)

    def restricted(data: Array) -> Array:
        total, degrees = data * 0, sizes(v.n)
        for size in range(1, v.n + 1):  # what is left after the first component is smaller, and so is known
            masks = np.flatnonzero(degrees == size)
            total[masks] = data[first[masks]] + total[masks ^ first[masks]]
        return total

    return PlayerValues(
        table_profile((table - table[0]).linear(restricted, v.n)).mean_marginals(UNIFORM), roster_of(v)
    )


def _links(graph: Any, roster: Roster) -> list[list[int]]:
    import networkx

    if not isinstance(graph, networkx.Graph) or graph.is_directed():
        raise GameTheoryError(f"graph must be an undirected networkx.Graph, not {described(graph)}.")
    roster.positions(graph.nodes)
    return [roster.positions(graph[label]) if label in graph else [] for label in roster.labels]


def _first_components(links: Sequence[Sequence[int]]) -> Array:
    """For each coalition, the connected component of its first member."""
    near = np.zeros(1, dtype=np.int32)  # each coalition with its neighbours
    for i, others in enumerate(links):
        near = np.concatenate([near, near | sum(1 << j for j in {i, *others})])
    masks = np.arange(len(near), dtype=np.int32)
    reached = masks & -masks
    while not np.array_equal(further := near[reached] & masks, reached):
        reached = further
    return np.asarray(reached)
