"""A spot check of a chain. It can only reject, so it adds nothing to what is trusted."""

from gametheory.claims.spot_checks.evaluation import Statement
from gametheory.claims.spot_checks.statements import examined
from gametheory.kernel.language import logic
from gametheory.prover.reports.narration.contexts import Context
from gametheory.prover.reports.narration.passages import Comparisons
from gametheory.prover.terms.building import comparison

_SIZES = (2, 3)


def has_a_false_link(chain: Comparisons, context: Context) -> bool:
    """Whether some link fails on a few players, at values that meet what is assumed there."""
    sides = [context.folder.unfolded(x) for x in (chain.first, *(link.side for link in chain.links))]
    relations = ("==" if link.relation == "=" else link.relation for link in chain.links)
    links = logic("and", *map(comparison, sides, relations, sides[1:]))
    statement = Statement(tuple(term for _, term in chain.sequent.assumed), links)
    return bool(examined(statement, _SIZES, context.obligations.budget).counterexample)
