"""The command line's pictures, saved without a screen."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from gametheory import plots
from gametheory.errors import require_choice
from gametheory.games.base import BaseGame
from gametheory.games.table import Game
from gametheory.numeric.limits import TABULATED_PLAYERS
from gametheory.plots.errors import draw_all_games
from gametheory.plots.hypercube_graph import MOST_PLAYERS, cube_size
from gametheory.results.extras import import_extra
from gametheory.solutions.core import has_surplus
from gametheory.solutions.extended import extended_shapley
from gametheory.solutions.shapley import shapley
from gametheory.storage import write_atomically

Panel = Callable[..., Any]


def save_exploration(v: BaseGame, path: str, cost: bool) -> None:
    """Save the Shapley value and, where the game allows, its spectrum, its core and its hypercube."""
    panels: list[Panel] = [lambda ax: plots.values(shapley(v, exact=False), ax=ax).set_title("Shapley value")]
    if isinstance(v, Game) or v.n <= TABULATED_PLAYERS:
        panels.append(partial(plots.spectrum, v))
    if v.n == 3 and has_surplus(v, cost):
        panels.append(partial(plots.core, v, cost=cost))
    cube = (partial(plots.hypercube, v), cube_size(v.n)[1]) if v.n <= MOST_PLAYERS else None
    _save(panels, path, _height_for_bars(v.n), cube)


def save_extended(v_a: BaseGame, v_b: BaseGame, path: str) -> None:
    """Save the Extended Shapley values beside the learning curves."""
    panels = [
        partial(plots.values, extended_shapley(v_a, v_b, exact=False)),
        partial(plots.learning_curves, v_a, v_b),
    ]
    _save(panels, path, _height_for_bars(v_a.n))


def save_audit(report: Any, path: str) -> None:
    """Save an audit's errors against its budgets."""
    _save([partial(plots.audit, report)], path, 5.0)


def save_comparison(result: Any, path: str) -> None:
    """Save a comparison's errors against its budgets, with a panel for each game."""
    figure = new_figure(path)
    draw_all_games(result, figure)
    _write(figure, path)


def save_credit(result: Any, curves: Any, path: str) -> None:
    """Save learning curves, beside the values if the data has its own."""
    panels: list[Panel] = [partial(plots.learning_curves, curves)]
    if hasattr(result, "data"):
        panels.insert(0, partial(plots.values, result))
    _save(panels, path, _height_for_bars(len(getattr(result, "data", ()))))


def new_figure(path: str) -> Any:
    """An empty figure, if one can be saved under this name. A long run asks before it starts."""
    require_choice("The suffix of a picture's file", Path(path).suffix.lower(), (".png", ".svg", ".pdf"))
    return import_extra("matplotlib.figure", "plot").Figure(layout="constrained")


def _write(figure: Any, path: str) -> None:
    output = io.BytesIO()
    figure.savefig(output, format=Path(path).suffix.lower()[1:], dpi=110)
    write_atomically(path, output.getvalue())


def _height_for_bars(n: int) -> float:
    return max(4.0, 0.17 * min(n, 30) + 1)


def _save(panels: Sequence[Panel], path: str, height: float, top: tuple[Panel, float] | None = None) -> None:
    """The panels side by side, under an optional one that has the whole width and its own height."""
    heights = [top[1], height] if top else [height]
    figure = new_figure(path)
    figure.set_size_inches(max(6.4, min(12.0, 5.5 * len(panels))), sum(heights))
    rows = figure.subfigures(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    if top:
        top_panel, _ = top
        top_panel(ax=rows[0].subplots())
    for panel, ax in zip(panels, rows[-1].subplots(1, len(panels), squeeze=False)[0], strict=True):
        panel(ax=ax)
    _write(figure, path)
