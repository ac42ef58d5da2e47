"""Games on their hypercube, with coalitions in columns by size."""

import math
from collections.abc import Callable
from itertools import combinations

from gametheory.cube.bitmasks import positions
from gametheory.decomposition.components import hodge
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, table_of
from gametheory.numeric.numbers import Scalar
from gametheory.numeric.tolerance import rounding_tolerance
from gametheory.plots.canvas import COLOURS, GREY, Axes, axes_for, caption, figure_text, legend_below
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Label

MOST_PLAYERS = 6


def hypercube(v: BaseGame, /, *, ax: Axes | None = None) -> Axes:
    """Each coalition's worth, and the gradient: arrows that point uphill, as wide as the step is high."""
    _require_drawable(v)
    table = table_of(v)
    ax = _cube(ax, v, table.item, lambda mask, i: table.item(mask | 1 << i) - table.item(mask))
    ax.set_title("The game and its gradient")
    return ax


def component(v: BaseGame, /, player: Label, *, ax: Axes | None = None) -> Axes:
    """A player's component game on the coalitions, and its residual on the edges.

    The component's worth at the grand coalition is the player's Shapley value.
    """
    _require_drawable(v)
    parts = hodge(v)
    table, residual = table_of(parts.components[player]), parts.residuals[player]
    ax = _cube(ax, v, table.item, lambda mask, i: residual[roster_of(v).members(mask), v.players[i]])
    ax.set_title(f"Component (boxes) and residual (arrows) of {caption(player)}")
    return ax


def cube_size(n: int) -> tuple[float, float]:
    """A figure size, in inches, at which no two boxes touch."""
    return max(6.4, 2.1 * n + 2), max(4.2, 0.42 * math.comb(n, n // 2) + 1.8)


def _require_drawable(v: BaseGame) -> None:
    if require_game(v).n > MOST_PLAYERS:
        raise LimitError(
            f"A hypercube is drawn for up to {MOST_PLAYERS} players, not {v.n}. Plot its spectrum instead."
        )
    table_of(v).floats()


def _codes(v: BaseGame) -> list[str]:
    """One character for each player: initials if they differ, and else digits."""
    initials = [str(label)[:1] for label in v.players]
    return (
        initials
        if len(set(initials)) == v.n and all(map(str.isalnum, initials))
        else list(map(str, range(v.n)))
    )


def _cube(
    ax: Axes | None, v: BaseGame, worth: Callable[[int], Scalar], step: Callable[[int, int], Scalar]
) -> Axes:
    n, codes = v.n, _codes(v)
    ax = axes_for(ax, cube_size(n))
    places: dict[int, tuple[int, float]] = {}
    for size in range(n + 1):
        column = [sum(1 << i for i in members) for members in combinations(range(n), size)]
        places |= {mask: (size, (len(column) - 1) / 2 - k) for k, mask in enumerate(column)}
    style = {"ha": "center", "va": "center", "fontsize": 10 if n < 5 else 8}
    boxes = {}
    for mask, place in places.items():
        name = "".join(codes[i] for i in positions(mask)) or "∅"
        text = f"{name}: {figure_text(_without_noise(worth(mask), v))}"
        boxes[mask] = ax.text(
            *place,
            text,
            color="black",
            bbox={"boxstyle": "round", "fc": "white", "ec": GREY},
            zorder=4,
            **style,
        )
    steps = {
        (mask, i): _without_noise(step(mask, i), v) for mask in places for i in range(n) if not mask >> i & 1
    }
    highest = max(map(abs, steps.values())) or 1
    for (mask, i), rise in steps.items():
        ends = [
            (boxes[mask], (1, 0.5)),
            (boxes[mask | 1 << i], (0, 0.5)),
        ]  # from side to side, so no box hides it
        (tail, start), (head, end) = reversed(ends) if rise < 0 else ends
        width = 0.5 + float(abs(rise) / highest) * (2.5 if n < 5 else 1.2)
        arrow: dict[str, object] = {
            "arrowstyle": "-|>" if rise else "-",
            "color": COLOURS[i],
            "lw": width,
            "ls": "-" if rise else ":",
        }
        arrow |= {"alpha": 0.9 if n < 5 else 0.6, "shrinkA": 4, "shrinkB": 4, "patchA": None, "patchB": None}
        ax.annotate("", end, start, xycoords=head, textcoords=tail, arrowprops=arrow, zorder=5)
        if n < 4 and rise:
            (x, y), (_, other) = places[mask], places[mask | 1 << i]
            along = 0.5 if n < 3 or x != 1 or other == y else 0.36 + 0.28 * (other < y)  # off the crossings
            height = y + (other - y) * (0.5 + 1.6 * (along - 0.5))
            ax.text(
                x + along,
                height,
                figure_text(abs(rise)),
                color=COLOURS[i],
                bbox={"fc": "white", "ec": "none", "pad": 1},
                zorder=6,
                **style,
            )
    half = math.comb(n, n // 2) / 2
    ax.set(xlim=(-0.4, n + 0.4), ylim=(-half, half))
    ax.set_axis_off()
    names = (
        caption(x) if str(x) == code else f"{code}: {caption(x)}"
        for code, x in zip(codes, v.players, strict=True)
    )
    legend_below(
        ax,
        3,
        [ax.plot([], [], color=colour, label=name)[0] for colour, name in zip(COLOURS, names, strict=False)],
    )
    return ax


def _without_noise(value: Scalar, v: BaseGame) -> Scalar:
    return 0.0 if isinstance(value, float) and abs(value) <= rounding_tolerance(table_of(v)) else value
