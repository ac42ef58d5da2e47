"""Games in JSON: this package's format, shapiq's, and plain lists and mappings."""

import json
from collections.abc import Sequence
from typing import Any

from gametheory.cube.bitmasks import mask_of
from gametheory.errors import GameTheoryError
from gametheory.files.assembly import from_rows, from_vector
from gametheory.files.csv.numbers import clear_numeral
from gametheory.files.csv.reader import from_sheets
from gametheory.files.csv.sheets import Sheet
from gametheory.files.numerals import Number, all_plain, plain_number
from gametheory.files.options import Options, refuse_quota
from gametheory.files.writing import saved_label, saved_numeral, saved_values
from gametheory.games.base import BaseGame
from gametheory.games.dividend import DividendGame
from gametheory.games.interface import empty_value_of
from gametheory.games.table import Game
from gametheory.games.voting.game import VotingGame
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Label, read_players

FORMAT, VERSION = "gametheory-game", 1
_MASK_BITS = 62  # the players of a coalition that is kept in a 64-bit integer
_FLOAT_BITS = 53  # other programs read a JSON number as a float, and would round a longer integer


class _Numeral(str):
    """A JSON number, kept as it was written."""


def as_json(v: BaseGame) -> bytes:
    """A game in this package's format, with a line for each field."""
    fields = _fields_of_kind(v)
    fields = {"format": FORMAT, "version": VERSION, "players": saved_label(v.players), **fields}
    lines = ",\n".join(f' "{key}": {json.dumps(x)}' for key, x in fields.items())
    return ("{\n" + lines + "\n}\n").encode()


def _fields_of_kind(v: BaseGame) -> dict[str, Any]:
    if isinstance(v, VotingGame):
        return {"kind": "voting", "weights": list(map(_saved, v.weights)), "quota": _saved(v.quota)}
    if isinstance(v, DividendGame) and empty_value_of(v).system != "symbolic":
        dividends = [[roster_of(v).positions(s), _saved(x)] for s, x in v.dividends.items()]
        return {"kind": "dividends", "dividends": dividends}
    return {"kind": "table", "values": list(map(_saved, saved_values(v, bytes_per_row=len(", "))))}


def _saved(x: Number) -> float | int | str:
    """A float or a short integer as a JSON number, and any other number as text."""
    if isinstance(x, float):
        return x
    if x.denominator == 1 and x.numerator.bit_length() <= _FLOAT_BITS:
        return int(x)
    return saved_numeral(x)


def _without_conflicts(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, value in pairs:
            if fields[key] != value:
                raise GameTheoryError(f"{key!r:.60} is given twice, with different values.")
    return fields


def parsed(text: str) -> Any:
    """JSON data in which each number is still text, so that none has been rounded."""
    try:
        return json.loads(
            text,
            object_pairs_hook=_without_conflicts,
            parse_float=_Numeral,
            parse_int=_Numeral,
            parse_constant=_Numeral,
        )
    except (json.JSONDecodeError, RecursionError) as error:
        raise GameTheoryError(f"This is not JSON: {error}.") from None


def from_json(text: str, options: Options) -> BaseGame:
    """The game in a JSON text, in whichever of the four forms it has."""
    data = parsed(text)
    if isinstance(data, dict) and "format" in data:
        refuse_quota(options)
        return from_own(data, options.exact)
    if isinstance(data, dict) and isinstance(data.get("metadata"), dict):
        refuse_quota(options)
        return _from_shapiq(data, options.exact)
    if isinstance(data, list) and all(isinstance(x, str) for x in data):
        refuse_quota(options)
        return from_vector(_numbers(data, "the list", options.exact), options.order)
    if isinstance(data, dict) and data and all(isinstance(x, str) for x in data.values()):
        values = [clear_numeral(x) if isinstance(x, _Numeral) else x for x in data.values()]
        key = "coalition" if options.quota is None else "voter"
        columns: list[Sequence[str]] = [[key, *data], ["value", *values]]
        return from_sheets([Sheet(columns, range(len(data) + 1), "\t", has_header=True)], options)
    raise GameTheoryError(
        "This JSON is not a game: neither from write_game or shapiq, nor a list or a mapping of values."
    )


def _listed(data: Any, name: str) -> list[Any]:
    if not isinstance(data, list):
        raise GameTheoryError(f"{name} must be a list, not {data!r:.60}.")
    return data


def _numbers(data: Any, name: str, exact: bool) -> list[Number]:
    only_json_numbers = set(map(type, _listed(data, name))) == {_Numeral}
    if only_json_numbers and not exact and (plain := all_plain(data)):
        return plain
    numbers = []
    for k, entry in enumerate(_listed(data, name)):
        number = plain_number(entry.strip(), exact) if isinstance(entry, str) else None
        if number is None:
            raise GameTheoryError(f"Entry {k + 1} of {name} is {entry!r:.60}, which is not a finite number.")
        numbers.append(number)
    return numbers


def _label(data: Any, depth: int = 0) -> Label:
    if isinstance(data, list) and depth < 50:
        return tuple(_label(x, depth + 1) for x in data)
    label = plain_number(data, False) if isinstance(data, _Numeral) else data
    if not isinstance(label, str | int) or isinstance(label, bool):
        raise GameTheoryError(f"A label is text, an integer or a list of those, not {data!r:.60}.")
    return label


def _positions(entries: Sequence[Any], n: int, name: str) -> list[int]:
    texts = [x.strip() if isinstance(x, str) else "" for x in entries]
    if not all(x.isascii() and x.isdigit() and len(x) < 9 and int(x) < n for x in texts):
        raise GameTheoryError(f"{name} must list players by their positions, from 0 to {n - 1}.")
    return sorted(set(map(int, texts)))


def own_players(data: dict[str, Any]) -> tuple[Label, ...]:
    """The labels in a document of this package's format, whose version is checked first."""
    if data.get("format") != FORMAT or data.get("version") != str(VERSION):
        found = f"format {data.get('format')!r:.60}, version {data.get('version')}"
        raise GameTheoryError(f"This has {found}. This release reads {FORMAT!r}, version {VERSION}.")
    return read_players([_label(x) for x in _listed(data.get("players"), "players")]).labels


def from_own(data: dict[str, Any], exact: bool) -> BaseGame:
    """The game in a document of this package's format."""
    players, kind = own_players(data), data.get("kind")
    if kind == "table":
        return Game(_numbers(data.get("values"), "values", exact), players)
    if kind == "voting":
        quota = _numbers([data.get("quota")], "quota", True)[0]
        return VotingGame(_numbers(data.get("weights"), "weights", True), quota, players=players)
    if kind == "dividends":
        return _from_dividends(data, players, exact)
    raise GameTheoryError(f'kind must be "table", "voting" or "dividends", not {kind!r:.60}.')


def _from_dividends(data: dict[str, Any], players: tuple[Label, ...], exact: bool) -> DividendGame:
    pairs = [_listed(x, "A dividend") for x in _listed(data.get("dividends"), "dividends")]
    if any(len(pair) != 2 for pair in pairs):
        raise GameTheoryError("Each dividend is a list of positions and a number.")
    coalitions = []
    for members, _ in pairs:
        positions = _positions(_listed(members, "A coalition"), len(players), "A dividend")
        coalitions.append(tuple(players[i] for i in positions))
    if len(set(coalitions)) < len(coalitions):
        raise GameTheoryError("dividends lists a coalition twice.")
    amounts = _numbers([amount for _, amount in pairs], "dividends", exact)
    return DividendGame(dict(zip(coalitions, amounts, strict=True)), players)


def _from_shapiq(data: dict[str, Any], exact: bool) -> Game:
    """The values as stored, without subtracting shapiq's normalization value."""
    count = plain_number(str(data["metadata"].get("n_players")), False)
    rows = data.get("data")
    is_game = data.get("data_type", "game") == "game"
    if not (
        is_game and isinstance(count, int) and 0 < count <= _MASK_BITS and isinstance(rows, dict) and rows
    ):
        raise GameTheoryError(
            "This looks like a file from shapiq, but not one with a game's n_players and data."
        )
    names = data["metadata"].get("player_names")
    labels = range(count) if names is None else [_label(x) for x in _listed(names, "player_names")]
    if len(labels) != count:
        raise GameTheoryError(f"n_players is {count}, and player_names has {len(labels)}.")
    keys = list(rows)
    masks = [_shapiq_mask(key, count) for key in keys]
    values = _numbers(list(rows.values()), "data", exact)
    return from_rows(masks, values, labels, lambda k: f"Key {keys[k]!r}")


def _shapiq_mask(key: str, n: int) -> int:
    """The bitmask of a key such as "0,2" or "Empty"."""
    if key == "Empty":
        return 0
    return mask_of(_positions(key.split(","), n, repr(key[:60])))
