"""`Verdict`, the result of `prove`, and its layout as text and as LaTeX."""

import copy
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any, NoReturn

from gametheory.claims.library import own_definitions
from gametheory.errors import GameTheoryError
from gametheory.kernel import established_by, wording_of
from gametheory.kernel.budget import Budget
from gametheory.kernel.language import one_line
from gametheory.prover.explanations import Explanation
from gametheory.prover.reports.document import Guide, Math, Paragraph, Sentence, as_text, cut_short, sentence
from gametheory.prover.reports.explanation import Line
from gametheory.prover.reports.notation import Notation
from gametheory.prover.reports.typesetting import as_aligned, as_markdown, legend
from gametheory.prover.shares import read_budget

_MOST_LINES = 12  # of a proof, in a verdict's summary


class AmbiguousVerdictError(GameTheoryError, TypeError):
    """A verdict used as a truth value."""


@dataclass(frozen=True, eq=False)
class Verdict:
    """The result of `prove`: a claim is proved, refuted or unknown.

    Printing a verdict gives the start of its argument, and `explain` all of it. One that is proved or
    refuted has a `certificate`, which the kernel has accepted and `check` can replay. Since there are three
    outcomes, a verdict has no truth value: test its `status`.
    """

    status: str
    """`"proved"`, `"refuted"` or `"unknown"`."""
    n: int | None
    """The number of players that the verdict speaks of, or None for all n."""
    counterexample: Mapping[str, Any] | None = None
    """If refuted, a game, a player, a frozenset or a Fraction for each free name."""
    checked: tuple[int, ...] = ()
    """If not proved, the sizes at which the kernel proved the claim."""
    undecided: tuple[int, ...] = ()
    """If refuted, the smaller sizes at which the claim was neither proved nor refuted."""
    vacuous: bool = False
    """Whether the claim was proved from hypotheses, a premise or axioms that were found to conflict."""
    warnings: tuple[str, ...] = ()
    """Why the verdict may not say what it seems to, such as conflicting hypotheses."""
    _certificate: dict[str, Any] | None = field(default=None, repr=False)
    _claim: tuple[Line, ...] = field(default=(), repr=False)
    _argument: tuple[Line, ...] = field(default=(), repr=False)
    _notation: Notation = field(default=Notation(), repr=False, kw_only=True)
    _guide: Guide = field(default=Guide(), repr=False, kw_only=True)
    provisos: str = field(default="", kw_only=True)
    """What the first line adds, such as ", among linear values" or ", with simple redefined"."""
    spot_checks: str = field(default="", kw_only=True)
    """For a proof by the rules for all n: what plain evaluation confirmed, and what was out of reach."""

    @property
    def certificate(self) -> dict[str, Any] | None:
        """Plain JSON data for `check`, or None if the status is unknown."""
        return copy.deepcopy(self._certificate)

    def __getstate__(self) -> dict[str, Any]:
        """A read-only view cannot be copied or sent to another process, so a dict goes in its place."""
        found = self.counterexample
        return vars(self) | {"counterexample": None if found is None else dict(found)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        found = state["counterexample"]
        vars(self).update(state, counterexample=None if found is None else MappingProxyType(found))

    def __bool__(self) -> NoReturn:
        raise AmbiguousVerdictError('A verdict may be "unknown". Test verdict.status == "proved" instead.')

    def _heading(self) -> str:
        if self.n is None:
            scope = "for all n"
        elif self.status == "refuted":
            scope = f"at n = {self.n}"
        else:
            scope = f"for n = {self.n}"
        return f"{self.status.capitalize()} {scope}{self.provisos}:"

    def _statement(self) -> list[Sentence]:
        """The first line, and under it the sorts, the hypotheses and the axioms."""
        first, *others = self._claim
        return [sentence(self._heading(), first.formula), *(sentence(*x, depth=1) for x in others)]

    def _warnings(self) -> list[Sentence]:
        return [sentence(f"Warning: {text}", depth=1) for text in self.warnings]

    def _told(self, budget: Budget) -> Sequence[Paragraph]:
        if self.status != "proved":
            return [sentence(*x) for x in self._argument]
        from gametheory.prover.reports.narration.wording import narrated  # it loads SymPy, which is slow

        return narrated(self._certificate, self._guide, budget)

    @cached_property
    def _summary(self) -> list[Paragraph]:
        """It is told only when it is first shown, since most verdicts of a long run never are."""
        argument = self._told(Budget(math.inf))
        if self.status == "proved":
            argument = cut_short(argument, _MOST_LINES)
        checks = [sentence(self.spot_checks)] if self.spot_checks else []
        below = [x._replace(depth=x.depth + 1) for x in (*argument, *checks)]
        return [*self._statement(), *below, *self._warnings()]

    def __repr__(self) -> str:
        return "\n".join(
            [f"{self._heading()} {one_line(self._claim[0].formula)}", *as_text(self._summary[1:])]
        )

    def latex(self) -> str:
        """The same argument as one `aligned` environment, for math mode with amsmath and amssymb."""
        return as_aligned(self._summary, self._notation)

    def explain(self, *, time_limit: float = 60.0) -> Explanation:
        """The full argument, built from the certificate once the kernel has checked it again.

        Parameters
        ----------
        time_limit : float, default 60
            The seconds that it may take.

        Returns
        -------
        Explanation
            It prints as text, is typeset in a notebook, and has a `latex` proof. For a verdict that is not
            "proved", it holds what the verdict prints.

        Raises
        ------
        LimitError
            If the time limit passes.

        Examples
        --------
        >>> import gametheory as gt
        >>> print(gt.prove("shapley(v, i) >= 0", given="monotone(v)").explain())
        Proved for all n: shapley(v, i) >= 0
        ...
        """
        budget, is_proved = read_budget(time_limit), self.status == "proved"
        definitions = []
        if is_proved:
            established_by(self._certificate, budget)
            for head, body in own_definitions(wording_of(self._certificate)).items():
                definitions.append(Sentence(("where ", Math(head), " = ", Math(body)), depth=1))
        claim = (*self._statement(), *definitions, *self._warnings())
        return Explanation(claim, tuple(self._told(budget)), is_proved, *self._notation)

    def _repr_markdown_(self) -> str:
        return as_markdown([*self._summary, *legend(self._summary, self._notation)], self._notation)

    def _repr_latex_(self) -> str:
        return f"$${self.latex()}$$"
