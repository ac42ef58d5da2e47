"""A run's state on disk, as versioned JSON that only a run on the same games will take up again."""

import hashlib
import json
import os
import sys
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, outside_package
from gametheory.estimators import ingredients
from gametheory.estimators.fingerprints import Fingerprint, label_text
from gametheory.estimators.meters import Anchored, Probe, probed_rows
from gametheory.estimators.moments import Moments
from gametheory.estimators.options import Options
from gametheory.estimators.state import State
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_of
from gametheory.games.table import Game
from gametheory.storage import read_bytes, write_atomically

FORMAT, VERSION = "gametheory-checkpoint", 4
_MOST_BYTES = 1 << 30
_PAUSE_SECONDS = 0.25
_PAUSE_FACTOR = 20  # writing takes at most a twentieth of a run's time
_ROUNDING = 1e-9  # another machine may add a model's numbers in another order
_CALLS_WITHOUT_BUDGET = 1 << 14

Hashes = dict[str, str | None]  # of a game's ingredients, with None for those that the game itself changes


@contextmanager
def open_checkpoint(games: Sequence[BaseGame], options: Options) -> Iterator["Checkpoint"]:
    """The run's checkpoint, which no other run can open while the block lasts."""
    path = options.checkpoint
    if path is None:
        yield Checkpoint(games, options, None)
        return
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise GameTheoryError(f"checkpoint must be the name of a file, not {path!r:.60}.")
    file = Path(os.path.realpath(path))  # the game may change the working folder
    if not file.parent.is_dir():
        raise GameTheoryError(f"Cannot write the checkpoint {path}: there is no such folder.")
    with _lock(file):
        yield Checkpoint(games, options, file)


def _lock(file: Path) -> AbstractContextManager[Any]:
    """Take the lock on a hidden file beside this one. The system frees it if the process is killed."""
    from filelock import FileLock, Timeout

    try:
        return FileLock(file.parent / f".{file.name}.lock").acquire(blocking=False)
    except Timeout:
        raise GameTheoryError(
            f"The checkpoint {file} is in use by another run. Wait for that to end, or give another path."
        ) from None
    except OSError as error:
        raise GameTheoryError(f"Cannot write the checkpoint {file}: {error.strerror or error}.") from None


class Checkpoint:
    """The file of one run. Without a path it does nothing."""

    def __init__(self, games: Sequence[BaseGame], options: Options, path: Path | None) -> None:
        self._games, self._options, self._path = games, options, path
        self._hashes: list[Hashes] = [{} for _ in games]
        self._due, self._is_failing = 0.0, False
        self._stored = None if self._path is None else self._read(self._path)

    @property
    def first_budget(self) -> int | None:
        """The budget with which the run began. What was chosen to suit it stays as it is."""
        return self._stored["first_budget"] if self._stored else self._options.budget

    def _refusal(self, reason: str) -> GameTheoryError:
        return GameTheoryError(
            f"The checkpoint {self._path} {reason}. It is left as it is: to start afresh, give another path."
        )

    def _read(self, path: Path) -> dict[str, Any] | None:
        content = read_bytes(path, _MOST_BYTES) if os.path.exists(path) else b""
        if not content:
            return None
        try:
            document = json.loads(content)
        except (ValueError, RecursionError):
            raise self._refusal("is damaged, or is not a checkpoint") from None
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise self._refusal("is not a checkpoint")
        version = document.get("version")
        if version not in (1, 2, 3, VERSION):
            raise self._refusal(f"has version {version!r:.20}, and this release reads up to {VERSION}")
        stored: dict[str, Any] = document.get("run", {})
        if document.get("sha256") != _digest(stored):
            raise self._refusal("is damaged: its content does not match its checksum")
        if version == 1:
            stored = _from_version_1(stored)
        return stored if version == VERSION else _from_version_3(stored)

    @cached_property
    def _fingerprints(self) -> list[Fingerprint]:
        return [Fingerprint(game, self.first_budget or _CALLS_WITHOUT_BUDGET) for game in self._games]

    @cached_property
    def _digests(self) -> list[str]:
        return [_labels_and_table_digest(game) for game in self._games]

    def _settings(self, sampler: Any) -> dict[str, Any]:
        """What decides the draws. The budget and the target decide only how many there are."""
        return {"sampler": sampler.name, **asdict(sampler), "seed": self._options.seed}

    def resume(self, games: list[Anchored], sampler: Any, cost: int) -> State | None:
        """The stored state, if it is that of these games and settings. One draw takes `cost` evaluations."""
        if self._stored is None:
            return None
        for name, value in self._settings(sampler).items():
            theirs = self._stored["settings"].get(name)
            if theirs != value:
                raise self._refusal(f"was made with {name}={theirs!r}, not {value!r}")
        state = _state_from(self._stored["state"])
        for k, anchored in enumerate(games):
            self._require_same_game(k, anchored, state.probes[k] if state.probes else [])
        # The round that was under way has to be finished.
        committed = state.evaluations + cost * (state.round_end - state.draws)
        if self._options.budget is not None and self._options.budget < committed:
            raise self._refusal(f"needs a budget of at least {committed:,}, not {self._options.budget:,}")
        return state

    def _require_same_game(self, k: int, anchored: Anchored, probes: list[Probe]) -> None:
        assert self._stored
        stored, fingerprint = self._stored["games"][k], self._fingerprints[k]
        if stored["digest"] != self._digests[k] or stored["fingerprint"] not in (None, fingerprint.digest):
            raise self._refusal("is for another game")
        if stored["fingerprint"] and fingerprint.complete:
            probes = []  # the fingerprint covers the whole definition, so no evaluation need be spent
        self._look_at_ingredients(k)
        if not _agrees(anchored, stored, probes):
            raise self._refusal("is for another game, or for one whose values change between calls")
        self._look_at_ingredients(k)  # the probes have moved any counter
        self._require_same_ingredients(stored["ingredients"], self._hashes[k])

    def _look_at_ingredients(self, k: int) -> None:
        """Hash a game's ingredients. One that differs from the last look is the game's own scratch work."""
        known = self._hashes[k]
        scratch = {path for path, digest in known.items() if digest is None}
        for path, digest in ingredients.hashes(self._fingerprints[k].rest, scratch).items():
            known[path] = digest if known.get(path, digest) == digest else None

    def _require_same_ingredients(self, before: Hashes, now: Hashes) -> None:
        assert self._stored
        now |= {path: None for path, digest in before.items() if digest is None}
        changed = [path for path, digest in now.items() if digest and before.get(path, digest) != digest]
        if not changed:
            return
        if (python := self._stored["python"]) != sys.implementation.cache_tag:
            raise self._refusal(f"holds hashes of the bytecode of {python}, so it needs that Python")
        variable = ".".join(name for name in changed[0].split(".") if not name.isdigit())
        raise self._refusal(f"is for another game: {variable or 'its code or a number'} has changed")

    def is_due(self) -> bool:
        """Whether enough time has passed since the last save."""
        return self._path is not None and time.monotonic() >= self._due

    def save(self, games: list[Anchored], sampler: Any, state: State) -> None:
        """Replace the file. A failure only warns, since the run is worth more than its checkpoint."""
        if self._path is None:
            return
        start = time.monotonic()
        run = {
            "python": sys.implementation.cache_tag,
            "settings": self._settings(sampler),
            "first_budget": self.first_budget,
            "games": [self._described(k, anchored) for k, anchored in enumerate(games)],
            "state": _plain(state),
        }
        document = {"format": FORMAT, "version": VERSION, "sha256": _digest(run), "run": run}
        try:
            write_atomically(self._path, json.dumps(document).encode() + b"\n")
            self._is_failing = False
        except GameTheoryError as error:
            if not self._is_failing:
                warnings.warn(
                    f"{error} The run goes on, but its checkpoint is out of date.",
                    stacklevel=outside_package(),
                )
            self._is_failing = True
        if state.draws:  # the first chunk is saved at once
            end = time.monotonic()
            self._due = end + max(_PAUSE_SECONDS, _PAUSE_FACTOR * (end - start))

    def _described(self, k: int, anchored: Anchored) -> dict[str, Any]:
        self._look_at_ingredients(k)
        return {
            "digest": self._digests[k],
            "fingerprint": self._fingerprints[k].digest,
            "ingredients": self._hashes[k],
            "empty": anchored.offset,
            "total": anchored.total,
        }


def _digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _labels_and_table_digest(game: BaseGame) -> str:
    """A hash of the players, and of the table if the game is one. Version 1 knew a game by this alone."""
    digest = hashlib.sha256(json.dumps([label_text(label) for label in game.players]).encode())
    if isinstance(game, Game):
        digest.update(table_of(game).floats().astype("<f8").tobytes())
    return digest.hexdigest()


def _agrees(anchored: Anchored, stored: dict[str, Any], probes: list[Probe]) -> bool:
    """Whether the game gives the values that it gave before, at its two ends and at the probes."""
    before = np.array([stored["total"], *(gain for _, gain in probes)])
    now = [anchored.total]
    if probes:
        now.extend(anchored.gains(probed_rows(probes, anchored.game.n)))
    scale = np.abs(before).max()
    same_start = abs(anchored.offset - stored["empty"]) <= _ROUNDING * max(scale, abs(stored["empty"]))
    return bool(same_start and np.abs(now - before).max() <= _ROUNDING * scale)


def _plain(state: State) -> dict[str, Any]:
    """A state as JSON data. `_state_from` is the inverse."""
    moments = {
        name: {field: np.asarray(x).tolist() for field, x in vars(m).items()}
        for name, m in state.moments.items()
    }
    return {**vars(state), "moments": moments}


def _state_from(plain: dict[str, Any]) -> State:
    moments = {
        name: Moments(m["samples"], *(np.array(m[field]) for field in ("mean", "spread", "low", "high")))
        for name, m in plain["moments"].items()
    }
    pairs = [tuple(pair) for pair in plain.get("pairs", [])]  # versions 1 and 2 have none
    return State(**{**plain, "moments": moments, "pairs": pairs})


def _from_version_3(run: dict[str, Any]) -> dict[str, Any]:
    """Upgrade a run of version 2 or 3, which has no hashes of code or of exact digits to compare."""
    return {**run, "games": [{**game, "ingredients": {}} for game in run["games"]]}


def _from_version_1(run: dict[str, Any]) -> dict[str, Any]:
    """Upgrade a run of version 1, which has no fingerprints, and no extremes of the samples.

    No sample lies farther from the mean than the spread. Nor is it likely to lie farther than the range of
    the values that were probed, since samples are differences of values.
    """
    gains = [0.0, *(game["total"] for game in run["games"])]
    gains += [gain for probes in run["state"]["probes"] for _, gain in probes]
    for moments in run["state"]["moments"].values():
        reach = np.minimum(moments["spread"], np.ptp(gains))
        moments["low"], moments["high"] = moments["mean"] - reach, moments["mean"] + reach
    games = [{**game, "fingerprint": None} for game in run["games"]]
    return {**run, "first_budget": run["settings"]["budget"], "games": games}
