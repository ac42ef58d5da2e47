"""Games on their hypercube, with coalitions in columns by size."""

import math
from collections.abc import Callable
from itertools import combinations
from typing import Any

from gametheory.cube.bitmasks import drop_bit, holds, mask_of, positions
from gametheory.cube.comparisons import comparable
from gametheory.decomposition.components import hodge
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, table_of
from gametheory.numeric.numbers import Numbers, Scalar
from gametheory.numeric.symbols import plain_numbers
from gametheory.numeric.tolerance import (
    errors_of,
    sign,
    with_errors,
)
from gametheory.plots.canvas import COLOURS, GREY, Axes, axes_for, caption, legend_below
from gametheory.results.digits import figure_text
from gametheory.results.flows import along
from gametheory.results.labels import Label

MOST_PLAYERS = 6

Place = tuple[int, float]  # of a coalition: its size, and its height in the column of that size


def hypercube(v: BaseGame, /, *, ax: Axes | None = None) -> Axes:
    """Draw each coalition's worth, and the gradient: arrows that point uphill, as wide as the step is high.

    Parameters
    ----------
    v : BaseGame
        A game of up to 6 players.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Raises
    ------
    GameTheoryError
        If `v` is not a game of numbers, or Matplotlib is not installed.
    LimitError
        If the game has more than 6 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> gt.plots.hypercube(gt.gallery.glove(), ax=Figure().subplots()).get_title()
    'The game and its gradient'
    """
    _require_drawable(v)
    table = comparable(plain_numbers(table_of(v)))
    ax = _cube(ax, v, table, lambda mask, i: table[mask | 1 << i] - table[mask])
    ax.set_title("The game and its gradient")
    return ax


def component(v: BaseGame, /, player: Label, *, ax: Axes | None = None) -> Axes:
    """Draw a player's component game on the coalitions, and its residual on the edges.

    The component's worth at the grand coalition is the player's Shapley value.

    Parameters
    ----------
    v : BaseGame
        A game of up to 6 players.
    player : label
        The player whose component is drawn.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Raises
    ------
    GameTheoryError
        If `v` is not a game of numbers, `player` is not one of its players, or Matplotlib is not installed.
    LimitError
        If the game has more than 6 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> gt.plots.component(gt.gallery.glove(), "Alice", ax=Figure().subplots()).get_title()
    'Component (boxes) and residual (arrows) of Alice'
    """
    _require_drawable(v)
    parts = hodge(v)
    table, residual = comparable(plain_numbers(table_of(parts.components[player]))), parts.residuals[player]

    def step(mask: int, i: int) -> Numbers:
        amount = plain_numbers(along(residual, i)[drop_bit(mask, i)])
        return with_errors(amount, lambda: errors_of(table[mask | 1 << i] - table[mask]))

    ax = _cube(ax, v, table, step)
    ax.set_title(f"Component (boxes) and residual (arrows) of {caption(player)}")
    return ax


def cube_size(n: int, digits: int = 0) -> tuple[float, float]:
    """A figure size, in inches, at which no two boxes touch, if their numbers have so many digits."""
    step = max(2.1, 0.9 + 0.2 * digits) if n < 4 else max(2.1, 1.2 + 0.08 * digits)
    return max(6.4, step * n + 2), max(4.2, 0.42 * math.comb(n, n // 2) + 1.8)


def _require_drawable(v: BaseGame) -> None:
    if require_game(v).n > MOST_PLAYERS:
        raise LimitError(
            f"A hypercube is drawn for up to {MOST_PLAYERS} players, not {v.n}. Plot its spectrum instead."
        )
    table_of(v).floats()  # refuses a game of symbols


def _codes(v: BaseGame) -> list[str]:
    """One character for each player: initials if they differ, and else digits."""
    initials = [str(label)[:1] for label in v.players]
    if len(set(initials)) == v.n and all(map(str.isalnum, initials)):
        return initials
    return [str(i) for i in range(v.n)]


def _cube(ax: Axes | None, v: BaseGame, table: Numbers, step: Callable[[int, int], Numbers]) -> Axes:
    """Draw each coalition's entry of `table` in its box, and `step(mask, i)` on the edge where i joins it."""
    n, codes, places = v.n, _codes(v), _places(v.n)
    ax = axes_for(ax, cube_size(n, max(len(figure_text(x)) for x in table.array().tolist())))
    style = {"ha": "center", "va": "center", "fontsize": 10 if n < 5 else 8}
    frame = {"boxstyle": "round", "fc": "white", "ec": GREY}
    boxes = {}
    for mask, place in places.items():
        name = "".join(codes[i] for i in positions(mask)) or "∅"
        text = f"{name}: {figure_text(_without_noise(table[mask]))}"
        boxes[mask] = ax.text(*place, text, color="black", bbox=frame, zorder=4, **style)

    edges = [(mask, i) for mask in places for i in range(n) if not holds(mask, i)]
    rises = [_without_noise(step(mask, i)) for mask, i in edges]
    highest = max(map(abs, rises)) or 1
    for (mask, i), rise in zip(edges, rises, strict=True):
        joined = mask | 1 << i
        _arrow(ax, boxes[mask], boxes[joined], rise / highest, COLOURS[i], n)
        if n < 4 and rise:
            place_of_number = _beside_edge(places[mask], places[joined], n)
            backing = {"fc": "white", "ec": "none", "pad": 1}
            ax.text(
                *place_of_number, figure_text(abs(rise)), color=COLOURS[i], bbox=backing, zorder=6, **style
            )

    half = math.comb(n, n // 2) / 2
    ax.set(xlim=(-0.4, n + 0.4), ylim=(-half, half))
    ax.set_axis_off()
    _legend_of_players(ax, v, codes)
    return ax


def _places(n: int) -> dict[int, Place]:
    places = {}
    for size in range(n + 1):
        column = [mask_of(members) for members in combinations(range(n), size)]
        for k, mask in enumerate(column):
            places[mask] = size, (len(column) - 1) / 2 - k
    return places


def _arrow(ax: Axes, left_box: Any, right_box: Any, rise: Scalar, colour: str, n: int) -> None:
    """An arrow that points uphill, or a dotted line if level. `rise` is a share of the highest step."""
    ends = [(left_box, (1, 0.5)), (right_box, (0, 0.5))]  # from side to side, so no box hides it
    if rise < 0:
        ends.reverse()
    (tail, start), (head, end) = ends
    style = {
        "arrowstyle": "-|>" if rise else "-",
        "color": colour,
        "lw": 0.5 + float(abs(rise)) * (2.5 if n < 5 else 1.2),
        "ls": "-" if rise else ":",
        "alpha": 0.9 if n < 5 else 0.6,
        "shrinkA": 4,
        "shrinkB": 4,
        "patchA": None,
        "patchB": None,
    }
    ax.annotate("", end, start, xycoords=head, textcoords=tail, arrowprops=style, zorder=5)


def _beside_edge(left: Place, right: Place, n: int) -> tuple[float, float]:
    """Where an edge's number goes: at its middle, unless another edge crosses it there."""
    (size, y), (_, right_y) = left, right
    is_crossed = n >= 3 and size == 1 and right_y != y
    along = 0.6 if is_crossed else 0.5  # past the crossing, one number is above the other
    # The edge spans only the gap between two boxes, so it is steeper than the line between their centres.
    return size + along, y + (right_y - y) * (0.5 + 1.6 * (along - 0.5))


def _legend_of_players(ax: Axes, v: BaseGame, codes: list[str]) -> None:
    handles = []
    for i, (code, player) in enumerate(zip(codes, v.players, strict=True)):
        name = caption(player) if str(player) == code else f"{code}: {caption(player)}"
        handles += ax.plot([], [], color=COLOURS[i], label=name)
    legend_below(ax, 3, handles)


def _without_noise(value: Numbers) -> Scalar:
    return value.item() if sign(value) else 0
