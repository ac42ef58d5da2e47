"""The tolerance with which floats decide a yes-or-no question about a game, such as convexity."""

import math

import numpy as np

from gametheory.numeric.linear_forms import LinearForm
from gametheory.numeric.numbers import Numbers

_RELATIVE = 1e-12


def rounding_tolerance(table: Numbers) -> float:
    """By how much a comparison of a game's values may miss in floats, and still count as met.

    It is 1e-12 of the range of the values, plus the rounding of a sum of 2n of them. v({}) counts only as
    far as the largest other value: beyond that it would hide real differences among the others.
    """
    values = table.floats()
    high, low = float(values[1:].max()), float(values[1:].min())
    largest = max(high, -low)
    empty = float(np.clip(values[0], -largest, largest))
    high, low = max(high, empty), min(low, empty)
    scaled_range = _RELATIVE * high - _RELATIVE * low  # high - low could overflow
    n = math.log2(len(table))
    return scaled_range + 2 * n * math.ulp(largest)


def coefficient_tolerance(table: Numbers) -> float:
    """The same rule for a symbolic game, where floats are the coefficients of its terms."""
    coefficients = [list(getattr(form, "terms", {}).values()) for form in table.data]
    if not any(isinstance(c, float) for listed in coefficients for c in listed):
        return 0.0
    largest = [float(max(listed, key=abs, default=0)) for listed in coefficients]
    return rounding_tolerance(Numbers(np.array(largest), "float"))


def without_rounding(values: Numbers, tolerance: float) -> Numbers:
    """Symbolic values without the terms whose float coefficients are within `tolerance` of 0."""
    if not tolerance:
        return values
    forms = np.zeros(len(values), dtype=object)
    for k, form in enumerate(values.data):
        if isinstance(form, LinearForm):
            terms = form.terms.items()
            form = LinearForm({x: c for x, c in terms if not isinstance(c, float) or abs(c) > tolerance})
        forms[k] = form
    return Numbers(forms, "symbolic", values.denominator)
