"""An argument of the form module:name, which the user gives to run their own Python."""

import os
import sys
from importlib import import_module
from typing import Any

from gametheory.cli.outputs import check_outputs
from gametheory.errors import GameTheoryError


def imported(argument: str) -> Any:
    """The named object, from the current folder or an installed package."""
    module, _, name = argument.rpartition(":")
    if sys.path[:1] != [os.getcwd()]:
        sys.path.insert(0, os.getcwd())
    try:
        found = getattr(import_module(module.removesuffix(".py")), name)
    except (ImportError, AttributeError, SyntaxError, ValueError, TypeError) as error:
        raise GameTheoryError(f"Cannot import {argument}: {error}.") from None
    check_outputs()  # the files of that code are known only now
    return found


def named_or_imported(word: str) -> Any:
    """What `module:name` stands for. Any other word is a name of ours, and stays as it is."""
    return imported(word) if ":" in word else word
