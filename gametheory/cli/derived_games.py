"""The options with which `explore` reports on a game made from the one that it was given."""

import argparse
from collections.abc import Sequence
from typing import Any, NamedTuple

import gametheory as gt
from gametheory.errors import GameTheoryError
from gametheory.files.numerals import plain_number
from gametheory.games.base import BaseGame
from gametheory.games.interface import reads_as_costs
from gametheory.results.labels import Label, Roster
from gametheory.transforms import NORMALISATIONS


class Subject(NamedTuple):
    """What the report is on."""

    game: BaseGame
    name: str  # how it comes from the given game, or ""
    cost: bool
    payoffs: list[Any] | None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    parser.add_argument(
        "--allocation",
        nargs="+",
        metavar="X",
        help="test these payoffs, in player order; with a negative one, write --allocation=-1/2,3",
    )
    group = parser.add_argument_group("report on another game").add_mutually_exclusive_group()
    group.add_argument(
        "--transform",
        choices=["dual", "savings", *NORMALISATIONS],
        help="a normalisation; or the dual or the savings, which turn costs into gains",
    )
    group.add_argument("--subgame", nargs="+", metavar="PLAYER", help="that of these players alone")
    group.add_argument(
        "--reduce", nargs="+", metavar="PLAYER", help="theirs, once the others have their --allocation"
    )


def labels(v: BaseGame, words: Sequence[str]) -> list[Label]:
    """The players whose labels print as these words."""
    players = Roster(map(str, v.players))
    return [v.players[players.position(word)] for word in words]


def amounts(words: Sequence[str]) -> list[Any]:
    """Exact numbers. Any other word stays as it is, for the library's own check to refuse by name."""
    read = [plain_number(word, True) for word in words]
    return [word if amount is None else amount for word, amount in zip(words, read, strict=True)]


def subject(v: BaseGame, arguments: argparse.Namespace) -> Subject:
    """The game that the options ask for, with the allocation to test in it."""
    cost, payoffs = reads_as_costs(v, arguments.cost), None
    if arguments.allocation:
        payoffs = amounts([part for word in arguments.allocation for part in word.split(",") if part])
    if arguments.reduce:
        if payoffs is None:
            raise GameTheoryError("--reduce needs the --allocation that pays the other players.")
        reduced = gt.reduced_game(v, payoffs, labels(v, arguments.reduce), cost=cost)
        kept = [x for player, x in zip(v.players, payoffs, strict=True) if player in reduced.players]
        return Subject(reduced, "a reduced game", cost, kept)
    if arguments.subgame:
        return Subject(gt.subgame(v, labels(v, arguments.subgame)), "a subgame", cost, payoffs)
    if arguments.transform == "dual":
        return Subject(gt.dual(v), "the dual", False, payoffs)
    if arguments.transform == "savings":
        return Subject(gt.savings_game(v), "the savings", False, payoffs)
    if arguments.transform:
        name = f"the {arguments.transform.replace('_', '-')} normalisation"
        return Subject(gt.normalize(v, arguments.transform), name, cost, payoffs)
    return Subject(v, "", cost, payoffs)
