"""The one list of public names. Type checkers, the lazy imports and the API page all read it."""

from . import axioms as axioms, gallery as gallery, ml as ml, plots as plots
from .auditing import audit as audit, compare as compare
from .auditing.reports import Audit as Audit, Fault as Fault, GameReport as GameReport
from .auditing.scores import Comparison as Comparison, Score as Score
from .bases import (
    dividends as dividends,
    fourier as fourier,
    from_dividends as from_dividends,
    from_fourier as from_fourier,
    polynomial as polynomial,
)
from .decomposition.components import HodgeDecomposition as HodgeDecomposition, hodge as hodge
from .decomposition.graphs import hypercube as hypercube
from .decomposition.operators import (
    divergence as divergence,
    gradient as gradient,
    laplacian as laplacian,
)
from .decomposition.variance import Spectrum as Spectrum, spectrum as spectrum
from .errors import (
    CertificateError as CertificateError,
    ClaimError as ClaimError,
    GameTheoryError as GameTheoryError,
    LimitError as LimitError,
)
from .estimators import (
    estimate_algorithm_value as estimate_algorithm_value,
    estimate_extended_shapley as estimate_extended_shapley,
    estimate_shapley as estimate_shapley,
)
from .estimators.results import (
    AlgorithmEstimate as AlgorithmEstimate,
    Estimate as Estimate,
    ExtendedEstimate as ExtendedEstimate,
)
from .files import read_game as read_game, write_game as write_game
from .games.augmented import augmented_game as augmented_game, warm_up_game as warm_up_game
from .games.base import BaseGame as BaseGame
from .games.dividend import DividendGame as DividendGame
from .games.foreign import as_game as as_game
from .games.function import FunctionGame as FunctionGame
from .games.table import Game as Game, symbolic_game as symbolic_game
from .games.typed.game import TypedGame as TypedGame
from .games.voting.game import VotingGame as VotingGame
from .kernel import Established as Established
from .parameters import parameter_range as parameter_range
from .properties import (
    Finding as Finding,
    is_concave as is_concave,
    is_convex as is_convex,
    is_inessential as is_inessential,
    is_monotone as is_monotone,
    is_subadditive as is_subadditive,
    is_superadditive as is_superadditive,
    stability as stability,
)
from .prover import (
    characterize as characterize,
    check as check,
    derive as derive,
    evaluate as evaluate,
    prove as prove,
    smtlib as smtlib,
)
from .prover.characterizing import Characterization as Characterization
from .prover.deriving import Derivation as Derivation
from .prover.explanations import Explanation as Explanation
from .prover.fixed_n.linear_values.tables import LinearValue as LinearValue
from .prover.questions.axiom_tables import AxiomTable as AxiomTable, axiom_table as axiom_table
from .prover.questions.finding.search import FoundGame as FoundGame, find_game as find_game
from .prover.verdicts import Verdict as Verdict
from .results.extended import ExtendedValues as ExtendedValues, LearningCurves as LearningCurves
from .results.flows import Flow as Flow
from .results.rows import RowValues as RowValues
from .results.values import (
    CoalitionValues as CoalitionValues,
    LabelledValues as LabelledValues,
    PlayerValues as PlayerValues,
)
from .solutions.balancedness import Core as Core, core as core
from .solutions.choices import DesignValues as DesignValues, design_shapley as design_shapley
from .solutions.compromises import gately_point as gately_point, tau_value as tau_value
from .solutions.core import (
    LeastCore as LeastCore,
    in_core as in_core,
    least_core as least_core,
    nucleolus as nucleolus,
    prenucleolus as prenucleolus,
)
from .solutions.egalitarian import cis as cis, ensc as ensc, solidarity as solidarity
from .solutions.excess import (
    excesses as excesses,
    in_kernel as in_kernel,
    in_prekernel as in_prekernel,
    marginal_vector as marginal_vector,
)
from .solutions.extended import (
    extended_shapley as extended_shapley,
    learning_curves as learning_curves,
    stability_bound as stability_bound,
)
from .solutions.interactions import Interactions as Interactions, interactions as interactions
from .solutions.myerson import myerson as myerson
from .solutions.owen import owen as owen
from .solutions.power import (
    minimal_winning_coalitions as minimal_winning_coalitions,
    null_players as null_players,
    power_index as power_index,
    symmetric_players as symmetric_players,
    veto_players as veto_players,
)
from .solutions.semivalues import (
    banzhaf as banzhaf,
    beta_shapley as beta_shapley,
    semivalue as semivalue,
)
from .solutions.shapley import shapley as shapley
from .solutions.side_by_side import SideBySide as SideBySide, side_by_side as side_by_side
from .solutions.weighted_shapley import weighted_shapley as weighted_shapley
from .transforms import (
    dual as dual,
    normalize as normalize,
    reduced_game as reduced_game,
    savings_game as savings_game,
    subgame as subgame,
)

__version__: str
