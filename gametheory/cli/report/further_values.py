"""The values that `explore` adds on request."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import gametheory as gt
from gametheory.cli.derived_games import amounts, labels
from gametheory.cli.report import stability
from gametheory.cli.report.sections import Section, coalition_label, label_text, numbers, sentence, table
from gametheory.cube.comparisons import comparable, summed_dividends
from gametheory.errors import LimitError, UndefinedError, require_choice
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_of
from gametheory.numeric.limits import TABULATED_PLAYERS
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.tolerance import errors_of
from gametheory.results.frozen import roster_of
from gametheory.results.values import CoalitionValues, LabelledValues, PlayerValues, numbers_of
from gametheory.solutions.side_by_side import SideBySide

Maker = Callable[[BaseGame], Section]
Solution = Callable[[BaseGame], PlayerValues]

_LARGEST_TERMS = 20
_POWER = {
    "shapley_shubik": "Shapley-Shubik",
    "coleman_prevent": "Coleman, to prevent",
    "coleman_initiate": "Coleman, to initiate",
    "rae": "Rae",
    "deegan_packel": "Deegan-Packel",
    "holler": "Holler",
    "johnston": "Johnston",
}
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
    parser.add_argument("--beta", nargs=2, metavar=("ALPHA", "BETA"), help="add Beta Shapley")
    parser.add_argument(
        "--weights", nargs="+", metavar="W", help="add weighted Shapley, with these in player order"
    )
    grouped: dict[str, Any] = {"action": "append", "metavar": "PLAYER", "default": []}
    parser.add_argument("--union", nargs="+", help="add Owen's value; repeat it for each union", **grouped)
    parser.add_argument("--link", nargs=2, help="add Myerson's value; repeat it for each link", **grouped)


def sections(
    v: BaseGame, cost: bool, arguments: argparse.Namespace, left_out: list[str]
) -> Iterator[Section]:
    """A section for each value asked for. `left_out` explains one that is undefined or past its limit."""
    makers = _makers(min(arguments.interaction_order, v.n), cost)
    words = [word for option in arguments.also for word in option.split(",")]
    names = [word.strip().lower().replace("-", "_") for word in words]
    for name in names:
        require_choice("--also", name, makers)
    structured = _with_structure(v, arguments)
    makers |= structured
    for name in dict.fromkeys([*names, *structured]):
        try:
            yield makers[name](v)
        except (LimitError, UndefinedError) as error:
            left_out.append(f"{name}: {error}")


def _makers(order: int, cost: bool = False) -> dict[str, Maker]:
    """The values that `--also` can name."""
    values: dict[str, tuple[str, Solution]] = {
        "banzhaf": ("Banzhaf", gt.banzhaf),
        "normalized_banzhaf": ("Normalised Banzhaf", partial(gt.banzhaf, normalized=True)),
        "nucleolus": ("Nucleolus", partial(gt.nucleolus, cost=cost)),
        "prenucleolus": ("Prenucleolus", partial(gt.prenucleolus, cost=cost)),
        "per_capita_nucleolus": ("Per-capita nucleolus", partial(gt.nucleolus, cost=cost, per_capita=True)),
        "tau": ("Tau", partial(gt.tau_value, cost=cost)),
        "gately": ("Gately", partial(gt.gately_point, cost=cost)),
        "solidarity": ("Solidarity", gt.solidarity),
        "cis": ("CIS", gt.cis),
        "ensc": ("ENSC", gt.ensc),
        **{name: (title, partial(gt.power_index, name=name)) for name, title in _POWER.items()},
    }
    return {
        **{name: partial(_value, name, heading, solve) for name, (heading, solve) in values.items()},
        "minimal_winning": _minimal_winning,
        "least_core": partial(stability.least_core, cost=cost),
        "vertices": partial(stability.vertices, cost=cost),
        "marginal_vectors": stability.marginal_vectors,
        "dividends": lambda v: _terms("dividends", "Harsanyi dividends", _dividends(v)),
        "fourier": lambda v: _terms("fourier", "Fourier coefficients", gt.fourier(v)),
        "interactions": partial(_interactions, "interactions", "sii", order),
        **{index: partial(_interactions, index, index, order) for index in _INDICES},
    }


def _with_structure(v: BaseGame, arguments: argparse.Namespace) -> dict[str, Maker]:
    """The values that an option of their own asks for."""
    values: dict[str, tuple[str, Solution]] = {}
    if arguments.beta:
        alpha, beta = amounts(arguments.beta)
        values["beta_shapley"] = "Beta Shapley", lambda v: gt.beta_shapley(v, alpha, beta)
    if arguments.weights:
        weights = amounts(arguments.weights)
        values["weighted_shapley"] = "Weighted Shapley", lambda v: gt.weighted_shapley(v, weights)
    if arguments.union:
        unions = [labels(v, words) for words in arguments.union]
        alone = [[x] for x in v.players if not any(x in union for union in unions)]
        values["owen"] = "Owen", lambda v: gt.owen(v, unions + alone)
    if arguments.link:
        from networkx import Graph

        graph = Graph(labels(v, words) for words in arguments.link)
        values["myerson"] = "Myerson", lambda v: gt.myerson(v, graph)
    return {name: partial(_value, name, heading, solve) for name, (heading, solve) in values.items()}


def _value(name: str, heading: str, solve: Solution, v: BaseGame) -> Section:
    """A section with no text of its own, since the values of all such sections share one table."""
    values = solve(v)
    return Section(heading, [], {name: list(values)}, values, heading)


def solutions(sections: Sequence[Section], v: BaseGame, cost: bool) -> SideBySide:
    """The values that the sections have for the players."""
    columns = {x.column: x.result for x in sections if isinstance(x.result, PlayerValues)}
    return gt.side_by_side(columns, game=v if v.n <= TABULATED_PLAYERS else None, cost=cost)


def one_table(found: SideBySide, cost: bool) -> Section:
    """The section that shows them."""
    header, *rows = found.rows()
    lines = table(header, [[label_text(name), *cells] for name, *cells in rows])
    return Section(
        f"{'Shares of the cost' if cost else 'Solutions'} side by side", lines, {"in_core": found.in_core}
    )


def _minimal_winning(v: BaseGame) -> Section:
    found = [[p for p in v.players if p in members] for members in gt.minimal_winning_coalitions(v)]
    lines = table(["coalition"], [[coalition_label(members)] for members in found])
    return Section("Minimal winning coalitions", lines, {"minimal_winning": found})


def _interactions(name: str, index: str, order: int, v: BaseGame) -> Section:
    return _terms(name, f"{_INDICES[index]}, up to order {order}", gt.interactions(v, index, order))


def _dividends(v: BaseGame) -> CoalitionValues:
    """The dividends, with 0 for each float that is only the rounding of the worths that it comes from."""
    found = gt.dividends(v)
    amounts = numbers_of(found)
    if amounts.system != "float" or v.n > TABULATED_PLAYERS:
        return found
    errors = errors_of(summed_dividends(comparable(table_of(v))))  # they add up over the subsets
    return CoalitionValues(Numbers(amounts.data * (abs(amounts.data) > errors), "float"), roster_of(v))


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
    coalitions = [coalition_label(coalition) for coalition, _ in shown]
    rows = list(zip(coalitions, numbers(value for _, value in shown), strict=True))
    return Section(heading, table(["coalition", "value"], rows) + sentence(note), fields)
