"""The sections of `explore` on the core, and on one allocation."""

from collections.abc import Iterable, Sequence
from itertools import permutations

import gametheory as gt
from gametheory.cli.report.findings import finding_fields, finding_lines
from gametheory.cli.report.sections import (
    LATEX_PLAYERS,
    Section,
    by_player,
    coalition_label,
    label_text,
    numbers,
    sentence,
    table,
)
from gametheory.cube.bitmasks import by_size
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame
from gametheory.numeric.numbers import Scalar
from gametheory.results.digits import cell_text
from gametheory.results.frozen import roster_of
from gametheory.solutions.balancedness import VERTEX_PLAYERS

_LISTED_PLAYERS = 4  # for more, a core's vertices are listed on request
_EXCESS_PLAYERS = 16


def core(v: BaseGame, cost: bool) -> Section:
    """Whether the core is empty, with a witness; or else its vertices, or for many players a point."""
    found = gt.core(v, cost=cost)
    fields: dict[str, object] = {"is_empty": found.is_empty, "point": None, "witness": None}
    if found.witness is not None:
        weights = [([p for p in v.players if p in members], x) for members, x in found.witness.items()]
        fields["witness"] = [{"coalition": members, "weight": x} for members, x in weights]
        rows = [[coalition_label(members), cell_text(x)] for members, x in weights]
        lines = table(["coalition", "weight"], rows) if v.n <= _EXCESS_PLAYERS else [_in_brief(v, rows)]
        lines += sentence(f"Each player's weights add up to 1. {found.reason}")
        return Section("The core is empty", lines, {"core": fields}, found)
    assert found.point is not None
    fields["point"] = list(found.point)
    if v.n > _LISTED_PLAYERS:
        lines = [
            *by_player(v.players, found.point, "cost" if cost else "value"),
            "This point of it is the nucleolus.",
        ]
        return Section("The core is not empty", lines, {"core": fields})
    fields["vertices"] = [list(vertex) for vertex in found.vertices]
    return Section("The core is not empty", _vertex_table(v, found.vertices), {"core": fields}, found)


def _in_brief(v: BaseGame, rows: list[list[str]]) -> str:
    return f"The witness has {len(rows):,} coalitions of the {v.n:,} players; --json lists them."


def _vertex_table(v: BaseGame, vertices: Iterable[Iterable[Scalar]]) -> list[str]:
    rows = [[str(k), *numbers(vertex)] for k, vertex in enumerate(vertices, 1)]
    return table(["vertex", *map(label_text, v.players)], rows)


def vertices(v: BaseGame, cost: bool) -> Section:
    """The core's vertices."""
    found = gt.core(v, cost=cost)
    lines = ["There are none."] if found.is_empty else _vertex_table(v, found.vertices)
    fields = {"vertices": [list(vertex) for vertex in found.vertices]}
    is_news = v.n > _LISTED_PLAYERS and not found.is_empty  # else the core's own section has the table
    return Section("Vertices of the core", lines, fields, found if is_news else None)


def least_core(v: BaseGame, cost: bool) -> Section:
    """A point of the least core, and its epsilon."""
    found = gt.least_core(v, cost=cost)
    allocation = list(found.allocation)
    bound = "pays more than its cost plus" if cost else "gets less than its worth minus"
    note = f"Epsilon is {cell_text(found.epsilon)}: no coalition {bound} epsilon."
    fields = {"least_core": {"epsilon": found.epsilon, "allocation": allocation}}
    lines = by_player(v.players, allocation, "cost" if cost else "value") + sentence(note)
    return Section("A point of the least core", lines, fields, found.allocation, "Least core")


def marginal_vectors(v: BaseGame) -> Section:
    """What each player adds, for every order of arrival."""
    if v.n > VERTEX_PLAYERS:
        raise LimitError(f"There are {v.n}! orders. They are listed for up to {VERTEX_PLAYERS} players.")
    vectors = {order: list(gt.marginal_vector(v, order)) for order in permutations(v.players)}
    rows = [[", ".join(map(label_text, order)), *numbers(x)] for order, x in vectors.items()]
    fields = {"marginal_vectors": [{"order": order, "vector": x} for order, x in vectors.items()]}
    return Section("Marginal vectors", table(["order", *map(label_text, v.players)], rows), fields)


def allocation(v: BaseGame, payoffs: Sequence[Scalar], cost: bool) -> Section:
    """Whether an allocation is in the core and the kernel, and the coalitions by falling excess."""
    findings = {
        "in_core": gt.in_core(v, payoffs, cost=cost),
        "in_kernel": gt.in_kernel(v, payoffs, cost=cost),
        "in_prekernel": gt.in_prekernel(v, payoffs, cost=cost),
    }
    lines, fields, excesses = finding_lines(findings), finding_fields(v, findings), None
    if v.n <= _EXCESS_PLAYERS:
        excesses = gt.excesses(v, payoffs, cost=cost)
        listed = list(excesses)
        masks = sorted(by_size(v.n)[1:].tolist(), key=lambda mask: -listed[mask])
        pairs = [(roster_of(v).members(mask), listed[mask]) for mask in masks]
        fields["excesses"] = [{"coalition": members, "excess": x} for members, x in pairs]
        texts = [coalition_label(members) for members, _ in pairs]
        rows = list(zip(texts, numbers(x for _, x in pairs), strict=True))
        lines += ["", *table(["coalition", "excess"], rows)]
    else:
        lines.append(f"The excesses are listed for up to {_EXCESS_PLAYERS} players.")
    return Section(
        "Excesses of the allocation",
        lines,
        {"allocation": fields},
        excesses if v.n <= LATEX_PLAYERS else None,
        "excess",
    )
