"""`gametheory find`: the smallest game with given properties."""

import argparse
from functools import partial

import gametheory as gt
from gametheory.cli.claim_arguments import add_define, add_let, add_time_limit, definitions, sorts
from gametheory.cli.exits import FAILURE, SUCCESS, UNKNOWN
from gametheory.cli.outputs import Output, if_interrupted
from gametheory.cli.report.sections import Section, print_report, sentence, worths
from gametheory.files.formats import game_suffix
from gametheory.games.interface import table_of
from gametheory.prover.questions.finding.search import FoundGame


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "conditions", metavar="CONDITION", nargs="*", help='such as "v({}) == 0" "superadditive(v)"'
    )
    parser.add_argument("--core", choices=["empty", "nonempty"], help="a further condition")
    parser.add_argument("--max-players", metavar="N", type=int, default=5, help="(default: 5)")
    parser.add_argument("--save", metavar="FILE", type=Output, help="save the game, as .csv, .json or .npz")
    add_define(parser)
    add_let(parser)
    add_time_limit(parser, 30.0)


def run(arguments: argparse.Namespace) -> int:
    """Print the game, and what was ruled out. Without a game, the exit code is 1, or 3 if a size is open."""
    if arguments.save:
        game_suffix(arguments.save, "--save")
    show = partial(_show, as_json=arguments.json)
    with if_interrupted(show):
        found = gt.find_game(
            arguments.conditions,
            core=arguments.core,
            define=definitions(arguments.define),
            let=sorts(arguments.let),
            max_players=arguments.max_players,
            time_limit=arguments.time_limit,
        )
    show(found)
    if found.game is None:
        return UNKNOWN if found.undecided else FAILURE
    if arguments.save:
        gt.write_game(found.game, arguments.save)
    return SUCCESS


def _show(found: FoundGame, as_json: bool) -> None:
    v, lines = found.game, []
    others = {name: _plain(x) for name, x in found.others.items()}
    if v is not None:
        lines += worths(v)
        lines += [line for name, x in others.items() for line in sentence(f"{name} = {x}")]
    lines += [line for remark in found.remarks() for line in sentence(remark)]
    fields = {
        "n": None if v is None else v.n,
        "values": None if v is None else list(table_of(v).array()),
        "others": others,
        **{key: getattr(found, key) for key in ("ruled_out", "by_kernel", "undecided")},
    }
    heading = "No game was found" if v is None else f"A game for n = {v.n}"
    print_report([Section(heading, lines, fields)], as_json)


def _plain(value: object) -> str:
    """A player, a coalition, a number, a payoff vector or a game, on one line."""
    if isinstance(value, gt.Game):
        value = list(table_of(value).array())
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(map(str, sorted(value))) + "}"
    if isinstance(value, list | tuple | gt.PlayerValues):
        return "[" + ", ".join(map(str, value)) + "]"
    return str(value)
