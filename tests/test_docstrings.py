"""Every public callable documents its parameters, result, errors and an example."""

import inspect
import re

import pytest

import gametheory as gt

SECTION = re.compile(r"^(\w+)\n-+\n", re.M)


def is_called_by_users(x):
    return inspect.isfunction(x) or (inspect.isclass(x) and issubclass(x, gt.BaseGame))


CALLABLES = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (gt, gt.gallery, gt.ml, gt.plots)
    for name in module.__all__
    if is_called_by_users(getattr(module, name))
}


def omissions(function):
    _, *rest = SECTION.split(inspect.getdoc(function) or "")
    sections = dict(zip(rest[::2], rest[1::2], strict=True))
    entries = re.findall(r"^(\S.*?)(?: : .*)?$", sections.get("Parameters", ""), re.M)
    documented = {name.strip("* ") for entry in entries for name in entry.split(",")}
    signature = inspect.signature(function)
    parameters = set(signature.parameters)
    wanted = {"Examples"}
    if parameters:
        wanted.add("Raises")
    if inspect.isfunction(function) and signature.return_annotation is not None:
        wanted.add("Returns")
    return (parameters ^ documented) | (wanted - sections.keys())


@pytest.mark.parametrize("name", CALLABLES)
def test_a_docstring_is_complete(name):
    assert omissions(CALLABLES[name]) == set()
    assert ">>> " in inspect.getdoc(CALLABLES[name])


def test_omissions_are_found():
    def value(v, exact):
        """A value.

        Parameters
        ----------
        v, w : BaseGame
            The games.
        """

    assert omissions(value) == {"exact", "w", "Returns", "Raises", "Examples"}
