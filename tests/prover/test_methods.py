"""Each method of the search, on results that are not in the catalogue; and its independence of the clock."""

import json
import os
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

import gametheory as gt
from gametheory.kernel import budget
from tests.fuzzing.models import LET, claim_of, require_true

DEFINE = {
    "mean(v)": "sum(v(S) for S in subsets(N)) / 2**n",
    "boolean(v)": "all(v(S) == 1 or v(S) == -1 for S in subsets(N))",
}
POSITIVE = "all(dividend(v, T) >= 0 for T in subsets(N))"


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        # Instances, and coefficients in a basis
        ("mean(v) <= (v(N) + v({})) / 2", ["convex(v)"]),
        ("shapley(v, i) <= v(N) - v(N - i)", [POSITIVE]),
        # Chains
        ("v(S | T) == v(S)", ["all(null(v, j) for j in T)"]),
        ("v(S) >= sum(v({j}) for j in S)", ["superadditive(v)", "v({}) == 0"]),
        # Squares and products
        ("banzhaf(v, i)**2 <= 4 * variance(v)", []),
        ("2 * mean(lambda S: v(S) * w(S)) <= mean(lambda S: v(S)**2 + w(S)**2)", []),
        ("a * b > 0", ["a > 0", "b > 0"]),
        ("semivalue(v, i, w) >= 0", ["monotone(v)", "all(w(S) >= 0 for S in subsets(N))"]),
        # Cases, point by point
        ("monotone(lambda S: max(v(S), w(S)))", ["monotone(v)", "monotone(w)"]),
        ("abs(shapley(v, i)) <= sum(weight(len(S), n) * abs(marginal(v, i, S)) for S in subsets(N - i))", []),
        ("abs(mean(v)) <= 1", ["boolean(v)"]),
        # Division
        ("x / x == 1", ["x > 0"]),
        ("shapley(v / a, i) == shapley(v, i) / a", ["a != 0"]),
        ("1 / a < 0", ["a < 0"]),
        # Existence
        ("not null(v, i)", ["shapley(v, i) != 0"]),
        ("any(not null(v, j) for j in N)", ["v(N) != v({})"]),
        # Thresholds, and reals that are whole
        ("shapley(lambda S: 1 if 4 * len(S) >= 3 * n else 0, i) == 1 / n", []),
        ("factorial(a + 1) == (a + 1) * factorial(a)", ["a % 1 == 0", "a >= 0"]),
    ],
)
def test_a_result_is_proved_unaided(statement, given):
    require_true(claim_of(statement, given, DEFINE), count=10)
    verdict = gt.prove(statement, given=given, define=DEFINE, let=LET, time_limit=120)
    assert (verdict.status, verdict.n) == ("proved", None)
    assert gt.check(json.loads(json.dumps(verdict.certificate))).status == "proved"
    assert str(verdict.explain())


def test_a_divisor_that_may_be_zero_is_never_passed():
    with pytest.raises(gt.ClaimError, match="a divisor is 0"):
        gt.prove("x / x == 1", given="x >= 0")
    verdict = gt.prove("n < 5000 or x / x == 1", time_limit=120)
    assert verdict.status == "unknown"
    assert "What stayed open: x != 0" in str(verdict)


def test_a_game_of_zeros_and_ones_is_tried_first():
    verdict = gt.prove("banzhaf(v, i) == shapley(v, i) * sum(banzhaf(v, j) for j in N)", given="simple(v)")
    assert (verdict.status, verdict.n, verdict.undecided) == ("refuted", 3, ())


def test_a_quadratic_form_fails_along_an_eigenvector():
    # The largest eigenvalue of the left side is n.
    verdict = gt.prove("y(N)**2 <= 9 * sum(y[j]**2 for j in N) / 2", let=LET)
    assert (verdict.status, verdict.n, verdict.undecided) == ("refuted", 5, ())


def test_a_hypothesis_that_was_of_no_use_is_named():
    verdict = gt.prove("n < 5000 or v(N) > 1", given=["v(N) != 0", "v({}) == 0"], time_limit=120)
    assert "gives no fact for a hint, and may need cases or a step: v(N) != 0" in " ".join(
        str(verdict).split()
    )


STATEMENT, GIVEN = "v(T) <= v(S) + sum(marginal(v, j, S) for j in T - S)", ["submodular(v)", "S <= T"]


def certificate():
    return gt.prove(STATEMENT, given=GIVEN, time_limit=1e6).certificate


def test_a_machine_a_thousand_times_slower_gives_the_same_certificate(monkeypatch):
    usual = certificate()
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: 1000 * time.monotonic()))
    assert certificate() == usual is not None


def test_another_process_gives_the_same_certificate():
    call = f"gt.prove({STATEMENT!r}, given={GIVEN})"
    script = f"import gametheory as gt, json; print(json.dumps({call}.certificate))"
    for seed in "12":
        run = subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        )
        assert json.loads(run.stdout) == certificate()
