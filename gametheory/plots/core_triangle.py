"""The core of a game of three players, in the triangle of imputations."""

import numpy as np

from gametheory.numeric.arrays import Array
from gametheory.plots.canvas import COLOURS, Axes, caption, ink, legend_below
from gametheory.plots.imputations import Imputations, coordinates, order_around

_CORNERS = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]])
_CENTRE = _CORNERS.mean(axis=0)
_POINT = 1e-3  # a core that spans less of the triangle's side gets a marker


def draw_triangle(imputations: Imputations, ax: Axes) -> None:
    """Draw the triangle, the coalitions' constraints, and the core with its vertices' payoffs."""
    ax.fill(*_CORNERS.T, fill=False, ec=ink(), lw=1)
    for i in range(3):
        _draw_constraints(imputations, i, ax)
    if imputations.vertices:
        _draw_core(imputations, ax)
    imputations.mark(_CORNERS, ax)
    for corner, label, offset in zip(_CORNERS, imputations.players, (-28, -28, 24), strict=True):
        ax.annotate(caption(label, 32), corner, (0, offset), textcoords="offset points", ha="center")
    ax.margins(0.13)
    legend_below(ax, 2, gap=1.5)


def _draw_constraints(imputations: Imputations, i: int, ax: Axes) -> None:
    """Player i's constraint is the side opposite its corner. That of the other two is parallel to it."""
    j, k = (i + 1) % 3, (i + 2) % 3
    inward, angle = _unit(_CORNERS[i] - _CENTRE), (-60, 60, 0)[i]
    style = {"rotation": angle, "rotation_mode": "anchor", "ha": "center", "va": "center", "fontsize": 8}
    middle = (_CORNERS[j] + _CORNERS[k]) / 2
    ax.text(*middle + 0.03 * inward, imputations.constraint(1 << i), alpha=0.7, **style)
    pair = 1 << j | 1 << k
    least = imputations.least_share(pair)
    if 0 < least <= 1:
        ends = least * _CORNERS[[j, k]] + (1 - least) * _CORNERS[i]
        colour = (COLOURS[1], COLOURS[3], COLOURS[5])[i]
        beyond = 0.04 * _unit(_CORNERS[k] - _CORNERS[j])
        line = np.array([ends[0] - beyond, ends[1] + beyond])
        ax.plot(*line.T, color=colour, ls="--", lw=1.3, label=imputations.constraint(pair))
    elif least > 1:
        ax.plot([], [], " ", label=f"{imputations.constraint(pair)}: met nowhere here")


def _draw_core(imputations: Imputations, ax: Axes) -> None:
    points = np.array([imputations.shares(vertex) @ _CORNERS for vertex in imputations.vertices])
    order = order_around(points)
    points = points[order]
    ax.fill(*points.T, color=COLOURS[2], alpha=0.35, lw=4, label="core")
    if np.ptp(points, axis=0).max() < _POINT:
        ax.plot(*points[0], "o", color=COLOURS[2], alpha=0.35, markersize=20)
    for k, point in enumerate(points):
        # Away from both neighbours. Those directions differ by 60 degrees or more, so the labels stay apart.
        away = _unit(point - points[k - 1]) + _unit(point - points[(k + 1) % len(points)])
        across, up = _unit(away) if away.any() else _unit(point - _CENTRE + [0, 1e-6])
        ax.annotate(
            coordinates(imputations.vertices[order[k]]),
            point,
            (13 * across, 13 * up),
            textcoords="offset points",
            ha="left" if across > 0.3 else "right" if across < -0.3 else "center",
            va="center",
            fontsize=8,
            bbox={"boxstyle": "round,pad=0.15", "fc": ax.get_facecolor(), "ec": "none", "alpha": 0.85},
        )


def _unit(vector: Array) -> Array:
    return np.asarray(vector / (np.hypot(*vector) or 1))
