"""Well-known games. The command line takes these names wherever it takes a file."""

from gametheory.games.table import Game

__all__ = ["everyone_needed", "exactly_one", "glove", "great_apart", "majority", "ships_passing"]


def glove() -> Game:
    """Alice and Bob each own a left glove, and Claire a right one. A pair is worth 1."""
    return Game([0, 0, 0, 0, 0, 1, 1, 1], players=["Alice", "Bob", "Claire"])


def everyone_needed() -> Game:
    """Two players earn 2 together and nothing apart."""
    return Game([0, 0, 0, 2])


def ships_passing() -> Game:
    """Two players earn 1 each and do not interact: an inessential game."""
    return Game([0, 1, 1, 2])


def great_apart() -> Game:
    """Two players earn 10 each alone, and only 2 together."""
    return Game([0, 10, 10, 2])


def exactly_one() -> Game:
    """Worth 1 when exactly one of two players joins. Shapley sees none of it."""
    return Game([0, 1, 1, 0])


def majority() -> Game:
    """Any two of three players win 1. The core is empty."""
    return Game([0, 0, 0, 1, 0, 1, 1, 1])
