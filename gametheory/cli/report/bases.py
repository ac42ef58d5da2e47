"""The sections on Shapley's value by its three routes, the spectrum and the residuals."""

import gametheory as gt
from gametheory.cli.report.sections import (
    Section,
    bar,
    by_method,
    label_text,
    numbers,
    percent,
    sentence,
    table,
)
from gametheory.games.base import BaseGame
from gametheory.games.table import Game
from gametheory.numeric.limits import EXACT_SOLVE_PLAYERS, TABULATED_PLAYERS
from gametheory.results.digits import cell_text
from gametheory.solutions.shapley import METHODS

_EXACT_SQUARES_PLAYERS = 14  # this keeps the report to seconds; the library's own limit is higher


def shapley(v: BaseGame, left_out: list[str]) -> Section:
    """Three ways for a table, and else from the game's structure."""
    if isinstance(v, Game):
        exact = v.n <= EXACT_SOLVE_PLAYERS
        if not exact and not isinstance(v(()), float):
            left_out.append(
                f"All results are in floats: exact ones are slow past {EXACT_SOLVE_PLAYERS} players."
            )
        how, results = "three ways", {method: gt.shapley(v, method=method, exact=exact) for method in METHODS}
    else:
        how, results = "from the game's structure", {"structure": gt.shapley(v)}
        left_out.append(
            "The three methods, the spectrum, the residuals and the properties need a table of "
            f"2**{v.n} values. This report builds one for up to {TABULATED_PLAYERS} players."
        )
    methods = {name: list(values) for name, values in results.items()}
    lines = by_method([label_text(player) for player in v.players], methods)
    return Section(
        f"Shapley value, {how}", lines, {"shapley": methods}, next(iter(results.values())), "Shapley"
    )


def spectrum_and_residuals(v: Game, left_out: list[str]) -> list[Section]:
    """The variance by degree, and the variance and the residual of each player."""
    exact = v.n <= _EXACT_SQUARES_PLAYERS
    if not exact and v.n <= EXACT_SOLVE_PLAYERS and not isinstance(v(()), float):
        left_out.append(
            "The spectrum and the residuals are in floats: exact ones are slow past "
            f"{_EXACT_SQUARES_PLAYERS} players."
        )
    spectrum = gt.spectrum(v, exact=exact)
    by_degree, by_player = list(spectrum.by_degree), list(spectrum.by_player)
    residuals = list(gt.hodge(v, exact=exact).squared_residuals)
    fields = {"variance": spectrum.variance, "by_degree": by_degree, "by_player": by_player}
    degrees = ["The game is constant, so it has no variance to share."]
    if any(by_degree):
        rows = [[str(t), percent(share), bar(share)] for t, share in enumerate(by_degree, 1)]
        degrees = table(["degree", "share", ""], rows, left=(0, 2)) + sentence(
            f"The variance is {cell_text(spectrum.variance)}. Shapley sees only the odd "
            f"degrees, which hold {percent(sum(by_degree[::2]))} of it."
        )
    columns = zip(map(label_text, v.players), map(percent, by_player), numbers(residuals), strict=True)
    players = table(["player", "share of variance", "squared residual"], list(columns))
    players += sentence("A residual is the part of a player's marginal contributions that no game explains.")
    return [
        Section("Spectrum: variance by Fourier degree", degrees, {"spectrum": fields}),
        Section("Variance and residuals by player", players, {"squared_residuals": residuals}),
    ]
