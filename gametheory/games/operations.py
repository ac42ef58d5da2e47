"""What stands behind the operators of a game. Sums, tables and compound votes are games themselves."""

from gametheory.games.algebra import added, multiplied
from gametheory.games.equality import are_equal, signature
from gametheory.games.table import game_from
from gametheory.games.voting.compound import combined

__all__ = ["added", "are_equal", "combined", "game_from", "multiplied", "signature"]
