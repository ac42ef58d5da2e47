import pytest

import gametheory as gt
from tests import claim_oracle, oracles


@pytest.mark.parametrize(
    ("expression", "basis", "formula"),
    [
        ("shapley(v, i)", "dividend", "sum(dividend(v, T) / len(T) for T in subsets(N) if i in T)"),
        ("banzhaf(v, i)", "fourier", "-2 * fourier(v, {i})"),
        (
            "algorithm_value(v, w)",
            "fourier",
            "sum(fourier(v - w, T) / (len(T) + 1) for T in subsets(N) if len(T) % 2 == 0)",
        ),
        ("sum(shapley(v, i) for i in N)", "set", "v(N) - v({})"),
    ],
)
def test_the_textbook_formula_comes_out(expression, basis, formula):
    assert gt.derive(expression, basis=basis).formula == formula


@pytest.mark.parametrize("basis", ["set", "dividend", "fourier"])
@pytest.mark.parametrize(
    "expression", ["data_value(v, w, i)", "a * marginal(v, i, S) + n", "laplacian(v)(S)"]
)
def test_a_derived_formula_is_proved_and_right(expression, basis):
    result = gt.derive(expression, basis=basis, time_limit=120)
    names = {
        "v": claim_oracle.random_game(5, 1),
        "w": claim_oracle.random_game(5, 2),
        "i": 2,
        "a": 3,
        "S": frozenset({0, 4}),
    }
    assert result.verdict.status == "proved"
    assert claim_oracle.value(result.formula, 5, names) == claim_oracle.value(expression, 5, names)


@pytest.mark.parametrize("expression", ["v(S) * v(N)", "abs(v(S))", "v(S) == 0"])
def test_only_linear_numbers_are_derived(expression):
    with pytest.raises(gt.ClaimError):
        gt.derive(expression, basis="fourier")


def test_the_value_that_the_axioms_determine():
    a, b = [3, 1, 4, 1, 5, 9, 2, 6], [2, 7, 1, 8, 2, 8, 1, 8]
    found = gt.characterize(gt.axioms.EXTENDED, n=3).value(gt.Game(a), gt.Game(b))
    assert [*found.data, found.algorithm] == oracles.extended_shapley(a, b)


def test_a_second_solution_meets_the_axioms():
    result = gt.characterize({k: x for k, x in gt.axioms.SHAPLEY.items() if k != "symmetry"}, n=2)
    v = gt.Game([1, 2, 4, 11])
    assert result.second(v) != result.value(v)
    assert (sum(result.second(v)), result.second(gt.Game([1, 1, 4, 4]))[0]) == (10, 0)


def test_a_users_own_axioms():
    efficiency = gt.axioms.SHAPLEY["efficiency"]
    balanced = "value(v, i) - value(without(v, j), i) == value(v, j) - value(without(v, i), j)"
    axioms = {"efficiency": efficiency, "balanced": balanced, "null": gt.axioms.SHAPLEY["null_player"]}
    result = gt.characterize(axioms, n=3, define={"without(v, j)": "lambda S: v(S - {j})"})
    assert (result.dimension, result.value.name) == (0, "the Shapley value")
    assert gt.characterize({"a": efficiency, "b": "value(v, i) == banzhaf(v, i)"}, n=3).dimension is None


def test_a_premise_of_inequalities_counts_by_its_hull():
    def dimension(premise):
        return gt.characterize({"a": f"implies({premise}, value(v, i) == 0)"}, n=2).dimension

    assert [dimension(x) for x in ("monotone(v)", "monotone(v) and monotone(-v)", "v(N) < v(N) - 1")] == [
        0,
        6,
        8,
    ]
    with pytest.raises(gt.ClaimError, match="equations"):
        gt.characterize({"positive": "value(v, i) >= 0"}, n=2)


@pytest.mark.parametrize(
    "text", ["v(S)\nif i in S\nelse v(N)", "v(S) if(i in S) else v(N)", "v(S)  # its worth"]
)
def test_derive_keeps_its_expression_whole(text):
    assert gt.derive(text, basis="dividend").verdict.status == "proved"


def test_only_an_earlier_part_guards_an_axiom():
    aim, guard = "value(v, i) * len(S) / len(S) == v(N)", "S == {}"
    assert gt.characterize({"a": f"{guard} or {aim}"}, n=2).dimension == 0
    with pytest.raises(gt.ClaimError, match="divisor"):
        gt.characterize({"a": f"{aim} or {guard}"}, n=2)
    assert gt.characterize({"a": "value(v, i) == 0 or not null(v, i)"}, n=2).dimension == 4


def test_derive_gives_sympy_no_large_expression(monkeypatch):
    monkeypatch.setattr(
        "gametheory.prover.formulas.coefficients.constant",
        lambda _: pytest.fail("SymPy was called"),
    )
    assert gt.derive("(a + b + c + x + y + z)**6 * v(N)", basis="fourier").verdict.status == "proved"


def test_derive_passes_over_a_candidate_that_is_not_a_number():
    text = "sum(min(len(T) + 1, n - len(T) - 1, 1) * v(T) for T in subsets(S) for j in N) + len(S)"
    assert gt.derive(text, basis="fourier").verdict.status == "proved"


@pytest.mark.parametrize(
    "axiom", ["implies(0 / a > 0, value(v, i) == 0)", "all(value(v, j) == 0 for j in N if 0 / v(N) > 0)"]
)
def test_an_undefined_premise_is_an_error(axiom):
    with pytest.raises(gt.ClaimError, match="division"):
        gt.characterize({"odd": axiom}, n=3)


@pytest.mark.parametrize(
    ("expression", "game", "solve"),
    [
        ("shapley(lambda S: len(S)**3, i)", lambda n, s: len(s) ** 3, gt.shapley),
        ("banzhaf(lambda S: 1 if 2 * len(S) > n else 0, i)", lambda n, s: int(2 * len(s) > n), gt.banzhaf),
        ("banzhaf(lambda S: 3 if len(S) >= n / 2 else 0, i)", lambda n, s: 3 * (2 * len(s) >= n), gt.banzhaf),
        ("banzhaf(lambda S: 1 if len(S) >= 3 else 0, i)", lambda n, s: int(len(s) >= 3), gt.banzhaf),
    ],
)
def test_a_closed_form_has_the_values_of_the_tables(expression, game, solve):
    found = gt.derive(expression)
    assert gt.check(found.verdict.certificate).n is None
    for n in range(1, 9):
        assert found.to_sympy().subs("n", n) == solve(gt.FunctionGame(lambda s, n=n: game(n, s), n))[0]


def test_sizes_and_tests_are_symbols():
    formula = gt.derive("shapley(unanimity(T), i)").to_sympy()
    assert formula.subs({x: True if x.name == "i in T" else 4 for x in formula.free_symbols}) * 4 == 1


def test_no_closed_form_is_said_plainly():
    found = gt.derive("sum(1 for S in subsets(N) if 3 * len(S) < n)")
    assert (found.is_closed, repr(found).startswith("No closed form")) == (False, True)
    with pytest.raises(gt.GameTheoryError, match="No closed form"):
        found.to_sympy()


def test_a_free_game_needs_a_basis_and_is_not_for_sympy():
    with pytest.raises(gt.GameTheoryError, match="Give a basis"):
        gt.derive("v(N)")
    with pytest.raises(gt.GameTheoryError, match="free game"):
        gt.derive("v(N)", basis="set").to_sympy()


def test_a_count_at_a_half_is_not_that_at_another_size():
    count = "all(sum(1 for S in subsets(N) if len(S) == m) == binomial(n, m) for m in range(n + 1))"
    claim = "sum(1 for S in subsets(N) if len(S) == n // 2) == binomial(n, {})"
    assert gt.prove(claim.format("n // 2"), have=count, hint="fact1(n // 2)").status == "proved"
    wrong = claim.format("n // 2 if n < 500 else n // 2 + 1")
    assert gt.prove(wrong, have=count, hint="fact1(n // 2)", time_limit=2).status != "proved"
