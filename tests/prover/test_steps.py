"""A user's steps: what they may be, and what the verdict says when one stays open."""

import re

import pytest

import gametheory as gt
from gametheory.cli.main import main

DOUBLING = ["u({}) == 1", "all(u(S) == 2 * u(S - j) for S in subsets(N) for j in S)"]
QUARTIC = "a**4 + b**4 + c**4 >= a * b * c * (a + b + c)"  # true, and beyond the search


def steps_in(verdict):
    node, found = verdict.certificate["evidence"]["proof"], []
    assert gt.check(verdict.certificate).status == "proved"
    while node["then"]:
        found += [node["statement"]] if node["rule"] == "have" else []
        node = node["then"][-1]
    return found


def text_of(verdict):
    return " ".join(str(verdict).split())


def test_each_link_of_a_chain_is_kept():
    chain = "v(N) >= v(S) + v(N - S) >= v(S)"
    given = ["superadditive(v)", "all(v(T) >= 0 for T in subsets(N))"]
    assert steps_in(gt.prove("v(N) >= v(S)", given=given, have=chain)) == [chain]


def test_a_new_coalition_is_any_coalition():
    verdict = gt.prove("u(N) == 2**n", given=DOUBLING, have="u(T) == 2**len(T)")
    assert steps_in(verdict) == ["all(u(T) == 2**len(T) for T in subsets(N))"]


def test_a_new_natural_reaches_as_far_as_n():
    verdict = gt.prove("x**n <= 1", given="0 <= x <= 1", have="x**m <= 1", let={"m": "natural"})
    assert steps_in(verdict) == ["all(x**m <= 1 for m in range(0, n + 1))"]


def test_a_new_game_makes_a_lemma_that_serves_at_the_claims_games():
    gap = (
        "banzhaf(u, i) - banzhaf(u, j) == sum(u(S + i) - u(S + j) for S in subsets(N - {i, j})) / 2**(n - 2)"
    )
    verdict = gt.prove(
        gap.replace("u(", "abs_of(v)(").replace("(u,", "(abs_of(v),"),
        have=gap,
        define={"abs_of(v)": "lambda S: abs(v(S))"},
    )
    assert gt.check(verdict.certificate).status == "proved"
    assert [x["let"]["u"] for x in verdict.certificate["lemmas"]] == ["game"]


@pytest.mark.thorough
def test_the_claims_names_keep_their_meaning_in_a_lemma():
    assert gt.prove("a * v(N)**2 >= 0", given="a >= 0", have="a * b**2 >= 0").status == "proved"
    verdict = gt.prove("a * v(N)**2 >= 0", given="a >= 0", have="c * b**2 >= 0")
    assert "the step c * b**2 >= 0 is false at n = 1" in text_of(verdict)


def test_a_false_step_gets_its_counterexample_beyond_three_players():
    verdict = gt.prove("v(N) == v(N)", have=["n >= 1", "len(S) <= 4"])
    assert verdict.status == "unknown"
    assert "the step len(S) <= 4 is false at n = 5, S = " in text_of(verdict)


def test_a_step_keeps_its_decimals():
    verdict = gt.prove("n >= 1", have="0 * len(S) + 0.10000000000000000001 == 0.1")
    assert "is false at n = 1" in text_of(verdict)


def test_a_lemma_is_printed_with_its_hypotheses():
    text = text_of(gt.prove("v(N) + 1 >= 0", given="v(N) >= 0", have="v(N) + a**2 >= 0"))
    assert "Lemma 1. 0 <= v(N) + a**2, given 0 <= v(N)." in text


def test_a_step_leaves_the_claims_other_coalitions_behind():
    step = "all(v(R) <= v(U) for U in subsets(N) for R in subsets(U))"
    verdict = gt.prove("v(S) <= v(T)", given=["monotone(v)", "S <= T"], have=step)
    (lemma,) = verdict.certificate["lemmas"]
    assert (lemma["statement"], "S <= T" in lemma["given"]) == ("v(R) <= v(U)", False)


@pytest.mark.thorough
def test_steps_also_show_that_a_divisor_is_not_zero():
    options = {"given": DOUBLING}
    assert "a divisor was not shown" in text_of(gt.prove("u(N) / u(N) == 1", **options))
    assert gt.prove("u(N) / u(N) == 1", have="u(T) == 2**len(T)", **options).status == "proved"


def test_a_false_claim_is_refuted_whatever_its_steps():
    assert gt.prove("shapley(v, i) == banzhaf(v, i)", have="n <= 2").status == "refuted"


def test_the_first_open_step_is_named_with_what_was_known_there():
    text = text_of(
        gt.prove(
            "v(N) == v(N)", have=["g**2 >= 0", QUARTIC, "n == 0"], given=["a + b + c + g > 9"], time_limit=120
        )
    )
    assert f"the step {QUARTIC} stayed open" in text
    assert "fact1(): a + b + c + g - 9 > 0" in text
    assert "fact2(): g**2 >= 0" in text


def test_the_open_step_is_named_when_the_time_limit_passes():
    slow = "sum(shapley(v, i)**2 for i in N)**2 <= n * sum(shapley(v, i)**4 for i in N)"
    assert f"the step {slow} stayed open" in text_of(gt.prove("v(N) == v(N)", have=slow, time_limit=3))


def test_a_hint_may_call_a_steps_fact_as_the_verdict_lists_it():
    step = "a**2 * b**2 + b**2 * c**2 + c**2 * a**2 >= a * b * c * (a + b + c)"
    squares = "((a * b - b * c)**2 + (b * c - c * a)**2 + (c * a - a * b)**2) / 2"
    verdict = gt.prove(QUARTIC, have=step, hint=squares, time_limit=120)
    (name,) = re.findall(r"(fact\d\(\)): a\*\*2 \* b\*\*2", text_of(verdict))
    hint = f"{name} + ((a**2 - b**2)**2 + (b**2 - c**2)**2 + (c**2 - a**2)**2) / 2"
    assert steps_in(gt.prove(QUARTIC, have=step, hint=[squares, hint])) == [step]


def test_a_hint_that_suits_no_part_is_an_error():
    with pytest.raises(gt.ClaimError, match="fact7"):
        gt.prove(QUARTIC, have="a**2 >= 0", hint="fact7()", time_limit=120)


def test_steps_from_the_command_line_and_from_a_claim_file(tmp_path, capsys):
    given = [x for text in DOUBLING for x in ("--given", text)]
    assert main(["prove", "u(N) == 2**n", *given, "--have", "u(T) == 2**len(T)"]) == 0
    assert "Proved for all n" in capsys.readouterr().out
    claim = f'name = "doubling"\nstatement = "u(N) == 2**n"\ngiven = {DOUBLING}\nhave = ["u(T) == 2**len(T)"]'
    (tmp_path / "claims.toml").write_text(f"format = 1\n[[claim]]\n{claim}\n")
    assert main(["verify", str(tmp_path / "claims.toml")]) == 0
