import json
import pickle
from pathlib import Path

import pytest

import gametheory as gt
from gametheory.prover.questions.claim_files import claim_paths, read_entries
from gametheory.prover.questions.verifying import outcomes
from tests import claim_oracle
from tests.narration_oracle import faults_in

ENTRIES = [x for path in claim_paths(Path(__file__).parents[2] / "proofs") for x in read_entries(path)]
LONG_PROOFS = {"P4-follows-from-the-others", "proposition-3.1-needs-no-P4"}


@pytest.mark.thorough
@pytest.mark.parametrize(
    "entry",
    [pytest.param(x, marks=[pytest.mark.slow] if x.fields["name"] in LONG_PROOFS else []) for x in ENTRIES],
    ids=lambda x: x.fields["name"],
)
def test_the_catalogue(entry):
    """Each claim comes out as its file expects, and each link that its proof prints is true."""
    for outcome in outcomes(entry, 120):
        assert outcome.found == outcome.expected
        assert not any("vacuous" in x for x in outcome.warnings)
        if outcome.found == "proved":
            assert not outcome.result.vacuous
            assert not faults_in(outcome.result)


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("banzhaf(dual(v), i) == banzhaf(v, i)", []),
        ("shapley(lambda S: len(S)**3, i) == n**2", []),
        ("shapley(lambda S: 1 if len(S) >= 3 else 0, i) == 1 / n", ["n >= 3"]),
        ("sum(shapley(lambda S: abs(v(S)), i) for i in N) == abs(v(N)) - abs(v({}))", []),
        (
            "fourier(lambda S: v(S) * w(S), T) == sum(fourier(v, R) * fourier(w, R ^ T) for R in subsets(N))",
            [],
        ),
        ("shapley(v, i) == banzhaf(v, i)", ["all(dividend(v, T) == 0 for T in subsets(N) if len(T) > 2)"]),
        ("shapley(v, i) == banzhaf(v, i)", ["n <= 2"]),
        ("shapley(v, i) >= shapley(v, j)", ["all(v(S | {i}) >= v(S | {j}) for S in subsets(N - {i, j}))"]),
        ("shapley(v, i) > 0", ["all(marginal(v, i, S) > 0 for S in subsets(N - {i}))"]),
        ("shapley(v, i) <= max(marginal(v, i, S) for S in subsets(N - {i}))", []),
        ("owen(v, i, U) >= 0 and beta_shapley(v, i, 4, 2) >= 0", ["monotone(v)"]),
        (
            "sum(marginal(v, j, S - {j}) / (len(S)**2 + 1) for S in subsets(N) for j in S) >= 0",
            ["monotone(v)"],
        ),
        ("v(S) <= v(T)", ["monotone(v)", "S <= T"]),
        ("monotone(a * v)", ["a >= 0", "monotone(v)"]),
        ("convex(v)", ["all(dividend(v, T) >= 0 for T in subsets(N))"]),
        ("convex(unanimity(T))", []),
        ("sum(x**(len(S) - 1) for S in subsets(N) if i in S) == (1 + x)**(n - 1)", []),
        ("x * x**(len(S) - 1) == x**len(S)", ["S != {}"]),
    ],
)
def test_textbook_results(statement, given):
    verdict = gt.prove(statement, given=given, time_limit=120)
    assert (verdict.status, verdict.n, verdict.vacuous) == ("proved", None, False)
    assert gt.check(json.loads(json.dumps(verdict.certificate))).status == "proved"


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("n * sum(v(S)**2 for S in subsets(N)) * 2**n >= sum(v(S) for S in subsets(N))**2", []),
        ("sum(shapley(v, i) / v(N) for i in N) == 1", ["v({}) == 0", "v(N) != 0"]),
        ("any(shapley(v, i) >= (v(N) - v({})) / n for i in N)", []),
        ("abs(shapley(v + w, i)) <= abs(shapley(v, i)) + abs(shapley(w, i))", []),
    ],
)
def test_results_for_three_players(statement, given):
    assert gt.check(gt.prove(statement, given=given, n=3).certificate).n == 3


@pytest.mark.parametrize(
    ("statement", "given", "n"),
    [
        ("v(S)**3 == v(S)", [], 1),
        ("shapley(v, i) == (1 + 1e-30) * shapley(v, i)", [], 1),
        ("v(S) * v(T) >= 0", ["monotone(v)"], 1),
        ("shapley(v, i) > 0", ["monotone(v)"], 1),
        ("convex(v)", ["superadditive(v)", "v({}) == 0"], 3),
        ("sum((-1)**len(T) for T in subsets(S)) == 0", [], 1),
        ("n**2 - 41 * n + 420 != 0", [], 20),
        ("shapley(v, i) >= (1 if n == 20 else 0)", ["monotone(v)"], 20),
        ("sum(shapley(v, i) for i in N) == v(N) * (2 if n == 23 else 1)", ["v({}) == 0"], 23),
        (
            "shapley(v, i) == sum(dividend(v, T) / len(T) for T in subsets(N) if i in T and len(T) != 25)",
            [],
            25,
        ),
    ],
)
def test_near_misses(statement, given, n):
    verdict = gt.prove(statement, given=given, time_limit=120)
    assert (verdict.status, verdict.n, verdict.undecided) == ("refuted", n, ())
    assert gt.check(verdict.certificate).status == "refuted"
    if n < 8:
        assert not claim_oracle.holds(statement, n, dict(verdict.counterexample), given)


def test_many_hypotheses_at_one_size_need_no_expansion():
    verdict = gt.prove("v(S) - v({}) <= sum(marginal(v, j, {}) for j in S)", given="submodular(v)", n=8)
    assert (verdict.status, verdict.n, "proof" in verdict.certificate["evidence"]) == ("proved", 8, True)
    assert "for n = 8" in str(gt.check(verdict.certificate))


@pytest.mark.parametrize(("n", "status"), [(6, "proved"), (7, "refuted")])
def test_a_proof_for_one_size_says_nothing_of_the_next(n, status):
    """The unanimity game of N pays each player 1/n."""
    verdict = gt.prove("any(6 * shapley(v, i) >= v(N) - v({}) for i in N)", given="monotone(v)", n=n)
    assert (verdict.status, verdict.n) == (status, n)


def test_a_large_counterexample_is_a_usable_game():
    statement = """shapley(v, i) == -2 * sum(
        fourier(v, T) / len(T) for T in subsets(N) if i in T and len(T) % 2 == 1 and len(T) < 15)"""
    found = gt.prove(statement, time_limit=120).counterexample
    assert found["v"].n == 15
    assert gt.shapley(found["v"])[found["i"]] != 0
    assert not any(x for key, x in gt.fourier(found["v"]).items() if 0 < len(key) < 15)


def test_evidence_is_not_a_proof():
    verdict = gt.prove("banzhaf(lambda S: 1 if len(S)**2 > n else 0, i) <= 1")
    assert (verdict.status, verdict.certificate, verdict.checked[:3]) == ("unknown", None, (1, 2, 3))
    with pytest.raises(TypeError, match="status"):
        bool(verdict)


def test_running_out_of_time_is_unknown():
    assert "time limit" in str(
        gt.prove("sum(shapley(v, i) for i in N) == v(N) - v({})", n=18, time_limit=0.05)
    )


@pytest.mark.parametrize("n", [None, 2])
def test_conflicting_hypotheses_are_flagged(n):
    assert gt.prove("v(N) == 3", given=["v(N) > 0", "v(N) < 0"], n=n).vacuous


@pytest.mark.parametrize(
    ("given", "n"),
    [
        (["v({}) == 1", "v({}) == 2"], 7),
        (["v(N) + v({}) < v(S) + v(N - S)"], 7),
        (["v({i}) + v({j}) > v({i, j}) + v({})", "i != j"], 7),
        (["len(S) > 7"], 7),
        (["0 == 1"], 12),
    ],
)
def test_a_conflict_beside_a_long_hypothesis_is_flagged(given, n):
    assert gt.prove("shapley(v, i) >= marginal(v, i, {})", given=["convex(v)", *given], n=n).vacuous


def test_hypotheses_that_no_whole_number_meets_are_flagged():
    assert gt.prove("0 == 1", given="2 * m == 1", let={"m": "natural"}, n=6).vacuous
    assert not gt.prove("m == 1", given="2 * m == 2", let={"m": "natural"}, n=6).vacuous


def test_a_claim_that_needs_empty_values_of_zero_says_so():
    assert "once the empty values are zero" in str(gt.prove("sum(shapley(v, i) for i in N) == v(N)"))


def test_a_users_definition_shadows_a_library_name_only():
    assert gt.prove("owen(v) == v(N)", define={"owen(v)": "v(N)"}).status == "proved"
    assert gt.prove("sii(v, {i}) == shapley(v, i)", define={"derivative(v, T, S)": "0"}).status == "proved"
    with pytest.raises(gt.ClaimError, match="reserved"):
        gt.prove("1 == 1", define={"shapley(v, i)": "0"})


def test_a_binder_captures_no_free_name():
    verdict = gt.prove("sum(own(v) for i in N) == sum(v({i}) for i in N)", define={"own(v)": "v({i})"})
    assert (verdict.status, verdict.n) == ("refuted", 2)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("shapley(v, i", "brackets"),
        ("1) == (1", "not an expression"),
        ("shaply(v, i) == 0", "Did you mean 'shapley'"),
        ("v(i) == 0", "coalition is needed"),
        ("shapley(i, v) == 0", "cannot take"),
        ("i < j", "no order"),
        ("v({0}) == 0", "player is needed"),
        ("v(N).real == 0", "not part of"),
        ("loop(v) == 0", "recur"),
        ("first(1, 1 / 0) == 1", "divisor is 0"),
        ("v(S) / v(N) == 7", "divisor is 0"),
        ("max(v({i}) for i in S) >= 0", "over nothing"),
        ("factorial(x) > 0", "undefined"),
        ("9**9**9**9 > 0", "limit"),
        ("1e999999999 > 0", "limit"),
        ("(" * 300 + "1" + ")" * 300 + " == 1", "nested"),
        ("1 + " * 3000 + "1 > 0", "limit"),
    ],
    ids=lambda text: text[:25],
)
@pytest.mark.parametrize("n", [None, 2])
def test_a_bad_claim_names_its_cause(statement, cause, n):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.prove(statement, n=n, define={"loop(v)": "loop(v)", "first(a, b)": "a"})


def test_a_claim_undefined_at_a_large_n_is_not_proved():
    with pytest.raises(gt.ClaimError, match="n = 30"):
        gt.prove("(n - 30) / (n - 30) == 1")


def test_too_many_players_are_refused():
    with pytest.raises(gt.LimitError, match="all n"):
        gt.prove("shapley(v, i) == banzhaf(v, i)", n=40)


def test_a_hint_of_the_wrong_sign_is_an_error():
    with pytest.raises(gt.ClaimError, match="0 or more"):
        gt.prove(
            "shapley(lambda S: v(S) / (len(S)**2 + 1), i) >= 0 or n < 9", given=["a >= 0"], hint="-fact1()"
        )


def test_latex_keeps_names_as_text():
    latex = gt.prove("top_one(v) == v(N)  # \\input{x}", define={"top_one(v)": "v(N)"}).latex()
    assert r"\operatorname{top\_one}(v) = v(N)" in latex
    assert "input" not in latex


@pytest.mark.parametrize("statement", ["shapley(v, i) == banzhaf(v, i)", "v(N) == v(S) or n < 14", "n > 0"])
def test_a_verdict_can_go_to_another_process(statement):
    verdict = gt.prove(statement)
    twin = pickle.loads(pickle.dumps(verdict))
    assert (repr(twin), twin.certificate) == (repr(verdict), verdict.certificate)
    if verdict.counterexample:
        everyone = range(verdict.n)
        assert twin.counterexample["v"](everyone) == verdict.counterexample["v"](everyone)
        with pytest.raises(TypeError):
            twin.counterexample["v"] = None
