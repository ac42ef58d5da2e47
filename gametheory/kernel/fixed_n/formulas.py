"""What a claim becomes for a fixed n: comparisons of polynomials with 0, joined by `and` and `or`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..budget import require_few
from ..evidence import key_of
from ..polynomials import Number, Poly, terms_of

_MOST_ROWS = 1 << 17


@dataclass(frozen=True)
class Row:
    """`polynomial relation 0`, where the relation is `==`, `!=`, `>=` or `>`."""

    polynomial: Poly
    relation: str

    @cached_property
    def key(self) -> str:
        """Its name in a certificate."""
        return key_of(f"{content_of(self.polynomial)} {self.relation} 0")


@dataclass(frozen=True)
class Junction:
    """All of the parts hold if `every`, and else at least one does."""

    every: bool
    parts: tuple["Row | Junction", ...]

    @cached_property
    def rows(self) -> int:
        """How many rows it has, counting a shared part each time."""
        return sum(1 if isinstance(part, Row) else part.rows for part in self.parts)

    @cached_property
    def key(self) -> str:
        """Its name in a certificate, which does not depend on the order of its parts."""
        return key_of(
            f"{'all' if self.every else 'any'}({', '.join(sorted(part.key for part in self.parts))})"
        )


Formula = bool | Row | Junction


def content_of(value: Formula | Number) -> str:
    """A text for a formula or a number, which does not depend on how it was computed."""
    if isinstance(value, Row | Junction):
        return value.key
    return " + ".join(" ".join([str(c), *monomial]) for monomial, c in sorted(terms_of(value).items()))


def conjuncts_of(formula: Formula) -> tuple[Formula, ...]:
    """The parts of a conjunction, or else the formula alone."""
    return formula.parts if isinstance(formula, Junction) and formula.every else (formula,)


def compared(number: Number, relation: str) -> Formula:
    """`number relation 0`, decided at once if the number is known."""
    if isinstance(number, Poly):
        return Row(number, relation)
    return {"==": number == 0, "!=": number != 0, ">=": number >= 0, ">": number > 0}[relation]


def joined(every: bool, formulas: Iterable[Formula]) -> Formula:
    """The conjunction if `every`, and else the disjunction, without repeats."""
    parts: dict[Row | Junction, None] = {}
    is_decided = False  # by a false part of a conjunction, or a true part of a disjunction
    for formula in formulas:  # to the end, since making a part may show that it is undefined
        if isinstance(formula, bool):
            is_decided |= formula != every
        elif isinstance(formula, Junction) and formula.every == every:
            parts.update(dict.fromkeys(formula.parts))
        else:
            parts[formula] = None
    if is_decided:
        return not every
    if not parts:
        return every
    junction = Junction(every, tuple(parts))
    require_few(junction.rows, _MOST_ROWS)
    return junction.parts[0] if len(parts) == 1 else junction


def both(*formulas: Formula) -> Formula:
    """The conjunction."""
    return joined(True, formulas)


def either(*formulas: Formula) -> Formula:
    """The disjunction."""
    return joined(False, formulas)


def weight_of(formula: Formula) -> int:
    """The number of terms in a formula, counting a shared part each time."""
    if isinstance(formula, Junction):
        return sum(map(weight_of, formula.parts))
    return len(formula.polynomial.terms) if isinstance(formula, Row) else 0


def opposite(formula: Formula) -> Formula:
    """The negation, by De Morgan's laws."""
    if isinstance(formula, bool):
        return not formula
    if isinstance(formula, Junction):
        return joined(not formula.every, map(opposite, formula.parts))
    if formula.relation in ("==", "!="):
        return Row(formula.polynomial, "!=" if formula.relation == "==" else "==")
    return Row(_minus(formula.polynomial), ">" if formula.relation == ">=" else ">=")


def either_side(row: Row) -> Junction:
    """The two cases of a `!=`."""
    return Junction(False, (Row(row.polynomial, ">"), Row(_minus(row.polynomial), ">")))


def _minus(polynomial: Poly) -> Poly:
    return Poly({monomial: -c for monomial, c in polynomial.terms.items()})
