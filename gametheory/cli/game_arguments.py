"""Arguments that name a game: a file, or an entry of the gallery."""

import argparse
import inspect
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import get_origin

import gametheory
from gametheory import gallery
from gametheory.errors import GameTheoryError, suggestion
from gametheory.games.base import BaseGame
from gametheory.results.display import printable


def add_file_options(parser: argparse.ArgumentParser) -> None:
    """The options of `read_game`."""
    group = parser.add_argument_group("reading files")
    group.add_argument("--order", choices=["bitmask", "size"], help="the order of a bare list of values")
    group.add_argument("--exact", action="store_true", help="read decimals exactly: 0.1 as 1/10")
    group.add_argument("--column", metavar="NAME", help="the column of values, if several could be")
    group.add_argument(
        "--decimal", choices=[".", ","], metavar="MARK", help="'.' or ',', if 1,234 is unclear"
    )
    group.add_argument("--delimiter", metavar="MARK", help="what parts the cells, such as ';' or tab")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of an .xlsx workbook, if it has several")
    group.add_argument("--encoding", metavar="NAME", help="of a text file that is not Unicode, e.g. cp1251")


def gallery_games() -> dict[str, Callable[[], BaseGame]]:
    """The gallery's entries that make one game without arguments."""
    entries = {name: getattr(gallery, name) for name in gallery.__all__}
    return {name: make for name, make in entries.items() if _makes_one_game(make)}


def _makes_one_game(make: Callable[..., object]) -> bool:
    signature = inspect.signature(make, eval_str=True)
    needs_arguments = any(p.default is p.empty for p in signature.parameters.values())
    makes_several = get_origin(signature.return_annotation) is tuple
    return not needs_arguments and not makes_several


def gallery_entry(name: str) -> Callable[[], BaseGame] | None:
    """The gallery's game of this name, unless a file has the name too."""
    return None if os.path.isfile(name) else gallery_games().get(name.replace("-", "_"))


def load_game(name: str, arguments: argparse.Namespace) -> BaseGame:
    """The game that a word on the command line stands for."""
    if make := gallery_entry(name):
        return make()
    if name.replace("-", "_").isidentifier() and not os.path.exists(name):
        names = gallery_games()
        raise GameTheoryError(
            f"{name} is neither a file nor a game in the gallery.{suggestion(name, names)} "
            f"The gallery has {', '.join(names)}."
        )
    keys = ("order", "exact", "column", "decimal", "delimiter", "sheet", "encoding")
    options = {key: getattr(arguments, key) for key in keys}
    with warnings_as_notes():
        return gametheory.read_game(name, **options)


@contextmanager
def warnings_as_notes(reworded: Callable[[str], str] = str) -> Iterator[None]:
    """Print each distinct warning of the block once, without Python's file names and line numbers."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", UserWarning)
        yield
    for note in dict.fromkeys(" ".join(str(x.message).splitlines()) for x in notes):
        print(f"gametheory: note: {printable(reworded(note))}", file=sys.stderr)
