"""The trusted proof checker. It imports only the standard library.

This module is its whole interface: the rest of the package imports from here, and from no module within.

**Belief has one source.** A claim is established when `replay` or `established_by` returns. They parse the
claim and rebuild every obligation themselves, so a certificate supplies nothing but choices. A search may
run the same checks on its own evidence with `check_fixed_n` and `Obligations.check`.

**Everything else is a calculator.** The other names let a search look at a claim as the kernel will. None
of them can make the kernel accept anything, and the search neither subclasses nor alters them.

The parts import downwards only:

| part | job |
|---|---|
| `certificates` | read a certificate, and hand its evidence to one of the next two |
| `all_n` | proofs for every n, by closed forms in the sizes of Venn regions |
| `fixed_n` | evaluation for one n; case trees; counterexamples |
| `language` | from text to terms, with the table of operators |
| `polynomials`, `evidence`, `budget` | exact algebra; reading plain data; limits on work |
"""

from gametheory.kernel.all_n.closed_forms import Closed, substituted
from gametheory.kernel.all_n.families import MARGIN
from gametheory.kernel.all_n.forms import Form, complement, moved, shifted
from gametheory.kernel.all_n.goals import Fact, Goal
from gametheory.kernel.all_n.normal_form import Kind
from gametheory.kernel.all_n.obligations import REQUIRED, Obligations
from gametheory.kernel.all_n.polarisation import Identity, basis_coalition
from gametheory.kernel.all_n.regions import Frame, frames
from gametheory.kernel.all_n.signs import Case, open_cases
from gametheory.kernel.budget import Budget, OutOfTime, Rational, Stuck, modest
from gametheory.kernel.certificates import (
    CERTIFICATE_FORMAT,
    MOST_PLAYERS,
    Established,
    established_by,
    replay,
)
from gametheory.kernel.fixed_n.case_trees import Branch, check_fixed_n, evaluators, failures, unknown_values
from gametheory.kernel.fixed_n.counterexamples import BASIS_GAMES, read_counterexample
from gametheory.kernel.fixed_n.evaluation import Evaluator, Undefined, Values
from gametheory.kernel.fixed_n.formulas import (
    Formula,
    Junction,
    Row,
    both,
    compared,
    either,
    joined,
    opposite,
)
from gametheory.kernel.fixed_n.orbits import placements, refined, representatives
from gametheory.kernel.language.claims import Claim
from gametheory.kernel.language.inlining import inlined
from gametheory.kernel.language.operators import BINDERS, function_names
from gametheory.kernel.language.sorts import CLAUSE, COALITION, GAME, NUMBER, PLAYER, TRUTH
from gametheory.kernel.language.source import Source, built_in_definitions, one_line, read_definitions
from gametheory.kernel.language.syntax import Reader
from gametheory.kernel.language.terms import (
    EVERYONE,
    Term,
    arithmetic,
    choice,
    condition_of,
    is_combinatorial,
    logic,
    named,
    negated,
    number,
    subterms,
    variables,
    within,
)
from gametheory.kernel.polynomials import (
    Monomial,
    Number,
    Poly,
    Role,
    Variable,
    add,
    combination,
    from_terms,
    multiply,
    terms_of,
    variable,
)

__all__ = [
    # Belief: check a certificate, or a search's own evidence
    "replay", "established_by", "Established", "CERTIFICATE_FORMAT", "MOST_PLAYERS", "check_fixed_n",
    "Obligations",
    # Limits on work
    "Budget", "OutOfTime", "Stuck", "modest",
    # Reading text
    "Claim", "Reader", "Source", "read_definitions", "built_in_definitions", "function_names", "one_line",
    # Terms: their sorts, building them, and looking into them
    "Term", "NUMBER", "TRUTH", "PLAYER", "COALITION", "GAME", "CLAUSE", "BINDERS", "EVERYONE", "number",
    "named", "arithmetic", "logic", "negated", "choice", "within", "condition_of", "variables",
    "subterms", "is_combinatorial", "inlined",
    # Polynomials
    "Rational", "Number", "Poly", "Monomial", "Variable", "Role", "variable", "terms_of", "from_terms",
    "add", "multiply", "combination",
    # Formulas, which compare polynomials with 0
    "Formula", "Row", "Junction", "Branch", "compared", "joined", "both", "either", "opposite",
    # Evaluation for one n
    "Evaluator", "Values", "Undefined", "unknown_values", "evaluators", "failures", "placements",
    "representatives", "refined", "read_counterexample", "BASIS_GAMES",
    # Goals for all n
    "Goal", "Fact", "REQUIRED", "MARGIN", "Identity", "basis_coalition",
    # Closed forms in the sizes of Venn regions
    "Frame", "frames", "Closed", "Kind", "Form", "shifted", "complement", "moved", "substituted", "Case",
    "open_cases",
]  # fmt: skip
