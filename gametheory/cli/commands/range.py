"""`gametheory range`: where a game with one symbol has each property."""

import argparse
from typing import Any

import gametheory as gt
from gametheory.cli.exits import SUCCESS
from gametheory.cli.game_arguments import content_of, is_typed, source_name, warnings_as_notes
from gametheory.cli.outputs import shown_in_the_end
from gametheory.cli.report.sections import Section, print_report, table, worths
from gametheory.errors import GameTheoryError
from gametheory.files.formats import from_bytes
from gametheory.files.options import Options
from gametheory.games.interface import table_of
from gametheory.numeric.symbols import symbols_in
from gametheory.parameters import PROPERTIES

_LISTED_PLAYERS = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "game", metavar="GAME", help='such as "a=0; b=x; a+b=1-2x"; or a text file, or - to read a pipe'
    )
    parser.add_argument("--symbol", metavar="NAME", default="x", help="(default: x)")
    parser.add_argument("--property", choices=PROPERTIES, action="append", help="(default: all)")
    parser.add_argument("--cost", action="store_true", help="the values are costs, of which less is better")
    parser.add_argument("--order", choices=["bitmask", "size"], help="the order of a bare list of values")
    parser.add_argument("--encoding", metavar="NAME", help="of a text file that is not Unicode, e.g. cp1251")


def run(arguments: argparse.Namespace) -> int:
    """Print the interval for each property."""
    v = _game(arguments)
    ends: dict[str, Any] = {}
    with shown_in_the_end(ends, lambda: _show(v, ends, arguments)):
        for name in arguments.property or PROPERTIES:
            ends[name] = _ends(gt.parameter_range(v, name, cost=arguments.cost))
    return SUCCESS


def _game(arguments: argparse.Namespace) -> gt.BaseGame:
    word, symbol = arguments.game, arguments.symbol
    if not symbol.isidentifier():
        raise GameTheoryError(f"--symbol must be a name, such as x, not {symbol!r:.60}.")
    options = Options(arguments.order, exact=True, decimal=".", symbol=symbol)
    with warnings_as_notes():
        encoding = "utf-8" if is_typed(word) else arguments.encoding
        v = from_bytes(content_of(word), source_name(word), options, encoding, None)
    if not symbols_in(table_of(v)):
        raise GameTheoryError(f"No worth depends on {symbol}. Is that the symbol's name?")
    return v


def _show(v: gt.BaseGame, ends: dict[str, Any], arguments: argparse.Namespace) -> None:
    rows = [[name, _inequality(x, arguments.symbol)] for name, x in ends.items()]
    fields = {"players": v.players, "symbol": arguments.symbol, "ranges": ends}
    lines = [*worths(v, str), ""] if v.n <= _LISTED_PLAYERS else []
    lines += table(["property", "holds for"], rows, left=(0, 1))
    print_report([Section(f"Where each property holds, for n = {v.n}", lines, fields)], arguments.json)


def _ends(interval: Any) -> dict[str, str | None] | None:
    """None for the empty set, and None for an infinite end."""
    if interval.is_empty:
        return None
    return {
        key: str(x) if x.is_finite else None for key, x in (("low", interval.inf), ("high", interval.sup))
    }


def _inequality(ends: dict[str, str | None] | None, x: str) -> str:
    if ends is None:
        return f"no {x}"
    low, high = ends["low"], ends["high"]
    if low is None:
        return f"all {x}" if high is None else f"{x} <= {high}"
    if high is None:
        return f"{x} >= {low}"
    return f"{x} = {low}" if low == high else f"{low} <= {x} <= {high}"
