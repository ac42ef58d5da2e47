"""Extended Shapley for several design choices at once.

The data and k design choices are all players of one game. Let each player arrive at a uniformly random
time in [0, 1]. Given that c of m choices have arrived before a player, that player's time has the law
Beta(c + 1, m - c + 1), and each datum has joined with that chance. So with v_C the game of the learner
that makes the choices C, and c = len(C), the Shapley values are

    datum i:   Σ_C c! (k - c)! / (k + 1)! * E[v_C(S + i) - v_C(S)],        S ~ Beta(c + 1, k - c + 1),
    choice j:  Σ_{C ∌ j} c! (k - 1 - c)! / k! * E[v_{C + j}(S) - v_C(S)],  S ~ Beta(c + 1, k - c).
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gametheory.cube.bitmasks import holds
from gametheory.cube.weightings import UNIFORM, Beta
from gametheory.errors import GameTheoryError
from gametheory.games.algebra import on_roster
from gametheory.games.base import BaseGame
from gametheory.games.interface import empty_value_of, summary_of
from gametheory.numeric.numbers import Numbers, Scalar, add_all, concatenate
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
    """The values of design choices and of data, from `design_shapley`.

    Together they sum to the score of all choices on all data, less that of none on none.
    """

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

    With one choice this is `extended_shapley`, and like it needs no table from structured games.

    Parameters
    ----------
    games : mapping
        Maps every combination of choices, from `()` for the baseline up, to the game of the learner that
        makes just those. A number is a constant game.
    choices : int or iterable of labels, optional
        Orders the choices, which are otherwise sorted.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    DesignValues
        The value of each choice and of each datum.

    Raises
    ------
    GameTheoryError
        If `games` holds no game, lacks a combination or lists one twice, or has games on different players.
    LimitError
        If a game is too large for its route: a table, or the counts of a vote or a typed game.

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.Game([0, 6])
    >>> gt.design_shapley({(): 0, ("deep",): v, ("wide",): 0, ("deep", "wide"): 2 * v}).choices
    deep  5
    wide  2
    """
    roster, cases = _cases(games, choices)
    k = len(roster)
    summaries = [summary_of(case, exact) for case in cases]

    def mean_worth(mask: int, law: Beta) -> Numbers:
        """The mean score of the learner that makes these choices, less the baseline's with no data."""
        head_start = empty_value_of(cases[mask]) - empty_value_of(cases[0])
        return summaries[mask].mean_gain(law) + head_start

    def data_term(mask: int) -> Numbers:
        c = mask.bit_count()
        return summaries[mask].mean_marginals(Beta(c + 1, k - c + 1)).scaled(UNIFORM.chance(c, k - c))

    def choice_term(j: int, mask: int) -> Numbers:
        c = mask.bit_count()
        law = Beta(c + 1, k - c)
        gain = mean_worth(mask | (1 << j), law) - mean_worth(mask, law)
        return gain.scaled(UNIFORM.chance(c, k - 1 - c))

    # The data come first, since a table's pass for their values also yields its mean gains.
    masks = range(1 << k)
    of_data = add_all(data_term(mask) for mask in masks)
    of_choices = [add_all(choice_term(j, mask) for mask in masks if not holds(mask, j)) for j in range(k)]
    values = concatenate([*of_choices, of_data])
    if not exact:
        values = values.to("float")
    return DesignValues(PlayerValues(values[:k], roster), PlayerValues(values[k:], roster_of(cases[0])))


def _cases(
    games: Mapping[Any, BaseGame | Scalar], choices: PlayersLike | None
) -> tuple[Roster, list[BaseGame]]:
    """The choices, and a game for each combination of them in bitmask order."""
    if not isinstance(games, Mapping) or not any(isinstance(x, BaseGame) for x in games.values()):
        raise GameTheoryError(
            "games must map each combination of choices to a game or a number, with at least one game."
        )
    first = next(x for x in games.values() if isinstance(x, BaseGame))  # it sets the data's order
    if choices is None:
        choices = sorted_labels({x for key in games for x in members_of(key)})
    roster = read_players(choices)
    by_mask = {roster.mask(key): game for key, game in games.items()}
    if len(by_mask) < len(games):
        raise GameTheoryError("games lists a combination of choices twice.")
    cases = []
    for mask in range(1 << len(roster)):
        name = f"The game for the choices {coalition_text(roster.members(mask))}"
        if mask not in by_mask:
            raise GameTheoryError(f"{name} is missing. Give one for every combination, and () for none.")
        cases.append(on_roster(by_mask[mask], roster_of(first), name))
    return roster, cases
