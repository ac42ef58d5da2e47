"""Claims about every linear value that meets some axioms."""

import pickle

import pytest

import gametheory as gt
from tests import claim_oracle

EFFICIENCY, SYMMETRY, NULL = gt.axioms.SHAPLEY.values()
SHAPLEY = "value(v, i) == shapley(v, i)"
AVERAGE = {"average(v, S)": "sum(v(S) - v(S - j) for j in S) / len(S)"}


def unnamed(*axioms):
    return {f"axiom {k}": text for k, text in enumerate(axioms)}


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("statement", "axioms"),
    [
        (
            SHAPLEY,
            [
                SYMMETRY,
                "implies(all(v(S) == v(S & U) for S in subsets(N)), "
                "sum(value(v, j) for j in U) == v(U) - v({}))",
            ],
        ),
        (
            SHAPLEY,
            [
                EFFICIENCY,
                NULL,
                "implies(symmetric(w, i, j), value(v + w, i) - value(v, i) == value(v + w, j) - value(v, j))",
            ],
        ),
        (
            SHAPLEY,
            [
                EFFICIENCY,
                NULL,
                "value(lambda S: v(S if iff(i in S, j in S) else S ^ {i, j}), i) == value(v, j)",
            ],
        ),
        (SHAPLEY, ["implies(v({}) == 0, sum(value(v, j) for j in N) == v(N))", SYMMETRY, NULL]),
        (
            "value(v, i) == sum(weight(len(S) - 1, n) * average(v, S) for S in subsets(N) if i in S)",
            [
                EFFICIENCY,
                SYMMETRY,
                "implies(all(average(v, S + i) == 0 for S in subsets(N)), value(v, i) == 0)",
            ],
        ),
        (
            "value(v, i) == "
            "sum(weight(len(S), n) * (2 * v(S + i) - v(S)) / 2**(n - len(S)) for S in subsets(N - i))",
            [
                "sum(value(v, j) for j in N) == v(N) - v({}) / 2**n",
                SYMMETRY,
                "implies(all(v(S + i) == v(S) / 2 for S in subsets(N - i)), value(v, i) == 0)",
            ],
        ),
        (
            "implies(v({}) == 0, value(v, i) == shapley(v, i))",
            [f"implies(v({{}}) == 0, {x})" for x in (EFFICIENCY, SYMMETRY, NULL)],
        ),
        ("implies(monotone(v), value(v, i) >= 0)", [EFFICIENCY, SYMMETRY, NULL]),
        ("implies(i in T, value(unanimity(T), i) == 1 / len(T))", [EFFICIENCY, SYMMETRY, NULL]),
        ("value(a * v + w, i) == a * value(v, i) + value(w, i)", []),
    ],
)
def test_what_follows_from_axioms_is_proved_for_all_n_and_for_one(statement, axioms):
    for n in (None, 3):
        verdict = gt.prove(statement, axioms=unnamed(*axioms), define=AVERAGE, n=n)
        found = gt.check(verdict.certificate)
        assert (found.status, found.n, found.warnings) == ("proved", n, ())
        assert verdict.latex()


@pytest.mark.parametrize(
    ("axioms", "n"),
    [
        ([SYMMETRY, NULL], 1),
        ([EFFICIENCY, NULL], 2),
        ([EFFICIENCY, SYMMETRY, "implies(monotone(v), value(v, i) >= 0)"], 2),
        ([EFFICIENCY, SYMMETRY, "implies(inessential(v), value(v, i) == marginal(v, i, {}))"], 3),
    ],
)
def test_a_counterexample_is_a_value_that_meets_the_axioms(axioms, n):
    verdict = pickle.loads(pickle.dumps(gt.prove(SHAPLEY, axioms=unnamed(*axioms))))
    assert (verdict.status, verdict.n) == ("refuted", n)
    value, v, i = (verdict.counterexample[name] for name in ("value", "v", "i"))
    assert value(v)[i] != gt.shapley(v)[i]
    if EFFICIENCY in axioms:
        other = gt.FunctionGame(claim_oracle.random_game(n, 0), n)
        assert sum(value(other)) == other(range(n)) - other([])


@pytest.mark.parametrize("n", [None, 2])
def test_a_proof_needs_each_axiom(n):
    certificate = gt.prove(SHAPLEY, axioms=gt.axioms.SHAPLEY, n=n).certificate
    for name in gt.axioms.SHAPLEY:
        with pytest.raises(gt.CertificateError):
            gt.check(certificate | {"axioms": certificate["axioms"] | {name: "value(v, i) == value(v, i)"}})


def test_axioms_that_conflict_are_flagged():
    verdict = gt.prove("value(v, i) == 7", axioms=unnamed(EFFICIENCY, "value(v, i) == 0"), n=2)
    assert verdict.vacuous
    verdict = gt.prove(SHAPLEY, axioms=unnamed(EFFICIENCY, SYMMETRY, NULL, "value(v, i) == value(v, j)"))
    assert verdict.vacuous
    assert "No linear value meets the axioms at n = 2, 3" in str(gt.check(verdict.certificate))


def test_an_axioms_name_stays_text():
    verdict = gt.prove("value(v, i) == 0", axioms={"\x1b[2K\\input{x}": "value(v, i) == 0"})
    assert "\x1b" not in str(verdict) + str(gt.check(verdict.certificate))
    assert "\\input" not in verdict.latex()


@pytest.mark.thorough
def test_characterize_proves_that_a_mixture_is_the_only_value():
    axioms = unnamed(EFFICIENCY, SYMMETRY, "implies(null(v, i), value(v, i) == (v(N) - v({})) / (4 * n))")
    found = gt.characterize(axioms | {"again": EFFICIENCY})
    assert (found.n, found.dimension, found.redundant) == (None, 0, ("axiom 0", "again"))
    assert [x.status for x in (found.verdict, *found.existence)] == ["proved"] * 5
    v = gt.FunctionGame(claim_oracle.random_game(6, 0), 6)
    assert list(found.value(v)) == [(3 * x + sum(gt.shapley(v)) / 6) / 4 for x in gt.shapley(v)]


def test_characterize_names_the_size_at_which_a_value_is_not_unique():
    found = gt.characterize(unnamed(EFFICIENCY, SYMMETRY))
    assert (found.n, found.dimension, found.verdict) == (2, 1, None)


def test_characterize_takes_no_small_size_for_all():
    found = gt.characterize(unnamed(f"n > 4 or {SHAPLEY}"), time_limit=120)
    assert found.n == 4
    assert "No formula was proved for all n" in str(found)


def test_characterize_prefers_a_short_formula():
    found = gt.characterize(unnamed(NULL, "implies(veto(v, i), value(v, i) == v(N))"))
    assert (found.n, str(found.value)) == (None, "value(v, i) = v(N) - v(N - {i})")
