"""The package uses all of the kernel's interface, and subclasses none of it. import-linter bars the rest."""

import ast
from pathlib import Path

from gametheory import kernel

KERNEL = Path(kernel.__file__).parent
NODES = [
    node
    for path in KERNEL.parent.rglob("*.py")
    if KERNEL not in path.parents
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
]


def test_the_interface_lists_just_what_is_imported():
    imports = [x for x in NODES if isinstance(x, ast.ImportFrom) and x.module == kernel.__name__]
    assert {alias.name for node in imports for alias in node.names} == set(kernel.__all__)


def test_only_an_exception_of_the_kernel_may_be_subclassed():
    bases = {ast.unparse(base) for x in NODES if isinstance(x, ast.ClassDef) for base in x.bases}
    assert all(issubclass(getattr(kernel, name), Exception) for name in bases & set(kernel.__all__))
