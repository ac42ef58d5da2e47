"""The values that `explore` adds on request."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import gametheory as gt
from gametheory.cli.sections import Section, label_text, number, numbers, sentence, table
from gametheory.errors import LimitError, require_choice
from gametheory.files.numerals import plain_number
from gametheory.games.base import BaseGame
from gametheory.results.labels import Label, Roster, coalition_text
from gametheory.results.values import LabelledValues

Maker = Callable[[BaseGame], Section]

_LARGEST_TERMS = 20
_INDICES = {
    "sii": "Shapley interaction index",
    "ksii": "k-Shapley values",
    "stii": "Shapley-Taylor interaction index",
    "faith_shap": "Faithful Shapley interaction index",
    "bii": "Banzhaf interaction index",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the options that ask for further values."""
    parser.add_argument(
        "--also",
        metavar="NAME",
        action="append",
        default=[],
        help=f"add a further value; repeat it, or join names with commas: {', '.join(_makers(2))}",
    )
    parser.add_argument(
        "--interaction-order", metavar="K", type=int, default=2, help="the largest interactions (default: 2)"
    )
    parser.add_argument(
        "--cost", action="store_true", help="for the core and the nucleolus, the values are costs"
    )
    parser.add_argument("--beta", nargs=2, metavar=("ALPHA", "BETA"), help="add Beta Shapley")
    parser.add_argument(
        "--weights", nargs="+", metavar="W", help="add weighted Shapley, with these in player order"
    )
    grouped: dict[str, Any] = {"action": "append", "metavar": "PLAYER", "default": []}
    parser.add_argument("--union", nargs="+", help="add Owen's value; repeat it for each union", **grouped)
    parser.add_argument("--link", nargs=2, help="add Myerson's value; repeat it for each link", **grouped)


def _with_structure(v: BaseGame, arguments: argparse.Namespace) -> dict[str, Maker]:
    """The values that an option of their own asks for."""
    players = Roster(map(str, v.players))

    def labels(words: list[str]) -> list[Label]:
        return [v.players[players.position(word)] for word in words]

    makers: dict[str, Maker] = {}
    if arguments.beta:
        alpha, beta = map(_amount, arguments.beta)
        makers["beta_shapley"] = partial(_value, "beta_shapley", "Beta Shapley value", [alpha, beta])
    if arguments.weights:
        weights = list(map(_amount, arguments.weights))
        makers["weighted_shapley"] = partial(_value, "weighted_shapley", "Weighted Shapley value", [weights])
    if arguments.union:
        unions = list(map(labels, arguments.union))
        alone = [[x] for x in v.players if not any(x in union for union in unions)]
        makers["owen"] = partial(_value, "owen", "Owen value", [unions + alone])
    if arguments.link:
        from networkx import Graph

        makers["myerson"] = partial(_value, "myerson", "Myerson value", [Graph(map(labels, arguments.link))])
    return makers


def _amount(word: str) -> object:
    """An exact number; or else the word itself, which the value's own check will refuse by name."""
    amount = plain_number(word, True)
    return word if amount is None else amount


def sections(v: BaseGame, arguments: argparse.Namespace, left_out: list[str]) -> list[Section]:
    """A section for each value asked for. One past its limit is explained in `left_out`."""
    makers = _makers(min(arguments.interaction_order, v.n), arguments.cost)
    words = [word for option in arguments.also for word in option.split(",")]
    names = [word.strip().lower().replace("-", "_") for word in words]
    for name in names:
        require_choice("--also", name, makers)
    made, structured = [], _with_structure(v, arguments)
    makers |= structured
    for name in dict.fromkeys([*names, *structured]):
        try:
            made.append(makers[name](v))
        except LimitError as error:
            left_out.append(f"{name}: {error}")
    return made


def _makers(order: int, cost: bool = False) -> dict[str, Maker]:
    """The values that `--also` can name."""
    return {
        "banzhaf": partial(_value, "banzhaf", "Banzhaf value: the mean marginal contribution", []),
        "least_core": partial(_least_core, cost),
        "nucleolus": partial(_value, "nucleolus", "Nucleolus", [], cost=cost),
        "prenucleolus": partial(_value, "prenucleolus", "Prenucleolus", [], cost=cost),
        "dividends": lambda v: _terms("dividends", "Harsanyi dividends", gt.dividends(v)),
        "fourier": lambda v: _terms("fourier", "Fourier coefficients", gt.fourier(v)),
        "interactions": partial(_interactions, "interactions", "sii", order),
        **{index: partial(_interactions, index, index, order) for index in _INDICES},
    }


def _by_player(v: BaseGame, values: list[object]) -> list[str]:
    return table(["player", "value"], list(zip(map(label_text, v.players), numbers(values), strict=True)))


def _value(name: str, heading: str, more: Sequence[object], v: BaseGame, **options: bool) -> Section:
    """The section for `gt.<name>(v, *more, **options)`, which gives a value for each player."""
    values = list(getattr(gt, name)(v, *more, **options))
    return Section(heading, _by_player(v, values), {name: values})


def _least_core(cost: bool, v: BaseGame) -> Section:
    found = gt.least_core(v, cost=cost)
    allocation = list(found.allocation)
    bound = "pays more than its cost plus" if cost else "gets less than its worth minus"
    note = f"Epsilon is {number(found.epsilon)}: no coalition {bound} epsilon."
    fields = {"least_core": {"epsilon": found.epsilon, "allocation": allocation}}
    return Section("A point of the least core", _by_player(v, allocation) + sentence(note), fields)


def _interactions(name: str, index: str, order: int, v: BaseGame) -> Section:
    return _terms(name, f"{_INDICES[index]}, up to order {order}", gt.interactions(v, index, order))


def _terms(name: str, heading: str, values: LabelledValues[tuple[object, ...]]) -> Section:
    """The section for numbers by coalition: those that are not 0, from the smallest coalitions up."""
    terms = [(coalition, value) for coalition, value in values.items() if value]
    terms.sort(key=lambda term: len(term[0]))
    fields = {name: [{"coalition": coalition, "value": value} for coalition, value in terms]}
    if not terms:
        return Section(heading, ["All are 0."], fields)
    shown, note = terms, ""
    if len(terms) > _LARGEST_TERMS:
        shown = sorted(terms, key=lambda term: -abs(term[1]))[:_LARGEST_TERMS]
        note = f"These are the largest of {len(terms):,}; --json has them all."
    elif len(terms) < len(values):
        note = "All others are 0."
    coalitions = [coalition_text(map(label_text, coalition)) for coalition, _ in shown]
    rows = list(zip(coalitions, numbers(value for _, value in shown), strict=True))
    return Section(heading, table(["coalition", "value"], rows) + sentence(note), fields)
