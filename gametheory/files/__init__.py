"""Games in files: JSON, NumPy archives, and tables as people save them."""

from gametheory.files.formats import read_game, write_game

__all__ = ["read_game", "write_game"]
