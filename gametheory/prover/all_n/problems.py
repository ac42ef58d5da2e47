"""A claim as the root of a proof tree."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from gametheory.claims.outline import Node, leaves, opening
from gametheory.kernel import Budget, Claim, Goal, Stuck, goal_of, obligations_of, root


class Problem:
    """The start of a proof for n players, or for all n. Raises `Stuck` if the claim may be undefined."""

    def __init__(self, claim: Claim, n: int | None, lemmas: Sequence[Claim], budget: Budget) -> None:
        self.claim, self.obligations = claim, obligations_of(claim, lemmas, budget)
        self._assume, self._show = opening(claim)
        self.root = root(self.obligations, claim, n, self._assume, self._show)
        self.goals: list[Goal] = []
        """The comparisons into which the routine rules take the claim apart."""
        for sequent in leaves(self.obligations, self.root):
            with suppress(Stuck):
                self.goals.append(goal_of(sequent, budget))

    def evidence(self, proof: Node) -> dict[str, Any]:
        """A proof of the root, as a certificate holds it."""
        return {"assume": self._assume, "show": self._show, "proof": proof}
