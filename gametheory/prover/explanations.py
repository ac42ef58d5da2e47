"""`Explanation`, the full argument of a verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gametheory.prover.reports.document import Paragraph, Sentence, as_text
from gametheory.prover.reports.notation import Notation
from gametheory.prover.reports.typesetting import as_latex, as_markdown, legend

_LAYOUT = r"\begingroup\raggedright\parskip=0.4ex \lineskiplimit=2pt \lineskip=3pt \allowdisplaybreaks"


@dataclass(frozen=True, eq=False)
class Explanation:
    """A verdict's full argument, from `Verdict.explain`. It prints as text, and is typeset in a notebook."""

    _claim: tuple[Sentence, ...]
    _argument: tuple[Paragraph, ...]
    _is_proof: bool
    _let: Mapping[str, str] = field(default_factory=dict)
    _own: frozenset[str] = frozenset()

    @property
    def _notation(self) -> Notation:
        return Notation(self._let, self._own)

    def __repr__(self) -> str:
        return "\n".join([*as_text(self._claim), "", *as_text(self._argument)])

    def latex(self) -> str:
        """The claim and a `proof` environment, for a document that loads amsmath, amssymb and amsthm.

        Returns
        -------
        str
            Paragraphs in text mode, with an `align*` for each chain of comparisons.

        Examples
        --------
        >>> import gametheory as gt
        >>> "begin{proof}" in gt.prove("n >= 1").explain().latex()
        True
        """
        claim, argument = (as_latex(x, self._notation) for x in (self._opening(), self._argument))
        if self._is_proof:
            argument = f"\\begin{{proof}}\n{argument}\n\\end{{proof}}"
        return f"{_LAYOUT}\n{claim}\n\n\\leftskip=0em\\relax\n{argument}\n\\par\\endgroup\n"

    def _opening(self) -> list[Sentence]:
        return [*self._claim, *legend([*self._claim, *self._argument], self._notation)]

    def _repr_markdown_(self) -> str:
        heading = [Sentence(("",), "Proof")] if self._is_proof else []
        return as_markdown([*self._opening(), *heading, *self._argument], self._notation)

    def _repr_latex_(self) -> str:
        """For a notebook's export, whose template may lack the `proof` environment."""
        return (
            f"{_LAYOUT}\n{as_latex([*self._opening(), *self._argument], self._notation)}\n\\par\\endgroup\n"
        )
