"""What a user can say about a file."""

from dataclasses import dataclass

from gametheory.errors import GameTheoryError


@dataclass(frozen=True)
class Options:
    """The arguments of `read_game`, and the name of a symbol that worths may hold."""

    order: str | None = None
    exact: bool = False
    column: str | None = None
    decimal: str | None = None
    delimiter: str | None = None
    symbol: str | None = None
    quota: str | None = None


class NeedsOption(GameTheoryError):
    """The file has a game's shape, but more than one meaning."""


def refuse_quota(options: Options) -> None:
    """Refuse a quota for a file that is a whole game without one."""
    if options.quota is not None:
        raise GameTheoryError("A quota is for a list of seats, and this is a whole game already.")
