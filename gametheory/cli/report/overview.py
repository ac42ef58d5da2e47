"""The section with which a report opens: a small game's worths, or a vote's seats beside its power."""

import inspect
import math

import gametheory as gt
from gametheory.cli.game_arguments import gallery_entry, source_name
from gametheory.cli.report.sections import (
    LATEX_PLAYERS,
    Section,
    label_text,
    percent,
    sentence,
    table,
    worths,
)
from gametheory.games.base import BaseGame
from gametheory.games.voting.game import VotingGame
from gametheory.results.digits import alike, number_text, written
from gametheory.results.display import printable

_LISTED_PLAYERS = 4


def overview(v: BaseGame, word: str, relation: str, cost: bool) -> Section:
    """What the game is. `relation` says how it comes from the game that `word` names, if it differs."""
    empty, grand = v(()), v(v.players)
    fields = {"players": v.players, "empty_value": empty, "grand_value": grand}
    lines = []
    if (make := gallery_entry(word)) and not relation:
        first_paragraph = (inspect.getdoc(make) or "").split("\n\n")[0]
        lines += [*sentence(first_paragraph.replace("\n", " ")), ""]
    if isinstance(v, VotingGame) and not cost and grand > empty:
        lines += _power(v)
        fields |= {"seats": list(v.weights), "quota": v.quota}
    elif v.n <= _LISTED_PLAYERS:
        lines += worths(v, name="cost" if cost else "worth")
    else:
        nobody, everyone = alike(empty, grand)
        lines.append(f"Nobody {'costs' if cost else 'is worth'} {nobody}, and everyone together {everyone}.")
    name = f"{relation} of {source_name(word)}" if relation else source_name(word)
    noun = "player" if v.n == 1 else "players"
    system = "floats" if isinstance(grand, float) else "exact numbers"
    heading = f"{printable(name)}: {v.n:,} {noun}, {system}"
    return Section(heading, lines, fields, v if v.n <= LATEX_PLAYERS else None, "cost" if cost else "worth")


def _power(v: VotingGame) -> list[str]:
    total = sum(v.weights)
    shubik, banzhaf = gt.shapley(v, exact=False), gt.banzhaf(v, normalized=True, exact=False)
    are_whole = all(x.denominator == 1 for x in v.weights)
    needed = math.ceil(v.quota) if are_whole else v.quota
    with written(decimals=True, places=None):
        rows = [
            [
                label_text(voter),
                number_text(seats),
                *map(percent, (seats / total, shubik[voter], banzhaf[voter])),
            ]
            for voter, seats in v.weights.items()
        ]
        rule = f"It takes {number_text(needed)} of the {number_text(total)} seats to win."
    return [*table(["voter", "seats", "share", "Shapley-Shubik", "Banzhaf"], rows), rule]
