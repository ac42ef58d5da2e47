"""Exact, checked mathematics of cooperative games.

Each name loads its module on first use, so that importing the package is quick and checking a
certificate needs only the standard library. What `__all__` lists is public; the rest may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

_SUBMODULES = ("axioms", "gallery", "ml", "plots")
_EXPORTS = {
    "errors": "CertificateError ClaimError GameTheoryError LimitError",
    "games.base": "BaseGame",
    "games.table": "Game symbolic_game",
    "games.function": "FunctionGame",
    "games.foreign": "as_game",
    "games.augmented": "augmented_game warm_up_game",
    "games.dividend": "DividendGame",
    "games.voting.game": "VotingGame",
    "games.typed.game": "TypedGame",
    "bases": "dividends fourier from_dividends from_fourier polynomial",
    "properties": (
        "Finding is_concave is_convex is_inessential is_monotone is_subadditive is_superadditive stability"
    ),
    "decomposition.operators": "divergence gradient laplacian",
    "decomposition.graphs": "hypercube",
    "decomposition.components": "HodgeDecomposition hodge",
    "decomposition.variance": "Spectrum spectrum",
    "solutions.shapley": "shapley",
    "solutions.extended": "ExtendedValues LearningCurves extended_shapley learning_curves stability_bound",
    "solutions.choices": "DesignValues design_shapley",
    "solutions.semivalues": "banzhaf beta_shapley semivalue",
    "solutions.weighted_shapley": "weighted_shapley",
    "solutions.owen": "owen",
    "solutions.myerson": "myerson",
    "solutions.interactions": "Interactions interactions",
    "solutions.core": "LeastCore in_core least_core nucleolus prenucleolus",
    "solutions.balancedness": "Core core",
    "solutions.excess": "excesses in_kernel in_prekernel marginal_vector",
    "solutions.compromises": "gately_point tau_value",
    "solutions.egalitarian": "cis ensc solidarity",
    "solutions.power": "minimal_winning_coalitions null_players power_index symmetric_players veto_players",
    "solutions.side_by_side": "SideBySide side_by_side",
    "transforms": "dual normalize reduced_game savings_game subgame",
    "parameters": "parameter_range",
    "prover.questions.finding.search": "FoundGame find_game",
    "prover.questions.axiom_tables": "AxiomTable axiom_table",
    "estimators": "estimate_algorithm_value estimate_extended_shapley estimate_shapley",
    "prover": "characterize check derive evaluate prove smtlib",
    "files": "read_game write_game",
    "auditing": "audit compare",
    "results.values": "CoalitionValues LabelledValues PlayerValues",
    "results.flows": "Flow",
    "estimators.results": "AlgorithmEstimate Estimate ExtendedEstimate",
    "prover.verdicts": "Verdict",
    "prover.explanations": "Explanation",
    "prover.deriving": "Derivation",
    "prover.characterizing": "Characterization",
    "prover.fixed_n.linear_values.tables": "LinearValue",
    "kernel.certificates": "Established",
    "auditing.reports": "Audit Fault GameReport",
    "results.rows": "RowValues",
    "auditing.scores": "Comparison Score",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

__all__ = sorted(_HOMES)

if not TYPE_CHECKING:  # type checkers read __init__.pyi instead

    def __getattr__(name):
        if name in _SUBMODULES:
            return import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted([*_HOMES, *_SUBMODULES, "__version__"])
