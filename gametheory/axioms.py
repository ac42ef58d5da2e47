"""Systems of axioms for `prove` and `characterize`. Every value there is linear, so that is not listed."""

from collections.abc import Mapping
from types import MappingProxyType

__all__ = ["EXTENDED", "SHAPLEY"]

SHAPLEY: Mapping[str, str | tuple[str, ...]] = MappingProxyType(
    {
        "efficiency": "sum(value(v, i) for i in N) == v(N) - v({})",
        "symmetry": "implies(symmetric(v, i, j), value(v, i) == value(v, j))",
        "null_player": "implies(null(v, i), value(v, i) == 0)",
    }
)
"""Shapley's axioms."""

EXTENDED: Mapping[str, str | tuple[str, ...]] = MappingProxyType(
    {
        "P1": (
            "implies(null(vA, i) and null(vB, i), value(vA, vB, i) == 0)",
            "implies(all(vA(S) == vB(S) for S in subsets(N)), algorithm(vA, vB) == 0)",
        ),
        "P3": "algorithm(vA, vB) + sum(value(vA, vB, i) for i in N) == vA(N) - vB({})",
        "P4": "implies(symmetric(vA, i, j) and symmetric(vB, i, j), value(vA, vB, i) == value(vA, vB, j))",
        "P5": (
            "implies(all(vB(S | {i}) == vA(S) for S in subsets(N - {i})), "
            "value(vA, vB, i) == algorithm(vA, vB))"
        ),
    }
)
"""Extended Shapley's properties of null data and algorithms, efficiency, symmetry and equitability."""
