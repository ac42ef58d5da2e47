"""What a user can say about a file."""

from dataclasses import dataclass

from gametheory.errors import GameTheoryError


@dataclass(frozen=True)
class Options:
    """The arguments of `read_game`."""

    order: str | None = None
    exact: bool = False
    column: str | None = None
    decimal: str | None = None
    delimiter: str | None = None


class NeedsOption(GameTheoryError):
    """The file has a game's shape, but more than one meaning. No other reading of it should be tried."""
