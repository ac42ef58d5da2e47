"""Games whose worths are 0 or 1, the plainest first. Each is given by the coalitions that are worth 1."""

from functools import cache
from itertools import combinations

_MOST_PLAYERS = 4
_MOST_MINIMAL = 3  # winning coalitions of a monotone game


@cache
def simple_games(n: int) -> list[frozenset[int]]:
    """The unanimity games, the point masses, and monotone games with few minimal winning coalitions."""
    if n > _MOST_PLAYERS:
        return []
    masks = sorted(range(1, 1 << n), key=int.bit_count)

    def won_by(minimal: tuple[int, ...]) -> frozenset[int]:
        return frozenset(s for s in masks if any(not r & ~s for r in minimal))

    games = [*(won_by((r,)) for r in masks), *(frozenset([r]) for r in masks)]
    games += [won_by(x) for count in range(2, _MOST_MINIMAL + 1) for x in combinations(masks, count)]
    return list(dict.fromkeys(games))
