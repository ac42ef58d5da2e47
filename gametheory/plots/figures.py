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
from gametheory.plots.imputations import shares_out
from gametheory.results.extras import import_extra
from gametheory.solutions.core import has_surplus
from gametheory.solutions.extended import extended_shapley
from gametheory.solutions.side_by_side import SideBySide
from gametheory.storage import write_atomically

Panel = Callable[..., Any]


def save_exploration(v: BaseGame, solutions: SideBySide, path: str, cost: bool) -> None:
    """Save the solutions and, where the game allows, its spectrum, its core and its hypercube."""
    panels: list[Panel] = [partial(plots.values, solutions)]
    if isinstance(v, Game) or v.n <= TABULATED_PLAYERS:
        panels.append(partial(plots.spectrum, v))
    rows = [(panels, _height_for_bars(v.n * len(solutions.columns)))]
    if v.n in (3, 4) and has_surplus(v, cost):
        rows.append(([_core(v, solutions, cost)], 7.0))
    if v.n <= MOST_PLAYERS:
        rows.insert(0, ([partial(plots.hypercube, v)], cube_size(v.n)[1]))
    _save(rows, path)


def _core(v: BaseGame, solutions: SideBySide, cost: bool) -> Panel:
    """Values that were asked for are marked, if they share out v(N)."""
    efficient = {name: x for name, x in solutions.columns.items() if shares_out(v, x)}
    return partial(plots.core, v, cost=cost, mark=efficient if len(efficient) > 1 else None)


def save_core(v: BaseGame, solutions: SideBySide, path: str, cost: bool) -> None:
    """Save the picture of the core alone."""
    figure = new_figure(path)
    figure.set_size_inches(8.0 if v.n == 3 else 12.0, 6.2)
    _core(v, solutions, cost)(ax=figure.subplots())
    _write(figure, path)


def save_extended(v_a: BaseGame, v_b: BaseGame, path: str) -> None:
    """Save the Extended Shapley values beside the learning curves."""
    panels = [
        partial(plots.values, extended_shapley(v_a, v_b, exact=False)),
        partial(plots.learning_curves, v_a, v_b),
    ]
    _save([(panels, _height_for_bars(v_a.n))], path)


def save_audit(report: Any, path: str) -> None:
    """Save an audit's errors against its budgets."""
    _save([([partial(plots.audit, report)], 5.0)], path)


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
    _save([(panels, _height_for_bars(len(getattr(result, "data", ()))))], path)


def new_figure(path: str) -> Any:
    """An empty figure, if one can be saved under this name. A long run asks before it starts."""
    require_choice("The suffix of a picture's file", Path(path).suffix.lower(), (".png", ".svg", ".pdf"))
    return import_extra("matplotlib.figure", "plot").Figure(layout="constrained")


def _write(figure: Any, path: str) -> None:
    output = io.BytesIO()
    figure.savefig(output, format=Path(path).suffix.lower()[1:], dpi=110, bbox_inches="tight")
    write_atomically(path, output.getvalue())


def _height_for_bars(n: int) -> float:
    return max(4.0, 0.17 * min(n, 30) + 1)


def _save(rows: Sequence[tuple[Sequence[Panel], float]], path: str) -> None:
    """Rows of panels, each with its height in inches."""
    heights, widest = [height for _, height in rows], max(len(panels) for panels, _ in rows)
    figure = new_figure(path)
    figure.set_size_inches(max(6.4, min(12.0, 5.5 * widest)), sum(heights))
    strips = figure.subfigures(len(rows), squeeze=False, height_ratios=heights)[:, 0]
    for (panels, _), strip in zip(rows, strips, strict=True):
        for panel, ax in zip(panels, strip.subplots(1, len(panels), squeeze=False)[0], strict=True):
            panel(ax=ax)
    _write(figure, path)
