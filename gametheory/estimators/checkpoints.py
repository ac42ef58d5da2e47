"""A run's state on disk, as versioned JSON that only the same run will take up again."""

import hashlib
import json
import os
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.estimators.meters import Anchored, Probe, probed_rows
from gametheory.estimators.moments import Moments
from gametheory.estimators.options import Options
from gametheory.estimators.state import Sampler, State
from gametheory.games.base import BaseGame
from gametheory.games.table import Game
from gametheory.results.labels import Label, sorted_labels
from gametheory.storage import read_bytes, write_atomically

FORMAT, VERSION = "gametheory-checkpoint", 1
_MOST_BYTES = 1 << 30
_PAUSE_SECONDS = 0.25
_PAUSE_FACTOR = 20  # writing takes at most a twentieth of a run's time
_ROUNDING = 1e-9  # another machine may add a model's numbers in another order


class Checkpoint:
    """The file of one run. Without a path it does nothing."""

    def __init__(self, games: Sequence[BaseGame], sampler: Sampler, options: Options) -> None:
        self._path, self._due = options.checkpoint, 0.0
        self._stored: dict[str, Any] | None = None
        if self._path is None:
            return
        if not isinstance(self._path, str | os.PathLike):
            raise GameTheoryError(f"checkpoint must be the name of a file, not {self._path!r:.60}.")
        self._settings = _settings(sampler, options)
        self._digests = [_game_digest(game) for game in games]
        if os.path.exists(self._path) and (content := read_bytes(self._path, _MOST_BYTES)):
            self._stored = self._parse(content)

    def _refusal(self, reason: str) -> GameTheoryError:
        return GameTheoryError(
            f"The checkpoint {self._path} {reason}. It is left as it is: to start afresh, give another path."
        )

    def _parse(self, content: bytes) -> dict[str, Any]:
        try:
            document = json.loads(content)
        except (ValueError, RecursionError):
            raise self._refusal("is damaged, or is not a checkpoint") from None
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise self._refusal("is not a checkpoint")
        if (version := document.get("version")) != VERSION:
            raise self._refusal(f"has version {version!r:.20}, and this release reads version {VERSION}")
        stored: dict[str, Any] = document.get("run", {})
        if document.get("sha256") != _digest(stored):
            raise self._refusal("is damaged: its content does not match its checksum")
        for name, value in self._settings.items():
            if (theirs := stored["settings"].get(name)) != value:
                raise self._refusal(f"was made with {name}={theirs!r}, not {value!r}")
        return stored

    def resume(self, games: list[Anchored]) -> State | None:
        """The stored state, once the games have given the values that they gave before."""
        if self._stored is None:
            return None
        state = _state_from(self._stored["state"])
        for k, (anchored, stored) in enumerate(zip(games, self._stored["games"], strict=True)):
            probes = state.probes[k] if state.probes else []
            if stored["digest"] != self._digests[k] or not _agrees(anchored, stored, probes):
                raise self._refusal("is for another game, or for one whose values change between calls")
        return state

    def is_due(self) -> bool:
        return self._path is not None and time.monotonic() >= self._due

    def save(self, games: list[Anchored], state: State) -> None:
        if self._path is None:
            return
        start = time.monotonic()
        described = [
            {"digest": digest, "empty": anchored.offset, "total": anchored.total}
            for digest, anchored in zip(self._digests, games, strict=True)
        ]
        run = {"settings": self._settings, "games": described, "state": _plain(state)}
        document = {"format": FORMAT, "version": VERSION, "sha256": _digest(run), "run": run}
        write_atomically(self._path, json.dumps(document).encode() + b"\n")
        if state.draws:  # the first chunk is saved at once
            end = time.monotonic()
            self._due = end + max(_PAUSE_SECONDS, _PAUSE_FACTOR * (end - start))


def _settings(sampler: Any, options: Options) -> dict[str, Any]:
    return {
        "sampler": type(sampler).__name__.lower(),
        **asdict(sampler),
        "budget": options.budget,
        "target_stderr": options.target_stderr,
        "seed": options.seed,
    }


def _digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _game_digest(game: BaseGame) -> str:
    """A hash of what is known without evaluating: the players, and the table if the game is one."""
    digest = hashlib.sha256(json.dumps([_label_text(label) for label in game.players]).encode())
    if isinstance(game, Game):
        digest.update(game._table().floats().astype("<f8").tobytes())
    return digest.hexdigest()


def _label_text(label: Label) -> str:
    """A label as text that is the same in every process."""
    if isinstance(label, frozenset | tuple):
        return str(
            [_label_text(x) for x in (sorted_labels(label) if isinstance(label, frozenset) else label)]
        )
    return type(label).__name__ if " at 0x" in repr(label) else repr(label)


def _agrees(anchored: Anchored, stored: dict[str, Any], probes: list[Probe]) -> bool:
    before = np.array([stored["total"], *(gain for _, gain in probes)])
    now = [anchored.total, *(anchored.gains(probed_rows(probes, anchored.game.n)) if probes else [])]
    scale = np.abs(before).max()
    same_start = abs(anchored.offset - stored["empty"]) <= _ROUNDING * max(scale, abs(stored["empty"]))
    return bool(same_start and np.abs(now - before).max() <= _ROUNDING * scale)


def _plain(state: State) -> dict[str, Any]:
    moments = {
        name: {"samples": m.samples, "mean": m.mean.tolist(), "spread": m.spread.tolist()}
        for name, m in state.moments.items()
    }
    return {**vars(state), "moments": moments}


def _state_from(plain: dict[str, Any]) -> State:
    moments = {
        name: Moments(m["samples"], np.array(m["mean"]), np.array(m["spread"]))
        for name, m in plain["moments"].items()
    }
    return State(**{**plain, "moments": moments})
