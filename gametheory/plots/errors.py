"""Estimators' errors against their budgets."""

from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, described, require_choice
from gametheory.plots.canvas import COLOURS, GREY, Axes, axes_for, caption, legend_below, pyplot_figure

_LINE_COLOURS = [*COLOURS[:7], GREY]  # yellow is too faint for a line
_MARKERS = "os^Dv"
_EXACT = 1e-20  # a squared error below this is rounding
_OVERSPENT = 1.05
_PANEL, _PANELS_ACROSS = (4.4, 3.4), 3


def audit(report: Any, /, *, ax: Axes | None = None) -> Axes:
    """Draw an audit's error against its budget, with a line for each game. A fault's line is dashed.

    Parameters
    ----------
    report : Audit
        The result of `gametheory.audit`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Raises
    ------
    GameTheoryError
        If `report` is not an audit, or Matplotlib is not installed.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> report = gt.audit(lambda v, budget, seed: [0] * v.n)
    >>> gt.plots.audit(report, ax=Figure().subplots()).get_title()
    'Audit failed'
    """
    if not hasattr(report, "faults"):
        raise GameTheoryError(f"audit draws the result of gametheory.audit, not {described(report)}.")
    ax = axes_for(ax, (6.4, 5))
    for k, game in enumerate(x for x in report.games if x.errors):
        fine = game.outcome in ("ok", "fading bias")
        marker, colour = divmod(k, len(_LINE_COLOURS))
        style = {"color": _LINE_COLOURS[colour], "marker": _MARKERS[marker], "ls": "-" if fine else "--"}
        ax.loglog(game.budgets, np.maximum(game.errors, 1e-6), markersize=4, label=game.name, **style)
    ax.set(xlabel="budget (evaluations)", ylabel="error / largest true value", title=f"Audit {report.status}")
    if ax.lines:
        legend_below(ax, 3, gap=4)
    return ax


def comparison(result: Any, /, *, game: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw each estimator's error against its budget, with a band of one standard error.

    An exact answer is marked at the lower edge. The legend says if an estimator spent more than its budget.

    Parameters
    ----------
    result : Comparison
        The result of `gametheory.compare`.
    game : str, optional
        The game to draw. By default each has a panel of a new figure.
    ax : matplotlib.axes.Axes, optional
        Where to draw one game.

    Returns
    -------
    matplotlib.axes.Axes
        The first Axes that was drawn on. Its `figure` holds them all.

    Raises
    ------
    GameTheoryError
        If `result` is not a comparison, `game` is not in it, `ax` is given for several games, or Matplotlib
        is not installed.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> result = gt.compare({"orders": "gametheory"}, {"glove": gt.gallery.glove()}, budgets=[8, 64])
    >>> gt.plots.comparison(result, ax=Figure().subplots()).get_title()
    'glove, 3 players'
    """
    if not hasattr(result, "scores"):
        raise GameTheoryError(f"comparison draws the result of gametheory.compare, not {described(result)}.")
    games = list(dict.fromkeys(score.game for score in result.scores))
    if game is not None:
        require_choice("game", game, games)
    elif len(games) > 1:
        if ax is not None:
            raise GameTheoryError("One Axes holds one game. Choose it with game, or leave ax out.")
        return draw_all_games(result, pyplot_figure())
    ax = axes_for(ax)
    _draw_game(result, games[0] if game is None else game, ax)
    legend_below(ax, 3, gap=4)
    return ax


def draw_all_games(result: Any, figure: Any) -> Axes:
    """Fill an empty figure with a panel for each game of a comparison, above one legend."""
    games = list(dict.fromkeys(score.game for score in result.scores))
    across = min(len(games), _PANELS_ACROSS)
    down = -(-len(games) // across)
    figure.set_size_inches(max(6.4, _PANEL[0] * across), _PANEL[1] * down + 0.7)
    for k, game in enumerate(games):
        _draw_game(result, game, axes_for(figure.add_subplot(down, across, k + 1)))
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(
        handles, labels, loc="outside lower center", ncols=max(3, 2 * across), frameon=False, fontsize=9
    )
    return figure.axes[0]


def _draw_game(result: Any, game: str, ax: Axes) -> None:
    scores = [score for score in result.scores if score.game == game]
    inexact = [score.error for score in scores if score.error >= _EXACT]
    floor = min(inexact, default=_EXACT * 10) / 10
    for k, name in enumerate(dict.fromkeys(score.estimator for score in scores)):
        budgets, errors, stderrs = np.array(
            [(x.budget, x.error, x.stderr) for x in scores if x.estimator == name]
        ).T
        colour, is_exact = _LINE_COLOURS[k % len(_LINE_COLOURS)], errors < _EXACT
        errors = np.where(is_exact, floor, errors)
        style = {"color": colour, "marker": _MARKERS[k % len(_MARKERS)], "markersize": 4}
        ax.plot(budgets, errors, label=_legend_text(result, name), **style)
        ax.fill_between(
            budgets, np.maximum(errors - stderrs, floor), errors + stderrs, color=colour, alpha=0.2, lw=0
        )
    if any(score.error < _EXACT for score in scores):
        ax.axhline(floor, color=GREY, ls=":", lw=1)
        ax.text(0.01, floor, "exact", color=GREY, va="bottom", fontsize=9, transform=ax.get_yaxis_transform())
    if not any(score.errors for score in scores):
        ax.set_ylim(0.1, 1)
        ax.text(0.5, 0.5, "every run failed", ha="center", transform=ax.transAxes)
    ticks = sorted({score.budget for score in scores})
    ax.set(xscale="log", yscale="log", xlabel="budget (evaluations)", ylabel="relative squared error")
    ax.set_xlim(ticks[0] / 1.1, ticks[-1] * 1.1)
    ticks = ticks[:: 1 + len(ticks) // 8]
    ax.set_xticks(ticks, [f"{x:,}" for x in ticks])
    ax.set_xticks([], minor=True)
    size = f"{scores[0].instances} instances" if scores[0].instances > 1 else f"{scores[0].n} players"
    ax.set_title(f"{caption(game, 32)}, {size}")


def _legend_text(result: Any, name: str) -> str:
    spent = [x.evaluations / x.budget for x in result.scores if x.estimator == name]
    most = max((x for x in spent if x > _OVERSPENT), default=None)
    return caption(name, 32) + (f" (up to {most:.1f}× the budget)" if most else "")
