"""Definitions that any claim may call. Those that it does call are copied into its `define`.

A user's own name hides one of these. So that it changes no other, the bodies call only reserved names and
each other.
"""

import ast
import re
from collections.abc import Iterable, Mapping

from gametheory.errors import ClaimError, GameTheoryError
from gametheory.kernel.language import (
    LINEAR_VALUES,
    Source,
    Wording,
    built_in_definitions,
    by_letter,
    function_names,
    read_definitions,
)

LIBRARY = {
    "semivalue(v, i, w)": "sum(w(S) * marginal(v, i, S) for S in subsets(N - {i}))",
    "beta_shapley(v, i, a, b)": """factorial(a + b - 1) / (factorial(a - 1) * factorial(b - 1)) * sum(
        weight(len(S) + b - 1, n + a + b - 2) * marginal(v, i, S) for S in subsets(N - {i}))""",
    "weighted_shapley(v, i, w)": """sum(
        dividend(v, T) * w({i}) / sum(w({j}) for j in T) for T in subsets(N) if i in T)""",
    "owen(v, i, U)": """sum(
        weight(len(S), len(U)) * weight(len(T), len(N - U) + 1) * marginal(v, i, S | T)
        for S in subsets(U - {i}) for T in subsets(N - U)) if i in U else sum(
        weight(len(T), len(N - U) + 1) * marginal(v, i, T)
        + weight(len(T) + 1, len(N - U) + 1) * marginal(v, i, T | U) for T in subsets(N - U - {i}))""",
    "myerson(v, i, k)": """shapley(
        lambda S: v(S) if k in S else v({}) + sum(marginal(v, j, {}) for j in S), i)""",
    "cis(v, i)": "marginal(v, i, {}) + (v(N) - v({}) - sum(marginal(v, j, {}) for j in N)) / n",
    "ensc(v, i)": "v(N) - v(N - {i}) + (v(N) - v({}) - sum(v(N) - v(N - {j}) for j in N)) / n",
    "solidarity(v, i)": """sum(
        weight(len(S) - 1, n) * sum(v(S) - v(S - {j}) for j in S) / len(S) for S in subsets(N) if i in S)""",
    "derivative(v, T, S)": "sum((-1)**len(T - R) * v(S | R) for R in subsets(T))",
    "sii(v, T)": "sum(weight(len(S), n - len(T) + 1) * derivative(v, T, S) for S in subsets(N - T))",
    "bii(v, T)": "sum(derivative(v, T, S) for S in subsets(N - T)) / 2**(n - len(T))",
    "stii(v, T, m)": """dividend(v, T) if len(T) < m else 0 if len(T) > m else m * sum(
        weight(len(S), n) * derivative(v, T, S) for S in subsets(N - T))""",
    "pair_ksii(v, T)": """sii(v, T) if len(T) == 2 else 0 if len(T) != 1 else (
        sii(v, T) - sum(sii(v, T | {j}) for j in N - T) / 2)""",
    "faith_shap(v, T, m)": """dividend(v, T)
        + (-1)**(m - len(T)) * len(T) / (m + len(T)) * binomial(m, len(T))
        * sum(binomial(len(S) - 1, m) / binomial(len(S) + m - 1, m + len(T)) * dividend(v, S)
              for S in subsets(N) if T <= S and len(S) > m) if len(T) <= m else 0""",
    "in_core(v, u)": """sum(u({i}) for i in N) == v(N)
        and all(sum(u({i}) for i in S) >= v(S) for S in subsets(N))""",
    "ksii(v, T, m)": """sum(
        sii(v, T | U) * sum(
            (-1)**len(R) * len(R)**len(U) / ((len(S) + 1) * binomial(len(U), len(S)))
            for S in subsets(U) for R in subsets(S))
        for U in subsets(N - T) if len(T | U) <= m)""",  # the inner sum is the Bernoulli number of len(U)
    "influence(v, i)": "sum(((v(S) - v(S ^ {i})) / 2)**2 for S in subsets(N)) / 2**n",
    "variance(v)": "sum(v(S)**2 for S in subsets(N)) / 2**n - (sum(v(S) for S in subsets(N)) / 2**n)**2",
    "mean(v)": "sum(v(S) for S in subsets(N)) / 2**n",
    "inner(v, w)": "sum(v(S) * w(S) for S in subsets(N)) / 2**n",
    "noise(v, x)": """lambda S: sum(
        ((1 - x) / 2)**len(R) * ((1 + x) / 2)**(n - len(R)) * v(S ^ R) for R in subsets(N))""",
    "boolean(v)": "all(v(S) == 1 or v(S) == -1 for S in subsets(N))",
    "marginal_vector(v, p)": "[marginal(v, j, before(p, j)) for j in N]",
    "submodular(v)": "all(v(S | T) + v(S & T) <= v(S) + v(T) for S in subsets(N) for T in subsets(N))",
    "subadditive(v)": "all(v(S | T) <= v(S) + v(T) for S in subsets(N) for T in subsets(N - S))",
    "additive(v)": "all(v(S) == sum(v({i}) for i in S) for S in subsets(N))",
    "simple(v)": """all(v(S) == 0 or v(S) == 1 for S in subsets(N))
        and monotone(v) and v({}) == 0 and v(N) == 1""",
    "dummy(v, i)": "all(marginal(v, i, S) == marginal(v, i, {}) for S in subsets(N - {i}))",
    "veto(v, i)": "all(v(S) == 0 for S in subsets(N - {i}))",
}


def _heads(library: Mapping[str, str]) -> dict[str, str]:
    return {head.partition("(")[0]: head for head in library}


HEADS = _heads(LIBRARY)
"""By the name that each defines."""


def with_library(
    define: Mapping[str, str],
    declared: Iterable[str],
    texts: Iterable[str],
    library: Mapping[str, str] = LIBRARY,
) -> dict[str, str]:
    """A user's definitions, and after them those of the library that they or the texts call."""
    definitions, heads = read_definitions(define), _heads(library)
    own = {*definitions, *declared}
    called = {name for text in (*texts, *define, *define.values()) for name in names_in(text)}
    pending = sorted(called.intersection(heads) - own)

    def copy_name(name: str) -> str:
        """A definition that the user has hidden, and that another one calls, gets underscores."""
        copy = name
        while copy in own or (copy != name and copy in called):
            copy += "_"
        return copy

    def renamed(text: str) -> str:
        return re.sub(r"\w+", lambda word: copy_name(word[0]) if word[0] in heads else word[0], text)

    copies = {}
    while pending:
        head = heads[pending.pop()]
        if hidden := sorted(names_in(library[head]) & own & set(function_names())):
            raise ClaimError(f"{head} needs the language's own {hidden[0]}. Give yours another name.")
        copies[renamed(head)] = renamed(" ".join(library[head].split()))
        pending += sorted(names_in(library[head]).intersection(heads))
    return dict(define) | dict(sorted(copies.items()))


def texts_of(wording: Wording) -> list[str]:
    """The statement, the hypotheses and the axioms."""
    axioms = [x for texts in wording.axioms.values() for x in ([texts] if isinstance(texts, str) else texts)]
    return [wording.statement, *wording.given, *axioms]


def redefined_names(wording: Wording) -> list[str]:
    """The names of the library and the language that a claim uses with a meaning of its own."""
    known = {*HEADS, *built_in_definitions(), *function_names(), *(name for name, *_ in LINEAR_VALUES)}
    definitions, found = read_definitions(wording.define), []
    for name in sorted(_names_used(wording)):
        stem = name.rstrip("_")  # as `with_library` marks a copy
        if name in definitions and stem in HEADS:
            own = definitions[name].head.text, definitions[name].source.text
            is_redefined = _plain(*own) != _plain(HEADS[stem], LIBRARY[HEADS[stem]])
        elif name in definitions:  # a letter such as v reads as any game
            is_redefined = stem.lower() in known or by_letter(name) is not None
        else:
            is_redefined = name in wording.let and stem.lower() in known
        if is_redefined:
            found.append(name)
    return found


def own_definitions(wording: Wording) -> dict[str, str]:
    """The definitions that a claim uses, but for the library's."""
    used, redefined = _names_used(wording), redefined_names(wording)
    names = {head: head.partition("(")[0].strip() for head in wording.define}
    own = (
        x
        for x, name in names.items()
        if name in used and (name.rstrip("_") not in HEADS or name in redefined)
    )
    return {head: wording.define[head] for head in own}


def _names_used(wording: Wording) -> set[str]:
    """The names in a claim's texts, and in the definitions that those reach."""
    definitions = read_definitions(wording.define)
    pending, used = texts_of(wording), set[str]()
    while pending:
        new = names_in(pending.pop()) - used
        used |= new
        for definition in (definitions[name] for name in new if name in definitions):
            pending += [definition.head.text, definition.source.text]
    return used


def _plain(*texts: str) -> list[str]:
    """Texts without their spacing, and without the underscores that mark a copy."""
    trees = (ast.unparse(Source(text, "The definition").tree()) for text in texts)
    return [re.sub(r"\b(\w+?)_+\b", lambda word: word[1] if word[1] in HEADS else word[0], x) for x in trees]


def names_in(text: str) -> set[str]:
    """The names in a text, as Python reads them. A faulty text has none, and its reader says why."""
    try:
        return {x.id for x in ast.walk(Source(text, "The text").tree()) if isinstance(x, ast.Name)}
    except GameTheoryError:
        return set()
