"""What all pictures share."""

import threading
from typing import Any

from gametheory.results.display import shortened
from gametheory.results.extras import import_extra
from gametheory.results.notebook import visible

Axes = Any

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#000000", "#F0E442"]
GREY = "#999999"

_LETTERS_PER_INCH = 14
_PYPLOT = threading.Lock()  # without it, pyplot can hand two threads the same figure


def pyplot_figure(size: tuple[float, float] | None = None) -> Any:
    """A new figure that `pyplot.show` and a notebook will show."""
    with _PYPLOT:
        return import_extra("matplotlib.pyplot", "plot").figure(figsize=size, layout="constrained")


def axes_for(ax: Axes | None, size: tuple[float, float] = (6.4, 4.2)) -> Axes:
    """The user's Axes, or else a new one of this size in inches, without its top and right borders."""
    if ax is None:
        ax = pyplot_figure(size).subplots()
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def ink() -> Any:
    """The colour of text in Matplotlib's current style, which shows on that style's background."""
    return import_extra("matplotlib", "plot").rcParams["text.color"]


def caption(label: object, most: int = 24) -> str:
    """A label that fits, and that Matplotlib will not read as mathematics or hide from a legend."""
    text = shortened(visible(" ".join(str(label).split())), most).replace("$", r"\$")
    return f" {text}" if text.startswith("_") else text


def legend_below(ax: Axes, columns: int, handles: Any = None, gap: float = 0.0) -> None:
    """Put the legend below the picture. `gap` leaves room for an axis, in lines of text."""
    options = {} if handles is None else {"handles": handles}
    longest = max(map(len, ax.get_legend_handles_labels()[1]), default=1)
    columns = max(1, min(columns, int(_LETTERS_PER_INCH * ax.figure.figure.get_figwidth()) // (longest + 8)))
    ax.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        borderaxespad=0.3 + gap,
        ncols=columns,
        frameon=False,
        fontsize=9,
        **options,
    )
