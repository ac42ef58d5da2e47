"""What a Python function does and what it reads. Comments, docstrings and line numbers play no part."""

import builtins
import dis
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

_READS = {"LOAD_GLOBAL", "LOAD_DEREF", "LOAD_NAME"}
_ENDS_OF_STATEMENTS = ("STORE", "DELETE", "RETURN", "YIELD", "RAISE", "RERAISE", "POP_TOP")


def listing(code: CodeType) -> list[Any]:
    """The instructions with their constants and names. Each version of Python has its own."""
    steps = [
        (x.opname, code.co_consts[x.arg or 0] if x.opcode in dis.hasconst else x.argrepr)
        for x in dis.get_instructions(code)
    ]
    return [sys.implementation.cache_tag, code.co_varnames, code.co_exceptiontable, *steps]


def closure(function: FunctionType) -> dict[str, Any]:
    """The variables that a function takes from those around it, if they are set."""
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):
            found[name] = cell.cell_contents
    return found


def variables(function: FunctionType) -> dict[str, Any]:
    """What a function reads from outside itself: its closure, globals, and the modules that it imports.

    A variable is left out if it decides only when to interrupt: `if time() > deadline: raise SystemExit`.
    """
    scope = vars(builtins) | function.__globals__ | closure(function)
    found = {}
    for code in _with_inner(function.__code__):
        steps = list(dis.get_instructions(code))
        ignored = {k for span in _raising(steps) if _interrupts(steps, span, scope) for k in span}
        for k, step in enumerate(steps):
            if step.opname in _READS and step.argval in scope and k not in ignored:
                found[step.argval] = scope[step.argval]
            elif step.opname == "IMPORT_NAME":
                found[step.argval] = sys.modules.get(step.argval)
    return found


def mentioned_names(function: FunctionType) -> set[str]:
    """The globals and the attributes that a function names."""
    return {name for code in _with_inner(function.__code__) for name in code.co_names}


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of the functions and comprehensions within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def _raising(steps: list[dis.Instruction]) -> Iterator[range]:
    """The steps of each `if ...: raise ...`. They set nothing, and either raise or go on to what follows."""
    for end in range(1, len(steps)):
        if steps[end - 1].opname == "RAISE_VARARGS":
            start = end - 1
            while start and _leads_to(steps[start - 1], steps[end].offset):
                start -= 1
            yield range(start, end)


def _leads_to(step: dis.Instruction, offset: int) -> bool:
    if step.opcode in dis.hasjrel:
        return bool(step.offset < step.argval <= offset)
    return not step.opname.startswith(_ENDS_OF_STATEMENTS)


def _interrupts(steps: list[dis.Instruction], span: range, scope: Mapping[str, Any]) -> bool:
    """Whether the steps raise what ends a run. Any other error might be caught, and turned into a value."""
    read = [scope.get(steps[k].argval) for k in span if steps[k].opname in _READS]
    return any(isinstance(x, type) and issubclass(x, KeyboardInterrupt | SystemExit) for x in read)
