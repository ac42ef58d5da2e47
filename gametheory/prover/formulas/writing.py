"""Print SymPy expressions in the claim language, as a person would write them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import sympy

from gametheory.prover.formulas.coefficients import MINUS_ONE

_UNSPACED_OPERATOR = re.compile(r"(?<![* ])([*/])(?![* ])")  # SymPy writes a*b/c; a power stays a**b


class Summand(NamedTuple):
    """The text of a product, with its sign held apart until it is known what comes before it."""

    text: str
    is_negative: bool = False


def sum_text(summands: Sequence[Summand]) -> str:
    """Such as `-a + b - c`."""
    if not summands:
        return "0"
    first, *rest = summands
    words = [f"-{first.text}" if first.is_negative else first.text]
    for summand in rest:
        words += ["-" if summand.is_negative else "+", summand.text]
    return " ".join(words)


def as_text(expression: Any, times: str = "") -> str:
    """An expression of the claim language, optionally times one more factor."""
    return sum_text([product_text(expression, times)])


def product_text(expression: Any, times: str = "", spellings: Mapping[Any, str] | None = None) -> Summand:
    """An expression as one fraction, with `times` last above the line.

    A symbol goes by its name, unless `spellings` has another text for it.
    """
    printer = _Printer(spellings or {})
    number, rest = expression.as_coeff_Mul()
    above, below = [], []
    for factor in [abs(sympy.numer(number)), 1 / sympy.denom(number), *sympy.Mul.make_args(rest)]:
        divisor = _as_divisor(factor)
        if divisor is not None:
            below.append(printer.factor_text(divisor))
        elif factor != 1:
            above.append(printer.factor_text(factor))
    if times:
        above.append(times)
    text = " * ".join(above) or "1"
    if len(below) == 1:
        text += f" / {below[0]}"
    elif below:
        text += f" / ({' * '.join(below)})"
    return Summand(text, is_negative=bool(number < 0))


def _as_divisor(factor: Any) -> Any:
    """The reciprocal of a factor that belongs below the line, or else None."""
    if factor.is_Rational and factor.q > 1:
        return sympy.denom(factor)
    base, exponent = factor.as_base_exp()
    if exponent == -1:
        return base
    if exponent.is_negative or (exponent.could_extract_minus_sign() and base != MINUS_ONE):
        return sympy.Pow(base, -exponent, evaluate=False)
    return None


class _Printer(sympy.printing.StrPrinter):  # type: ignore[misc]
    """SymPy's printer, with our order of terms and our texts for symbols."""

    def __init__(self, spellings: Mapping[Any, str]) -> None:
        super().__init__()
        self._spellings = spellings

    def factor_text(self, factor: Any) -> str:
        text = _UNSPACED_OPERATOR.sub(r" \1 ", self.doprint(factor))
        return f"({text})" if factor.is_Add else text

    def _print_Symbol(self, symbol: Any) -> str:
        return self._spellings.get(symbol, str(symbol.name))

    def _print_Add(self, expression: Any, order: Any = None) -> str:
        """Positive terms first, and constants last: n - len(T) - 1."""
        terms = sorted(expression.args, key=lambda x: (x.could_extract_minus_sign(), x.is_number, str(x)))
        # The sign comes off SymPy's text, since negating a term would multiply out -2*(a + b).
        texts = map(self._print, terms)
        return sum_text([Summand(text.removeprefix("-"), text.startswith("-")) for text in texts])
