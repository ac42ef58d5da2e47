"""The full argument."""

import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

import gametheory as gt

DOCS = Path(__file__).parents[2] / "docs"
DOUBLING = ["u({}) == 1", "all(u(S) == 2 * u(S - j) for S in subsets(N) for j in S)"]


def flat(shown):
    return " ".join(str(shown).split())


def test_each_case_has_the_closed_form_of_each_side():
    text = flat(
        gt.prove("shapley(v, i) == sum(dividend(v, T) / len(T) for T in subsets(N) if i in T)").explain()
    )
    assert "If i in R, both sides are 1/len(R)." in text  # Shapley's value of a unanimity game
    assert "larger side is n**2, and the smaller is n" in flat(
        gt.prove("n**2 >= sum(1 for j in N)").explain()
    )


def test_a_product_of_games_is_polarised_and_a_linear_claim_is_not():
    cubic = gt.prove("sum(shapley(lambda S: v(S)**3, j) for j in N) == v(N)**3 - v({})**3")
    linear = gt.prove("sum(shapley(v, j) for j in N) == v(N) - v({})")
    assert "Polarise the gap between the sides, which has degree 3" in flat(cubic)
    assert "polar form" in flat(cubic.explain())
    assert "olar" not in flat(linear) + flat(linear.explain())


def test_lemmas_induction_and_hypotheses_are_told():
    lemma = gt.prove("u(T) == 2**len(T)", given=DOUBLING)
    text = flat(gt.prove("u(N) == 2**n", given=DOUBLING, using=lemma).explain())
    for words in (
        "Lemma 1. u(T) == 2**len(T)",
        "induction on T",
        "Take the case T == {}",
        "By lemma 1",
        "Let H ==",
    ):
        assert words in text


def test_a_proof_for_one_n_lists_its_sum():
    text = flat(gt.prove("v(N) >= 0", given=["v({}) >= 0", "monotone(v)"], n=1).explain())
    assert "1 times v({0}) - v({}) >= 0" in text


@pytest.mark.slow
def test_what_stayed_open_is_in_the_users_terms():
    verdict = gt.prove(
        "own(v, i) >= 0 or n < 5000", define={"own(v, i)": "shapley(v, i) - banzhaf(v, i)"}, time_limit=120
    )
    assert "What stayed open: 0 <= own(v, i)" in flat(verdict)
    assert flat(verdict.explain()) == flat(verdict)


def test_it_is_built_only_from_a_certificate_that_holds():
    verdict = gt.prove("n >= 1")
    verdict._certificate["statement"] = "n >= 2"
    with pytest.raises(gt.CertificateError):
        verdict.explain()


def test_users_text_stays_text():
    explanation = gt.prove("value(v, i) == 0", axioms={"\x1b$\\input{x}": "value(v, i) == 0"}).explain()
    assert "\x1b" not in str(explanation)
    assert "\\input" not in explanation.latex() + explanation._repr_latex_()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(tmp_path):
    verdicts = [
        gt.prove("value(v, i) == shapley(v, i)", axioms={f"é_&{k}": x for k, x in gt.axioms.SHAPLEY.items()}),
        gt.prove("u(T) == 2**len(T)", given=DOUBLING),
        gt.prove("abs(x[i]) / a >= 0", given="a > 0", let={"x": "payoff"}),
        gt.prove("max(v(N), a) >= a", n=2),
        gt.prove("shapley(v, i) == banzhaf(v, i)"),
    ]
    body = "".join(f"{x.explain().latex()}\n" for x in verdicts)
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb,amsthm}\begin{document}"
    (tmp_path / "proofs.tex").write_text(preamble + body + r"\end{document}", encoding="utf-8")
    assert (
        subprocess.run(
            ["pdflatex", "-halt-on-error", "proofs.tex"], cwd=tmp_path, capture_output=True
        ).returncode
        == 0
    )


def test_the_catalogue_page_is_up_to_date():
    page = runpy.run_path(str(DOCS / "write_catalogue.py"))["page"]()
    assert page == (DOCS / "catalogue.md").read_text(encoding="utf-8")
