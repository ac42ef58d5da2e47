"""The values that `explore --also` adds."""

import argparse
from collections.abc import Callable
from functools import partial

import gametheory as gt
from gametheory.cli.sections import Section, label_text, number, numbers, sentence, table
from gametheory.errors import LimitError, require_choice
from gametheory.games.base import BaseGame
from gametheory.results.labels import coalition_text
from gametheory.results.values import LabelledValues

_LARGEST_TERMS = 20
_INDICES = {
    "sii": "Shapley interaction index",
    "ksii": "k-Shapley values",
    "stii": "Shapley-Taylor interaction index",
    "faith_shap": "Faithful Shapley interaction index",
    "bii": "Banzhaf interaction index",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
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


def sections(v: BaseGame, arguments: argparse.Namespace, left_out: list[str]) -> list[Section]:
    """A section for each value asked for. One past its limit is explained in `left_out`."""
    makers = _makers(min(arguments.interaction_order, v.n))
    names = [name.strip().lower().replace("-", "_") for names in arguments.also for name in names.split(",")]
    for name in names:
        require_choice("--also", name, makers)
    made = []
    for name in dict.fromkeys(names):
        try:
            made.append(makers[name](v))
        except LimitError as error:
            left_out.append(f"{name}: {error}")
    return made


def _makers(order: int) -> dict[str, Callable[[BaseGame], Section]]:
    return {
        "banzhaf": partial(_value, "banzhaf", "Banzhaf value: the mean marginal contribution"),
        "least_core": _least_core,
        "nucleolus": partial(_value, "nucleolus", "Nucleolus"),
        "prenucleolus": partial(_value, "prenucleolus", "Prenucleolus"),
        "dividends": lambda v: _terms("dividends", "Harsanyi dividends", gt.dividends(v)),
        "fourier": lambda v: _terms("fourier", "Fourier coefficients", gt.fourier(v)),
        "interactions": partial(_interactions, "interactions", "sii", order),
        **{index: partial(_interactions, index, index, order) for index in _INDICES},
    }


def _by_player(v: BaseGame, values: list[object]) -> list[str]:
    return table(["player", "value"], list(zip(map(label_text, v.players), numbers(values), strict=True)))


def _value(name: str, heading: str, v: BaseGame) -> Section:
    values = list(getattr(gt, name)(v))
    return Section(heading, _by_player(v, values), {name: values})


def _least_core(v: BaseGame) -> Section:
    found = gt.least_core(v)
    allocation = list(found.allocation)
    note = f"Epsilon is {number(found.epsilon)}: no coalition gets less than its worth minus epsilon."
    fields = {"least_core": {"epsilon": found.epsilon, "allocation": allocation}}
    return Section("A point of the least core", _by_player(v, allocation) + sentence(note), fields)


def _interactions(name: str, index: str, order: int, v: BaseGame) -> Section:
    return _terms(name, f"{_INDICES[index]}, up to order {order}", gt.interactions(v, index, order))


def _terms(name: str, heading: str, values: LabelledValues[tuple[object, ...]]) -> Section:
    terms = sorted(((key, value) for key, value in values.items() if value), key=lambda term: len(term[0]))
    shown, note = terms, "All others are 0." if len(terms) < len(values) else ""
    if len(terms) > _LARGEST_TERMS:
        shown = sorted(terms, key=lambda term: -abs(term[1]))[:_LARGEST_TERMS]
        note = f"These are the largest of {len(terms):,}; --json has them all."
    coalitions = [coalition_text(map(label_text, key)) for key, _ in shown]
    rows = list(zip(coalitions, numbers(value for _, value in shown), strict=True))
    lines = table(["coalition", "value"], rows) + sentence(note) if terms else ["All are 0."]
    return Section(heading, lines, {name: [{"coalition": key, "value": value} for key, value in terms]})
