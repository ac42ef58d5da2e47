"""The public names, for type checkers and editors. `__init__.py` loads the same ones lazily."""

from gametheory import axioms as axioms, gallery as gallery, ml as ml, plots as plots
from gametheory.auditing import audit as audit, compare as compare
from gametheory.auditing.reports import Audit as Audit, Fault as Fault, GameReport as GameReport
from gametheory.auditing.scores import Comparison as Comparison, Score as Score
from gametheory.bases import (
    dividends as dividends,
    fourier as fourier,
    from_dividends as from_dividends,
    from_fourier as from_fourier,
    polynomial as polynomial,
)
from gametheory.decomposition.components import HodgeDecomposition as HodgeDecomposition, hodge as hodge
from gametheory.decomposition.graphs import hypercube as hypercube
from gametheory.decomposition.operators import (
    divergence as divergence,
    gradient as gradient,
    laplacian as laplacian,
)
from gametheory.decomposition.variance import Spectrum as Spectrum, spectrum as spectrum
from gametheory.errors import (
    CertificateError as CertificateError,
    ClaimError as ClaimError,
    GameTheoryError as GameTheoryError,
    LimitError as LimitError,
)
from gametheory.estimators import (
    estimate_algorithm_value as estimate_algorithm_value,
    estimate_extended_shapley as estimate_extended_shapley,
    estimate_shapley as estimate_shapley,
)
from gametheory.estimators.results import (
    AlgorithmEstimate as AlgorithmEstimate,
    Estimate as Estimate,
    ExtendedEstimate as ExtendedEstimate,
)
from gametheory.files import read_game as read_game, write_game as write_game
from gametheory.games.augmented import augmented_game as augmented_game, warm_up_game as warm_up_game
from gametheory.games.base import BaseGame as BaseGame
from gametheory.games.dividend import DividendGame as DividendGame
from gametheory.games.foreign import as_game as as_game
from gametheory.games.function import FunctionGame as FunctionGame
from gametheory.games.table import Game as Game, symbolic_game as symbolic_game
from gametheory.games.typed.game import TypedGame as TypedGame
from gametheory.games.voting.game import VotingGame as VotingGame
from gametheory.kernel import Established as Established
from gametheory.parameters import parameter_range as parameter_range
from gametheory.properties import (
    Finding as Finding,
    is_concave as is_concave,
    is_convex as is_convex,
    is_inessential as is_inessential,
    is_monotone as is_monotone,
    is_subadditive as is_subadditive,
    is_superadditive as is_superadditive,
    stability as stability,
)
from gametheory.prover import (
    characterize as characterize,
    check as check,
    derive as derive,
    evaluate as evaluate,
    prove as prove,
    smtlib as smtlib,
)
from gametheory.prover.characterizing import Characterization as Characterization
from gametheory.prover.deriving import Derivation as Derivation
from gametheory.prover.explanations import Explanation as Explanation
from gametheory.prover.fixed_n.linear_values.tables import LinearValue as LinearValue
from gametheory.prover.questions.axiom_tables import AxiomTable as AxiomTable, axiom_table as axiom_table
from gametheory.prover.questions.finding.search import FoundGame as FoundGame, find_game as find_game
from gametheory.prover.verdicts import Verdict as Verdict
from gametheory.results.flows import Flow as Flow
from gametheory.results.rows import RowValues as RowValues
from gametheory.results.values import (
    CoalitionValues as CoalitionValues,
    LabelledValues as LabelledValues,
    PlayerValues as PlayerValues,
)
from gametheory.solutions.balancedness import Core as Core, core as core
from gametheory.solutions.choices import DesignValues as DesignValues, design_shapley as design_shapley
from gametheory.solutions.compromises import gately_point as gately_point, tau_value as tau_value
from gametheory.solutions.core import (
    LeastCore as LeastCore,
    in_core as in_core,
    least_core as least_core,
    nucleolus as nucleolus,
    prenucleolus as prenucleolus,
)
from gametheory.solutions.egalitarian import cis as cis, ensc as ensc, solidarity as solidarity
from gametheory.solutions.excess import (
    excesses as excesses,
    in_kernel as in_kernel,
    in_prekernel as in_prekernel,
    marginal_vector as marginal_vector,
)
from gametheory.solutions.extended import (
    ExtendedValues as ExtendedValues,
    LearningCurves as LearningCurves,
    extended_shapley as extended_shapley,
    learning_curves as learning_curves,
    stability_bound as stability_bound,
)
from gametheory.solutions.interactions import Interactions as Interactions, interactions as interactions
from gametheory.solutions.myerson import myerson as myerson
from gametheory.solutions.owen import owen as owen
from gametheory.solutions.power import (
    minimal_winning_coalitions as minimal_winning_coalitions,
    null_players as null_players,
    power_index as power_index,
    symmetric_players as symmetric_players,
    veto_players as veto_players,
)
from gametheory.solutions.semivalues import (
    banzhaf as banzhaf,
    beta_shapley as beta_shapley,
    semivalue as semivalue,
)
from gametheory.solutions.shapley import shapley as shapley
from gametheory.solutions.side_by_side import SideBySide as SideBySide, side_by_side as side_by_side
from gametheory.solutions.weighted_shapley import weighted_shapley as weighted_shapley
from gametheory.transforms import (
    dual as dual,
    normalize as normalize,
    reduced_game as reduced_game,
    savings_game as savings_game,
    subgame as subgame,
)

__version__: str
