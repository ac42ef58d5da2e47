"""Exact, checked mathematics of cooperative games.

`__init__.pyi` lists the public names, and the rest may change. Each loads its module on first use, so that
importing the package is quick and checking a certificate needs only the standard library.
"""

from functools import cache

__version__ = "0.3.0"

_SUBMODULES = ("axioms", "gallery", "ml", "plots")


@cache
def _exports():
    import lazy_loader

    load, _, names = lazy_loader.attach_stub(__name__, __file__)
    return load, names


def __getattr__(name):
    load, names = _exports()
    globals()[name] = [x for x in names if x not in _SUBMODULES] if name == "__all__" else load(name)
    return globals()[name]


def __dir__():
    return [*_exports()[1], "__version__"]
