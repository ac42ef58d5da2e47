"""Steps that need care when numbers may hold symbols: dividing, substituting, and leaving SymPy."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, described
from gametheory.numeric.linear_forms import quotients
from gametheory.numeric.numbers import Numbers, exact_numbers
from gametheory.numeric.tolerance import Rounded, errors_of, signs
from gametheory.numeric.validation import read_number, read_numbers


def ratios(parts: Numbers, total: Numbers) -> Numbers:
    """Each part over a total of the same number system, which is not 0."""
    if parts.system == "exact":
        return parts.scaled(1 / total.item())
    if parts.system == "float":
        with np.errstate(over="ignore"):
            shares = read_numbers(parts.data / total.item(), lambda _: "A ratio")
        errors = errors_of(parts) + np.abs(shares.data) * errors_of(total)
        return Rounded(shares, errors / abs(total.item()))
    forms = np.array(quotients(parts.data, total.data[0]), dtype=object)
    return Numbers(forms, "symbolic", parts.denominator).scaled(total.denominator)


def plain_numbers(values: Numbers) -> Numbers:
    """SymPy's numbers as exact numbers or floats. Free symbols are refused."""
    if values.system != "symbolic":
        return values
    if all(x.is_Rational for x in values.array()):
        return exact_numbers([Fraction(x.p, x.q) for x in values.array()])
    return values.to("float")


def symbols_in(values: Numbers) -> set[Any]:
    """The free symbols of all the entries."""
    return (
        {symbol for x in values.array() for symbol in x.free_symbols}
        if values.system == "symbolic"
        else set()
    )


def any_positive(values: Numbers) -> bool:
    """Whether any value is positive, beyond rounding. The assumptions on any symbols must decide that."""
    if values.system != "symbolic":
        return bool((signs(values) > 0).any())
    answers = {x: _is_positive(x) for x in values.array()}
    if True in answers.values():
        return True
    if undecided := [x for x, answer in answers.items() if answer is None]:
        raise _depends_on(undecided[0])
    return False


def place_of_largest(values: Numbers) -> int:
    """Where a largest value stands. The assumptions on any symbols must decide that."""
    if values.system != "symbolic":
        return int(values.data.argmax())
    entries, best = values.array().tolist(), 0
    for k, x in enumerate(entries):
        if _is_positive(entries[best] - x) is False:  # the largest, if there is one, will pass this test
            best = k
    for x in entries:
        if _is_positive(x - entries[best]) is not False:
            raise _depends_on(x - entries[best])
    return best


def _is_positive(expression: Any) -> bool | None:
    """None if SymPy cannot tell, from the expression either multiplied out or in factors."""
    answer: bool | None = expression.expand().is_positive
    if answer is False and not expression.expand().is_real:  # SymPy calls a complex number not positive
        return None
    return expression.factor().is_positive if answer is None else answer


def _depends_on(expression: Any) -> GameTheoryError:
    return GameTheoryError(
        f"The answer depends on the sign of {str(expression)!r:.200}. "
        "Substitute numbers, or give the symbols signs."
    )


def substituted(values: Numbers, replacements: Mapping[Any, Any]) -> Numbers:
    """The values with numbers or expressions in place of symbols, all at once. Plain numbers leave SymPy."""
    import sympy

    if not isinstance(replacements, Mapping):
        raise GameTheoryError(f"subs takes a mapping from symbols to numbers, not {described(replacements)}.")
    symbols, chosen = symbols_in(values), {}
    for key, value in replacements.items():
        meant = [key] if key in symbols else [symbol for symbol in symbols if str(symbol) == str(key)]
        if len(meant) != 1:
            names = ", ".join(sorted(map(str, symbols))[:10]) or "none"
            raise GameTheoryError(f"{key} is not one of the game's symbols, which are: {names}.")
        chosen[meant[0]] = sympy.sympify(read_number(value, f"The value for {key}"), strict=True)
    if not chosen:
        return values
    entries = [x.subs(chosen, simultaneous=True) for x in values.array()]
    found = read_numbers(entries, lambda _: "A value after the substitution")
    is_plain = all(x.is_Rational for x in entries) or (
        not symbols_in(found) and any(x.has(sympy.Float) for x in entries)
    )
    return plain_numbers(found) if is_plain else found
