"""The errors that the toolkit raises."""

import inspect
from collections.abc import Collection
from difflib import get_close_matches


class GameTheoryError(ValueError):
    """Bad input. The message names the cause and says what to do."""


class UndefinedError(GameTheoryError):
    """A concept that the game does not have, such as the tau value of a game that is not quasi-balanced."""


class LimitError(GameTheoryError):
    """A request past a stated limit."""


class ClaimError(GameTheoryError):
    """A claim that is malformed, wrongly sorted, or undefined at a point that it reaches."""


class CertificateError(GameTheoryError):
    """A certificate that does not establish what it states."""


class FaultError(CertificateError):
    """A certificate that the kernel accepts, and that a spot check rejects."""


class LabelError(GameTheoryError, KeyError):
    """A label that names no player, or a coalition that a result does not cover."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put the message in quotes


class _Advised(str):
    """A message that names a keyword, with its wording for the command line."""

    with_flag: str


def advised(message: str, advice: str, with_flag: str) -> str:
    """The message of an error or a warning, with advice that a command words as `with_flag`."""
    text = _Advised(f"{message} {advice}")
    text.with_flag = f"{message} {with_flag}"
    return text


def for_commands(complaint: Exception) -> str:
    """An error or a warning as the command line words it."""
    message = complaint.args[0] if complaint.args else None
    return message.with_flag if isinstance(message, _Advised) else str(complaint)


def described(value: object) -> str:
    """A value for a message: as Python prints it if that is one line, and else by its type."""
    text = repr(value)
    return f"a {type(value).__name__}" if "\n" in text else text[:60]


def suggestion(word: object, choices: Collection[str]) -> str:
    """A sentence that offers the choice closest to `word`, or nothing if none is close."""
    close = get_close_matches(str(word)[:100], choices, n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def require_choice(argument: str, value: object, choices: Collection[str]) -> None:
    """Refuse an option that is not one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise GameTheoryError(
            f"{argument} must be one of {listed}, not {value!r}.{suggestion(value, choices)}"
        )


def outside_package() -> int:
    """The `stacklevel` at which a warning names the user's own line."""
    frame, level = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__name__", "").startswith("gametheory."):
        frame, level = frame.f_back, level + 1
    return level
