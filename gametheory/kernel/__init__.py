"""The trusted proof checker. It imports only the standard library.

This module is its whole interface: the rest of the package imports from here, and from no module within.

**Belief has one source.** A claim is established when `replay` or `established_by` returns. They parse the
claim and rebuild every obligation themselves, so a certificate supplies nothing but choices. A search may
run the same checks on its own evidence with `check_cases` and `subgoals`.

**Everything else is a calculator.** The other names let a search look at a claim as the kernel will. None
of them can make the kernel accept anything, and the search neither subclasses nor alters them.

The parts import downwards only:

| part | job |
|---|---|
| `certificates` | read a certificate, and hand its evidence to one of the next two |
| `all_n` | proofs for every n: a tree of rules, and closed forms in the sizes of Venn regions |
| `fixed_n` | evaluation for one n; case trees; linear values; counterexamples |
| `language` | from text to terms, with the table of operators |
| `polynomials`, `evidence`, `budget` | exact algebra; reading plain data; limits on work |
"""

from gametheory.kernel.all_n.case_splits import piecewise_parts
from gametheory.kernel.all_n.closed_forms import Closed, substituted
from gametheory.kernel.all_n.connectives import alternatives, surfaced
from gametheory.kernel.all_n.families import MARGIN
from gametheory.kernel.all_n.forms import Form, complement, moved, shifted
from gametheory.kernel.all_n.goals import Fact, Goal, goal_of, slack_of
from gametheory.kernel.all_n.instances import clause_of
from gametheory.kernel.all_n.normal_form import Kind
from gametheory.kernel.all_n.obligations import REQUIRED, Obligations
from gametheory.kernel.all_n.polarisation import Identity, basis_name
from gametheory.kernel.all_n.proofs import STATEMENT, obligations_of, root
from gametheory.kernel.all_n.regions import Frame, frames
from gametheory.kernel.all_n.rules import subgoals
from gametheory.kernel.all_n.sequents import Sequent
from gametheory.kernel.all_n.signs import Case, open_cases
from gametheory.kernel.all_n.sizes import constant_of
from gametheory.kernel.budget import Budget, OutOfTime, Rational, Stuck, modest
from gametheory.kernel.certificates import (
    CERTIFICATE_FORMAT,
    MOST_PLAYERS,
    Established,
    established_by,
    replay,
    rests_on_axioms_of,
    wording_of,
)
from gametheory.kernel.evidence import fields, index, require, typed
from gametheory.kernel.fixed_n.case_trees import Branch, check_cases, placement_key
from gametheory.kernel.fixed_n.counterexamples import BASIS_GAMES, read_counterexample
from gametheory.kernel.fixed_n.evaluation import Evaluator, Undefined, Values
from gametheory.kernel.fixed_n.expansion import Setting, evaluators, failures, placed, unknown_values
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
from gametheory.kernel.fixed_n.linear_values import constrained
from gametheory.kernel.fixed_n.orbits import placements, refined, representatives
from gametheory.kernel.language.claims import Claim, Wording
from gametheory.kernel.language.free_names import SORTS
from gametheory.kernel.language.inlining import inlined
from gametheory.kernel.language.operations import LINEAR_VALUES
from gametheory.kernel.language.operators import BINDERS, function_names
from gametheory.kernel.language.sorts import (
    COALITION,
    COMBINATORIAL,
    FUNCTIONS,
    GAME,
    INTEGER,
    NUMBER,
    ORDER,
    PAYOFF,
    PLAYER,
    SEQUENCE,
    TABLE,
    TRUTH,
)
from gametheory.kernel.language.source import (
    Source,
    built_in_definitions,
    is_reserved,
    one_line,
    read_definitions,
)
from gametheory.kernel.language.syntax import Reader
from gametheory.kernel.language.terms import (
    EVERYONE,
    Term,
    arithmetic,
    bound_by,
    choice,
    condition_of,
    is_combinatorial,
    logic,
    named,
    negated,
    number,
    signature,
    subterms,
    variables,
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
    # Belief: check a certificate
    "CERTIFICATE_FORMAT", "Established", "MOST_PLAYERS", "established_by", "replay", "rests_on_axioms_of",
    "wording_of",
    # Limits on work
    "Budget", "OutOfTime", "Rational", "Stuck", "modest",
    # Reading plain data
    "fields", "index", "require", "typed",
    # Reading text
    "Claim", "Wording", "LINEAR_VALUES", "Reader", "SORTS", "Source", "built_in_definitions", "is_reserved",
    "one_line", "read_definitions",
    # Terms: their sorts, building them, and looking into them
    "BINDERS", "function_names", "COALITION", "COMBINATORIAL", "FUNCTIONS", "GAME", "INTEGER", "NUMBER",
    "ORDER", "PAYOFF", "PLAYER", "SEQUENCE", "TABLE", "TRUTH", "EVERYONE", "Term", "arithmetic", "bound_by",
    "choice", "condition_of", "is_combinatorial", "logic", "named", "negated", "number", "signature",
    "subterms", "variables", "alternatives", "surfaced", "inlined", "piecewise_parts",
    # Polynomials
    "Monomial", "Number", "Poly", "Role", "Variable", "add", "combination", "from_terms", "multiply",
    "terms_of", "variable",
    # Formulas, which compare polynomials with 0, and case trees
    "Branch", "check_cases", "placement_key", "Formula", "Junction", "Row", "both", "compared", "either",
    "joined", "opposite",
    # Evaluation for one n
    "BASIS_GAMES", "read_counterexample", "Evaluator", "Undefined", "Values", "Setting", "evaluators",
    "failures", "placed", "unknown_values", "constrained", "placements", "refined", "representatives",
    # Proof trees for all n, and the goals at their leaves
    "Fact", "Goal", "goal_of", "slack_of", "Identity", "basis_name", "Obligations", "REQUIRED", "STATEMENT",
    "obligations_of", "root", "Sequent", "clause_of", "subgoals",
    # Closed forms in the sizes of Venn regions
    "Case", "open_cases", "Closed", "substituted", "Form", "complement", "moved", "shifted", "Frame",
    "frames", "Kind", "MARGIN", "constant_of",
]  # fmt: skip
