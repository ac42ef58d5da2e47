"""Well-known games. The command line takes the name of one that needs no argument, in place of a file."""

from gametheory.gallery.classics import (
    airport,
    bankruptcy,
    distribution_shift,
    electoral_college,
    everyone_needed,
    exactly_one,
    glove,
    glove_market,
    great_apart,
    majority,
    security_council,
    ships_passing,
)
from gametheory.gallery.graphs import assignment, flow, spanning_tree
from gametheory.gallery.random_games import random_game

__all__ = [
    "airport",
    "assignment",
    "bankruptcy",
    "distribution_shift",
    "electoral_college",
    "everyone_needed",
    "exactly_one",
    "flow",
    "glove",
    "glove_market",
    "great_apart",
    "majority",
    "random_game",
    "security_council",
    "ships_passing",
    "spanning_tree",
]
