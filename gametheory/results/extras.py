"""Optional libraries, loaded on first use."""

from importlib import import_module
from typing import Any

from gametheory.errors import GameTheoryError


class MissingExtraError(GameTheoryError, ImportError):
    """An optional library that is not installed."""


def import_extra(module: str, extra: str) -> Any:
    """Import `module`, or say which of the package's extras installs it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs {module.partition('.')[0]} ({error}). Install the package with its "
            f'{extra} extra: in a clone, pip install ".[{extra}]".'
        ) from None
