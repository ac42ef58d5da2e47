"""The sections of `explore` that answer yes or no: properties, and the players with a special role."""

from collections.abc import Callable, Mapping

import gametheory as gt
from gametheory.cli.report.sections import Section, coalition_label, label_text, sentence
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame
from gametheory.properties import Finding

SUPERADDITIVE_PLAYERS = 18  # this keeps the report to seconds; the library's own limit is higher


def properties(v: BaseGame, cost: bool, left_out: list[str]) -> Section:
    """Which classes the game is in. For costs, that includes the mirror images of two of them."""
    tests: dict[str, Callable[[BaseGame], Finding]] = {
        "monotone": gt.is_monotone,
        "superadditive": gt.is_superadditive,
        "convex": gt.is_convex,
        "inessential": gt.is_inessential,
    }
    if cost:
        tests |= {"subadditive": gt.is_subadditive, "concave": gt.is_concave}
    found = {}
    for name, test in tests.items():
        if name.endswith("additive") and v.n > SUPERADDITIVE_PLAYERS:
            left_out.append(
                f"{'Super' if name == 'superadditive' else 'Sub'}additivity compares 3**{v.n} pairs. "
                f"This report tests it for up to {SUPERADDITIVE_PLAYERS} players."
            )
            continue
        try:
            found[name] = test(v)
        except LimitError as error:
            left_out.append(str(error))
    shown = {name: x for name, x in found.items() if not cost or name not in ("superadditive", "convex")}
    return Section("Properties", finding_lines(shown), {"properties": finding_fields(v, found)})


def finding_lines(findings: Mapping[str, Finding]) -> list[str]:
    """Each finding's name, its yes or no, and the reason for a no."""
    lines = []
    for name, finding in findings.items():
        start = f"{name.replace('_', ' '):<15}{'yes' if finding else 'no':<5}"
        lines += _witness_lines(start, finding)
    return lines


def finding_fields(v: BaseGame, findings: Mapping[str, Finding]) -> dict[str, object]:
    """The findings for `--json`."""
    fields: dict[str, object] = {}
    for name, finding in findings.items():
        witness = None
        if finding.witness is not None:
            witness = [[p for p in v.players if p in coalition] for coalition in finding.witness]
        fields[name] = {"holds": finding.holds, "witness": witness, "reason": finding.reason}
    return fields


def _witness_lines(start: str, finding: Finding) -> list[str]:
    """A property's verdict and reason. A long inequality breaks between its two sides."""
    whole = sentence(start + finding.reason)
    if len(whole) == 1:
        return whole
    first, *rest = finding.sides or [finding.reason]
    sides = [start + first, *(" " * len(start) + side for side in rest)]
    return [line for side in sides for line in sentence(side, hanging=len(start) + 2)]


def roles(v: BaseGame, cost: bool) -> Section:
    """The null, the veto and the symmetric players. Nobody has a veto over costs."""
    null, symmetric = gt.null_players(v), gt.symmetric_players(v)
    veto = [] if cost else gt.veto_players(v)
    texts = {
        "null": map(label_text, null),
        "veto": map(label_text, veto),
        "symmetric": map(coalition_label, symmetric),
    }
    lines = []
    for name, members in texts.items():
        if not (cost and name == "veto"):
            lines += sentence(f"{name:<15}{', '.join(members) or 'none'}", hanging=15)
    fields = {"null_players": null, "veto_players": veto, "symmetric_players": symmetric}
    return Section("Players with a special role", lines, fields)
