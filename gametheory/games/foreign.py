"""Games of other libraries."""

from typing import Any

from gametheory.errors import GameTheoryError, described
from gametheory.games.base import BaseGame
from gametheory.games.function import FunctionGame
from gametheory.games.interface import is_shapiq_game


def as_game(game: Any, /) -> BaseGame:
    """A game of the shapiq library as one of ours. One of ours is returned as it is.

    The worth is what calling the game gives, so a game that shapiq normalizes has v({}) = 0.
    Nothing is evaluated until a value is needed.

    Parameters
    ----------
    game : shapiq.Game or BaseGame
        The game. If it names its players, those names are their labels.

    Returns
    -------
    BaseGame
        The same game.

    Raises
    ------
    GameTheoryError
        If `game` is neither.

    Examples
    --------
    >>> import gametheory as gt
    >>> import shapiq
    >>> class Squares(shapiq.Game):
    ...     def value_function(self, coalitions):
    ...         return coalitions.sum(axis=1) ** 2.0
    >>> gt.shapley(gt.as_game(Squares(2, normalize=False, player_names=["a", "b"])))
    a  2
    b  2
    """
    if isinstance(game, BaseGame):
        return game
    if not is_shapiq_game(game):
        raise GameTheoryError(
            f"as_game takes a shapiq Game, not {described(game)}. "
            "Wrap a table in Game(values), or a function in FunctionGame(f, players)."
        )
    places = game.player_name_lookup
    return FunctionGame(game, sorted(places, key=places.get) if places else game.n_players, batched=True)
