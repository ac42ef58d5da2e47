"""Extended Shapley for several design choices at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

from gametheory.cube.weightings import UNIFORM, Beta
from gametheory.errors import GameTheoryError
from gametheory.games.algebra import as_game
from gametheory.games.base import BaseGame
from gametheory.games.interface import empty_value_of, summary_of
from gametheory.numeric.numbers import Numbers, Scalar, concatenate
from gametheory.results.frozen import roster_of
from gametheory.results.labels import (
    PlayersLike,
    Roster,
    coalition_text,
    members_of,
    read_players,
    sorted_labels,
)
from gametheory.results.values import PlayerValues, html_columns


@dataclass(frozen=True)
class DesignValues:
    """Together they sum to the score of all choices on all data, less that of none on none."""

    choices: PlayerValues
    """Each design choice's value."""
    data: PlayerValues
    """Each datum's value."""

    def __repr__(self) -> str:
        return f"choices:\n{self.choices!r}\ndata:\n{self.data!r}"

    def _repr_html_(self) -> str:
        return html_columns({"value": self.choices}, "Choices") + html_columns({"value": self.data}, "Data")

    def to_pandas(self) -> Any:
        """A pandas Series, indexed by "choice" or "datum" and then by label."""
        parts = {"choice": self.choices.to_pandas(), "datum": self.data.to_pandas()}
        from pandas import concat

        return concat(parts)


def design_shapley(
    games: Mapping[Any, BaseGame | Scalar], /, *, choices: PlayersLike | None = None, exact: bool = True
) -> DesignValues:
    """The Shapley value of the game in which the data and several design choices are all players.

    `games` maps every combination of choices, from `()` for the baseline up, to the game of the learner
    that makes just those. A number is a constant game. `choices` orders the choices, which are otherwise
    sorted. With one choice this is `extended_shapley`, and like it needs no table from structured games.

    >>> from gametheory import Game
    >>> v = Game([0, 6])
    >>> design_shapley({(): 0, ("deep",): v, ("wide",): 0, ("deep", "wide"): 2 * v}).choices
    deep  5
    wide  2
    """
    roster, cases = _cases(games, choices)
    k, summaries = len(roster), [summary_of(case, exact) for case in cases]

    def mean_worth(mask: int, weighting: Beta) -> Numbers:
        return summaries[mask].mean_gain(weighting) + (empty_value_of(cases[mask]) - empty_value_of(cases[0]))

    # Given which choices have joined, the chance that a datum has joined too follows a Beta law.
    shares = (
        summary.mean_marginals(Beta(c + 1, k - c + 1)).scaled(UNIFORM.chance(c, k - c))
        for summary, c in zip(summaries, map(int.bit_count, range(1 << k)), strict=True)
    )
    data = reduce(Numbers.__add__, shares)  # first, since a table's pass for these also yields its mean gains

    def of_choice(bit: int) -> Numbers:
        laws = (
            (mask, c, Beta(c + 1, k - c))
            for mask in range(1 << k)
            if not mask & bit
            for c in [mask.bit_count()]
        )
        gains = (
            (mean_worth(m | bit, law) - mean_worth(m, law)).scaled(UNIFORM.chance(c, k - 1 - c))
            for m, c, law in laws
        )
        return reduce(Numbers.__add__, gains)

    values = concatenate([*(of_choice(1 << j) for j in range(k)), data])
    values = values if exact else values.to("float")
    return DesignValues(PlayerValues(values[:k], roster), PlayerValues(values[k:], roster_of(cases[0])))


def _cases(
    games: Mapping[Any, BaseGame | Scalar], choices: PlayersLike | None
) -> tuple[Roster, list[BaseGame]]:
    """The choices, and a game for each combination of them in bitmask order."""
    first = (
        next((x for x in games.values() if isinstance(x, BaseGame)), None)
        if isinstance(games, Mapping)
        else None
    )
    if first is None:
        raise GameTheoryError(
            "games must map each combination of choices to a game or a number, with at least one game."
        )
    roster = read_players(
        sorted_labels({x for key in games for x in members_of(key)}) if choices is None else choices
    )
    by_mask = {roster.mask(key): game for key, game in games.items()}
    if len(by_mask) < len(games):
        raise GameTheoryError("games lists a combination of choices twice.")
    cases = []
    for mask in range(1 << len(roster)):
        name = f"The game for the choices {coalition_text(roster.members(mask))}"
        if mask not in by_mask:
            raise GameTheoryError(f"{name} is missing. Give one for every combination, and () for none.")
        cases.append(as_game(by_mask[mask], roster_of(first), name))
    return roster, cases
