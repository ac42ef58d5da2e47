"""Each general method, on a claim that needs it and that brute force confirms, and on a false twin."""

import pytest

import gametheory as gt
from gametheory.prover.tactics import order
from gametheory.prover.tactics.relevance import relevant
from tests.fuzzing.models import LET, claim_of, require_true
from tests.prover.test_tactics import start

LOCAL_OPTIMUM = ["submodular(v)", "all(v(S ^ {j}) <= v(S) for j in N)"]
SENSITIVITY = "sum(1 for S in subsets(N) if v(S) != v(S ^ {i})) / 2**n"
THRESHOLD = "lambda S: 1 if y(S) >= c else 0"
TALLEST = "max(y[j] for j in S + i)"
SECOND_DIFFERENCE = "marginal(v, i, S + j) - marginal(v, i, S)"
STABILITY = "sum(a**len(T) * fourier(v, T)**2 for T in subsets(N))"

# By method: a statement, its hypotheses, and a statement that is false under them.
CLAIMS = {
    "one of some squares": ("y[i] == a", ["sum((y[j] - a)**2 for j in N) == 0"], "y[i] == 0"),
    "the start of an order": (
        "sum(marginal(v, j, before(p, j)) for j in S) == v(S) - v({})",
        ["all(before(p, j) <= S for j in S)"],
        "S == N",
    ),
    "reals for sums": (
        "variance(v)**2 <= n",
        ["variance(v) == mean(w)", "mean(w)**2 <= n * a", "a <= 1"],
        "a <= 0",
    ),
    "a fact along a chain": (
        "convex(v)",
        [f"all({SECOND_DIFFERENCE} >= 0 for i in N for j in N - i for S in subsets(N - {{i, j}}))"],
        "monotone(v)",
    ),
    "a zero sum": ("null(v, i)", ["monotone(v)", "banzhaf(v, i) == 0"], "null(v, k)"),
    "interpolation inside a product": (
        "mean(v) * sum(1 for S in subsets(N) if v(S) == 1) == 2**n * mean(v)**2",
        ["simple(v)"],
        "sum(1 for S in subsets(N) if v(S) == 1) == mean(v)",
    ),
    "a weight of powers": (
        "sum(a**len(S) * (1 - a)**(n - len(S)) * v(S) for S in subsets(N)) <= c",
        ["0 <= a <= 1", "all(v(S) <= c for S in subsets(N))"],
        "sum(a**len(S) * v(S) for S in subsets(N)) <= c",
    ),
    "powers within an induction": ("a**m <= b**m", ["0 <= a <= b"], "a**m < b**m"),
    "one sum that fits by itself": (
        "shapley(v, i) == (v(N) - v({})) / n",
        ["all(v(S) == v(T) for S in subsets(N) for T in subsets(N, len(S)))"],
        "shapley(v, i) == v(N) / n",
    ),
    "summing a fact about the summand": (
        "y(S) <= y(N - i)",
        ["all(y[j] >= 0 for j in N)", "i not in S"],
        "y(S) < y(N)",
    ),
    "a constant spread over a sum": (
        "inner(v, v) <= 1 + mean(lambda S: v(S)**2 if v(S)**2 > 1 else 0)",
        [],
        "inner(v, v) <= 1",
    ),
    "a third player": (
        "y[i] == y[k]",
        ["n >= 3", "all(y[j] + y[j1] == 1 for j in N for j1 in N - j)"],
        "y[i] == 0",
    ),
    "a maximum over a divisor": (
        f"{TALLEST} / n <= a",
        ["all(y[j] <= n * a for j in N)"],
        f"{TALLEST} <= a",
    ),
    "instances and cases": ("v(S | T) == 1", ["simple(v)", "v(S) > 0"], "v(S & T) == 1"),
    "interpolation": (f"influence(v, i) == {SENSITIVITY}", ["boolean(v)"], f"banzhaf(v, i) == {SENSITIVITY}"),
    "a part of a sum": (
        "sum(1 for j in N if y[j] >= y[i]) >= 1",
        [],
        "sum(1 for j in N if y[j] > y[i]) >= 1",
    ),
    "a vanishing sum of squares": ("fourier(v, {i}) == 0", ["variance(v) == 0"], "fourier(v, {}) == 0"),
    "the spectrum of a difference": (
        "sum(fourier(v - w, {j})**2 for j in N) <= variance(v - w)",
        [],
        "sum(fourier(v - w, {j})**2 for j in N) <= variance(v)",
    ),
    "the spectrum and powers": (f"{STABILITY} <= 1", ["boolean(v)", "0 <= a <= 1"], f"{STABILITY} <= a"),
    "powers": ("(-1 / 2)**len(T) <= 1 / 4", ["T != {}"], "(-1 / 2)**len(T) <= 1 / 8"),
    "a new game": (
        f"shapley({THRESHOLD}, i) >= 0",
        ["all(y[j] >= 0 for j in N)"],
        f"shapley({THRESHOLD}, i) > 0",
    ),
    "a maximum": (
        f"{TALLEST} - y[i] <= a",
        ["all(y[j] <= y[i] + a for j in N)"],
        f"{TALLEST} - y[i] <= a / 2",
    ),
    "a chain of coalitions": ("v(S | T) <= v(S)", LOCAL_OPTIMUM, "v(T) <= v(S)"),
    "a chain of integers": (
        "q[len(S)] <= q[n]",
        ["all(q[s] <= q[s + 1] for s in range(n))"],
        "q[len(S)] <= q[n - 1]",
    ),
    "the last player of an order": (
        "any(S - k <= before(p, k) for k in S)",
        ["S != {}"],
        "any(N - k <= before(p, k) for k in S)",
    ),
    "a sum along an order": (
        "sum(marginal(v, j, before(p, j)) for j in N) == v(N) - v({})",
        [],
        "sum(marginal(v, j, before(p, j)) for j in N) == v(N)",
    ),
}


@pytest.mark.thorough
@pytest.mark.parametrize("method", CLAIMS)
def test_the_claim_is_proved(method):
    statement, given, _ = CLAIMS[method]
    require_true(claim_of(statement, given), count=10)
    verdict = gt.prove(statement, given=given, let=LET, time_limit=120)
    assert (verdict.status, verdict.n) == ("proved", None)
    assert str(verdict.explain()).startswith("Proved for all n")


@pytest.mark.thorough
@pytest.mark.parametrize("method", CLAIMS)
def test_the_search_alone_finds_no_proof_of_the_false_twin(method):
    _, given, twin = CLAIMS[method]
    assert gt.prove(twin, given=given, let=LET).status == "refuted"
    problem, search = start(twin, given)
    assert next(order.limited(1, order.SEARCH, most=2)(search, problem.root), None) is None


@pytest.mark.parametrize(
    ("statement", "given", "wanted"),
    [
        ("v(N) >= v({i})", ["convex(w)", "monotone(v)", "a > 0"], ["monotone(v)"]),
        ("a >= 0", ["a >= 2", "a >= 1"], ["a >= 1"]),
        ("a >= c", ["a >= b", "g >= 0", "b >= c"], ["a >= b", "b >= c"]),
        ("a**2 >= 0", ["a > 0"], []),
    ],
)
def test_the_relevant_assumptions(statement, given, wanted):
    problem, search = start(statement, given)
    assert sorted(relevant(search, problem.root)) == [f"given {x}" for x in wanted]


def test_nothing_is_relevant_to_a_false_sequent():
    problem, search = start("a >= 1", ["a >= 0"])
    assert relevant(search, problem.root) is None


def test_needless_hypotheses_lose_no_proof():
    needless = ["simple(w)", "convex(u)", "boolean(u)", "a * b >= c**2", "superadditive(v + w)"]
    assert gt.prove("v(S | T) <= v(S)", given=[*needless, *LOCAL_OPTIMUM], time_limit=120).status == "proved"


def test_a_false_claim_on_two_valued_games_is_refuted_by_listing_them():
    pivots = "sum(1 for S in subsets(N) for j in N - S if v(S) != v(S + j))"
    verdict = gt.prove(f"{pivots} <= 2**(n - 1)", given=["boolean(v)", "monotone(v)"])
    assert (verdict.status, verdict.n) == ("refuted", 3)  # by a majority of three, with 6 pivots
