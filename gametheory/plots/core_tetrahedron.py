"""The core of a game of four players, in the tetrahedron of imputations, seen from a little above."""

from itertools import combinations
from string import ascii_lowercase

import numpy as np

from gametheory.cube.bitmasks import by_size, membership
from gametheory.plots.canvas import COLOURS, GREY, Axes, caption, ink, legend_below
from gametheory.plots.imputations import Imputations, coordinates, order_around

# A regular tetrahedron, turned so that no face of a core is seen edge-on. The third corner is at the back.
_CORNERS = np.array([[0.0, 0.06], [0.72, -0.16], [1.0, 0.3], [0.52, 0.9]])
_LIST_AT, _LETTER = 1.25, 0.018  # where the list starts, and the width of a letter


def draw_tetrahedron(imputations: Imputations, ax: Axes) -> None:
    """Draw the tetrahedron and the core. Its vertices are lettered, and listed at the side with its faces."""
    for i, j in combinations(range(4), 2):
        ax.plot(*_CORNERS[[i, j]].T, color=GREY, lw=1, ls=":" if (i, j) == (0, 2) else "-")
    if imputations.vertices:
        _draw_core(imputations, ax)
    imputations.mark(_CORNERS, ax)
    for corner, label, offset in zip(_CORNERS, imputations.players, (-28, -20, 28, 14), strict=True):
        ax.annotate(caption(label, 32), corner, (0, offset), textcoords="offset points", ha="center")
    longest = max(len(line) for text in ax.texts for line in text.get_text().split("\n"))
    ax.update_datalim([(-0.15, -0.24), (_LIST_AT + _LETTER * longest, 1.0)])
    legend_below(ax, 2)


def _draw_core(imputations: Imputations, ax: Axes) -> None:
    shares = np.array([imputations.shares(vertex) for vertex in imputations.vertices])
    points, masks = shares @ _CORNERS, by_size(4)[1:-1]
    members = membership(masks, 4).astype(float)
    slacks = shares @ members.T - [imputations.least_share(mask) for mask in masks.tolist()]
    tight = np.abs(slacks) <= imputations.tolerance  # [vertex, coalition]
    faces, names = [], np.array(list(ascii_lowercase[: len(points)]))  # there are at most 24 vertices
    for mask, on_face in zip(masks.tolist(), tight.T, strict=True):
        if on_face.sum() >= min(3, len(points)):
            face = points[on_face]
            ax.fill(*face[order_around(face)].T, color=COLOURS[2], alpha=0.15, lw=0)
            faces.append(f"{imputations.constraint(mask)}: {' '.join(names[on_face])}")
    for a, b in combinations(range(len(points)), 2):
        # An edge is a line on which the constraints that hold at both ends leave one degree of freedom.
        if np.linalg.matrix_rank(np.vstack([members[tight[a] & tight[b]], np.ones(4)])) == 3:
            ax.plot(*points[[a, b]].T, color=ink(), lw=0.9)
    ax.plot(*points.T, "o", color=ink(), markersize=3)
    for name, point in zip(names, points, strict=True):
        ax.annotate(name, point, (3, 3), textcoords="offset points", fontsize=8)
    listed = [f"{name}: {coordinates(x)}" for name, x in zip(names, imputations.vertices, strict=True)]
    lines = ["Vertices", *listed, "", "Constraints, and where they bind", *faces]
    ax.text(_LIST_AT, 1.0, "\n".join(lines), va="top", fontsize=min(9, 300 / len(lines)))
