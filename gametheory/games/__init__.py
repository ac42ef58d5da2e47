"""The kinds of cooperative games: tables, functions, sparse dividends, weighted votes and typed games."""

from gametheory.games import operations
from gametheory.games.base import BaseGame

BaseGame._operations = operations  # so `base` imports none of its subclasses
