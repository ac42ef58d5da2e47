"""Arguments that name a game: a file, an entry of the gallery, the game itself, or - for a pipe."""

import argparse
import inspect
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import get_origin

from gametheory import gallery
from gametheory.errors import GameTheoryError, LimitError, for_commands, suggestion
from gametheory.files.formats import from_bytes, read_options
from gametheory.files.writing import MOST_BYTES
from gametheory.games.base import BaseGame
from gametheory.results.digits import written
from gametheory.results.display import printable
from gametheory.storage import read_bytes

TYPED = 'the game itself, as "a=1; b=2; a+b=6", 0,1,2,6 or the vote "[4; a=3, b=2, c=1]"; or - to read a pipe'
_LIKE_A_GAME = re.compile(r"=|\d.*[,;]|[,;].*\d|^[-\d./]+( +\S+){2,}$|^[-\d./]+ +[-\d./]+$|^\[.*:", re.DOTALL)
_MOST_PLACES = 100
_LIKE_A_FILE = re.compile(r"\.[a-z]{2,}\d?$", re.IGNORECASE)


def add_file_options(parser: argparse.ArgumentParser) -> None:
    """The options of `read_game`."""
    group = parser.add_argument_group("reading files")
    group.add_argument("--order", choices=["bitmask", "size"], help="the order of a bare list of values")
    group.add_argument("--quota", help="read a list of seats, of which so many win, or a share such as 2/3")
    group.add_argument("--exact", action="store_true", help="read decimals exactly: 0.1 as 1/10")
    group.add_argument("--column", metavar="NAME", help="the column of values, if several could be")
    group.add_argument(
        "--decimal", choices=[".", ","], metavar="MARK", help="'.' or ',', if 1,234 is unclear"
    )
    group.add_argument("--delimiter", metavar="MARK", help="what parts the cells, such as ';' or tab")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of an .xlsx workbook, if it has several")
    group.add_argument("--encoding", metavar="NAME", help="of a text file that is not Unicode, e.g. cp1251")


def add_digits(parser: argparse.ArgumentParser) -> None:
    """The option that `number_style` reads."""
    parser.add_argument("--digits", metavar="K", type=int, help="round to K decimal places; not in --json")


def number_style(arguments: argparse.Namespace, typed: Sequence[str] = ()) -> AbstractContextManager[None]:
    """Answer in decimals if decimals were read exactly: with --exact, or among some typed numbers."""
    if arguments.digits is not None and not 0 <= arguments.digits <= _MOST_PLACES:
        raise GameTheoryError(f"--digits must lie between 0 and {_MOST_PLACES}, not {arguments.digits}.")
    return written(decimals=arguments.exact or any("." in word for word in typed), places=arguments.digits)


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
    if name != "-" and name.replace("-", "_").isidentifier() and not os.path.exists(name):
        names = gallery_games()
        raise GameTheoryError(
            f"{name} is neither a file nor a game in the gallery.{suggestion(name, names)} "
            f"The gallery has {', '.join(names)}."
        )
    options = read_options(
        arguments.order,
        arguments.exact,
        arguments.column,
        arguments.decimal,
        arguments.delimiter,
        arguments.quota,
    )
    encoding = "utf-8" if is_typed(name) else arguments.encoding
    with warnings_as_notes():
        return from_bytes(content_of(name), source_name(name), options, encoding, arguments.sheet)


def is_typed(word: str) -> bool:
    """Whether a word is a game, and not the name of a file."""
    if word == "-" or os.path.exists(word) or _LIKE_A_FILE.search(word):
        return False
    return bool(_LIKE_A_GAME.search(word))


def source_name(word: str) -> str:
    """What to call a game in a heading or a message."""
    if word == "-" and not os.path.isfile(word):
        return "the piped game"
    return "the typed game" if is_typed(word) else word


def content_of(word: str) -> bytes:
    """The bytes of the file, the pipe or the typed game that a word stands for."""
    if is_typed(word):
        return word.encode(errors="surrogateescape")
    if word != "-" or os.path.isfile(word):
        return read_bytes(word, MOST_BYTES)
    if sys.stdin is None:
        raise GameTheoryError("- stands for a pipe, and there is none.")
    content = bytearray()
    while piece := sys.stdin.buffer.read(1 << 20):
        content += piece
        if len(content) > MOST_BYTES:
            raise LimitError(f"The piped game is larger than the limit of {MOST_BYTES:,} bytes.")
    return bytes(content)


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    """Print each distinct warning of the block once, without Python's file names and line numbers."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", UserWarning)
        warnings.filterwarnings("ignore", module="openpyxl")  # of styles and charts, which are not needed
        yield
    texts = (for_commands(x.message) if isinstance(x.message, Warning) else x.message for x in notes)
    for note in dict.fromkeys(" ".join(text.splitlines()) for text in texts):
        print(f"gametheory: note: {printable(note)}", file=sys.stderr)
