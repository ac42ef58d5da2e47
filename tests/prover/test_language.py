"""Payoffs, naturals, sequences, orders and names of one's own; the library; and advice on mistakes."""

import json
from fractions import Fraction

import pytest

import gametheory as gt
from tests.fuzzing.models import LET, claim_of, holds, require_true
from tests.fuzzing.one_size import for_oracle

SEMIVALUE = {"semi(v, i, q)": "sum(q[len(S)] * marginal(v, i, S) for S in subsets(N - i))"}


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("banzhaf(v + y, i) == banzhaf(v, i) + y[i]", []),
        ("sum(y(S) for S in subsets(N, m)) == binomial(n - 1, m - 1) * y(N)", []),
        ("y(S) <= y(T)", ["all(y[j] >= 0 for j in N)", "S <= T"]),
        ("v(S) + v(N - S) <= v(N)", ["in_core(v, y)"]),
        ("[shapley(v, j) for j in N](N) == v(N) - v({})", []),
        ("prod(1 + y[j] for j in N) == sum(prod(y[j] for j in S) for S in subsets(N))", []),
        ("prod(s for s in range(1, m + 1)) == factorial(m)", []),
        ("sum(s**2 for s in range(m + 1)) == m * (m + 1) * (2 * m + 1) / 6", []),
        ("sum(1 / (s * (s + 1)) for s in range(1, n + 1)) == n / (n + 1)", []),
        ("sum(1 / s for s in range(n + 1, 2 * n + 1)) == harmonic(2 * n) - harmonic(n)", []),
        ("shapley(lambda S: 1 if len(S) >= m else 0, i) == 1 / n", ["1 <= m <= n"]),
        ("shapley(lambda S: q[len(S)], i) == (q[n] - q[0]) / n", []),
        ("semi(v, i, q) >= 0", ["monotone(v)", "all(q[s] >= 0 for s in range(n))"]),
        ("semi(v, i, q) == shapley(v, i)", ["all(q[s] == weight(s, n) for s in range(n))"]),
        ("sum(1 for o in orders(N) if j in before(o, i)) == factorial(n) / 2", ["i != j"]),
        ("marginal(v, i, before(p, i)) >= 0", ["monotone(v)"]),
        ("subadditive(v)", ["submodular(v)", "v({}) >= 0"]),
        ("influence(v, i) == sum(fourier(v, T)**2 for T in subsets(N) if i in T)", []),
        ("shapley(v, i) == marginal(v, i, {})", ["dummy(v, i)"]),
    ],
)
def test_a_true_claim_is_proved_for_all_n_and_for_one(statement, given):
    require_true(claim_of(statement, given, SEMIVALUE), count=10)
    for n in (None, 2):
        verdict = gt.prove(statement, given=given, let=LET, define=SEMIVALUE, n=n)
        found = gt.check(json.loads(json.dumps(verdict.certificate)))
        assert (found.status, found.n) == ("proved", n)


@pytest.mark.parametrize(
    ("statement", "n"),
    [
        ("y(S) <= y(N)", 1),
        ("prod(y[j] for j in N) == y(N)", 2),
        ("y[i] == y[j] or n < 9", 9),
        ("factorial(m) < 10**6", 1),
        ("binomial(n, m) <= 100", 9),  # binomial(9, 4) is 126
        ("sum(s for s in range(n)) < 100", 15),
        ("q[n] == q[1] + q[-1] - q[n - 2]", 2),
        ("q[n] == 0 or n < 12", 12),
        ("len(before(p, i)) <= 5", 7),
    ],
)
def test_a_counterexample_has_a_value_of_each_sort(statement, n):
    verdict, claim = gt.prove(statement, let=LET), claim_of(statement)
    assert (verdict.status, verdict.n, verdict.undecided) == ("refuted", n, ())
    assert not holds(claim, n, for_oracle(claim, verdict.counterexample))


def test_a_counterexample_has_plain_types():
    found = gt.prove("y[i] + q[m] + len(before(p, i)) == 0", given="m == 2", let=LET, n=2).counterexample
    assert type(found["m"]) is int
    assert list(found["q"]) == [2]
    assert sorted(found["p"]) == [0, 1]
    assert type(found["y"][1]) is Fraction


def test_any_name_can_have_a_sort():
    let = {"f": "game", "A": "coalition", "me": "player", "v": "real", "null_": "real"}
    assert gt.prove("f(A + me) - v >= f(A) - v", given="monotone(f)", let=let).status == "proved"
    assert "let f: game" in str(gt.check(gt.prove("f(N) == f(N)", let=let).certificate))


@pytest.mark.parametrize(
    "name", ["range", "prod", "harmonic", "before", "orders", "value", "variance", "veto"]
)
def test_a_users_name_hides_a_new_one(name):
    assert gt.prove(f"{name}(2) == 3", define={f"{name}(a)": "a + 1"}).status == "proved"
    assert gt.prove(f"{name} + 1 > {name}", let={name: "real"}).status == "proved"


def test_hiding_one_library_name_changes_no_other():
    verdict = gt.prove("sii(v, {i}) + derivative(v) == shapley(v, i)", define={"derivative(v)": "0"})
    assert verdict.status == "proved"
    assert [x.partition("(")[0] for x in verdict.certificate["define"]] == [
        "derivative",
        "derivative_",
        "sii",
    ]


@pytest.mark.parametrize(
    ("name", "true_of", "false_of"),
    [
        ("submodular(v)", [0, 1, 1, 1], [0, 0, 0, 1]),
        ("subadditive(v)", [0, 1, 1, 1], [-1, 1, 1, 1]),
        ("additive(v)", [0, 1, 2, 3], [1, 2, 3, 4]),
        ("simple(v)", [0, 1, 0, 1], [0, 1, 2, 2]),
        ("dummy(v, i)", [1, 3, 5, 7], [0, 1, 1, 1]),
        ("veto(v, i)", [0, 1, 0, 2], [0, 0, 1, 1]),
    ],
)
def test_a_property_in_the_library(name, true_of, false_of):
    assert gt.evaluate(name, {"v": gt.Game(true_of), "i": 0}) is True
    assert gt.evaluate(name, {"v": gt.Game(false_of), "i": 0}) is False


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ("sqrt(a) >= 0", r"y\*\*2 == x"),
        ("range(n) == 0", r"for s in range\(a, b\)"),
        ("v(S + {i}) == 0", r"S \| \{i\}"),
        ("nucleolus(v, i) == 0", "no closed form"),
        ("x[i] == 0", r"--let x:payoff"),
        ("p[n] == 0", r'let=\{"p": "sequence"\}'),
        ("v[S] == 0", "round brackets"),
        ("m >= 0", "--let m:"),
        ("submodulr(v)", "Did you mean 'submodular'"),
        ("value(i) == 0", r"value\(v, i\)"),
        ("value(v, i) == value(v, w, i)", "either"),
    ],
)
def test_an_error_says_what_to_type(statement, advice):
    with pytest.raises(gt.ClaimError, match=advice):
        gt.prove(statement)


@pytest.mark.parametrize(
    ("let", "cause"),
    [
        ({"x": "payof"}, "Did you mean 'payoff'"),
        ({"n": "natural"}, "reserved"),
        ({"x, y": "real"}, "one plain name"),
        ("x:payoff", "must map"),
    ],
)
def test_a_bad_sort_names_its_cause(let, cause):
    with pytest.raises(gt.ClaimError, match=cause):
        gt.prove("0 == 0", let=let)


@pytest.mark.parametrize(
    ("statement", "latex"),
    [
        ("y[i] == y[i]", "{y}_{i}"),
        ("prod(1 for j in S) == 1", r"\prod_{j \in S}"),
        ("sum(1 for s in range(n)) == n", r"\sum_{0 \le s < n}"),
        ("sum(1 for S in subsets(N, 1)) == n", r"S \subseteq N \\ \lvert S \rvert = 1"),
        ("sum(1 for o in orders(N)) > 0", r"o \in \Pi(N)"),
        ("harmonic(n + 1) > 0", "H_{n + 1}"),
        ("[1 for j in N](S) == len(S)", r"\left(1\right)_{j \in N}"),
    ],
)
def test_latex(statement, latex):
    assert latex in gt.prove(statement, let=LET, n=2).latex()
