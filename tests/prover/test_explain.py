"""The printed proof. `test_prove.test_the_catalogue` evaluates each link of each proof in proofs/."""

import re
import runpy
import shutil
import statistics
import subprocess
from pathlib import Path
from unittest import mock

import pytest

import gametheory as gt
from gametheory.prover.questions.verifying import outcomes
from gametheory.prover.reports.narration import chains
from tests.narration_oracle import faults_in, links_of

DOCS = Path(__file__).parents[2] / "docs"
DOUBLING = ["u({}) == 1", "all(u(S) == 2 * u(S - j) for S in subsets(N) for j in S)"]
LOCAL_MAXIMUM = ["submodular(v)", "all(v(S ^ {j}) <= v(S) for j in N)"]


def flat(shown):
    return " ".join(str(shown).split())


def argument(verdict):
    """The lines of the full argument, without the claim."""
    return [flat(x) for x in str(verdict.explain()).partition("\n\n")[2].splitlines()]


@pytest.fixture(scope="module")
def uniqueness():
    return gt.prove("value(v, i) == shapley(v, i)", axioms=gt.axioms.SHAPLEY)


@pytest.fixture(scope="module")
def catalogue():
    return runpy.run_path(str(DOCS / "write_catalogue.py"))


def test_shapleys_theorem_reads_as_in_a_textbook(uniqueness):
    assert argument(uniqueness) == [
        "By linearity it is enough to take v = unanimity(T), for each coalition T.",
        "Case i in T.",
        "len(T) * value(v, i) = sum(value(v, j) for j in T) by symmetry",
        "= sum(value(v, j) for j in N) by null_player",
        "= 1 by efficiency",
        "So value(v, i) = 1 / len(T) = shapley(v, i).",
        "Case i not in T.",
        "value(v, i) = 0 = shapley(v, i), by null_player.",
    ]


def test_latex_and_a_notebook_have_the_same_displays_in_the_fields_notation(uniqueness):
    explanation = uniqueness.explain()
    displays = [
        re.findall(r"\\begin\{align\*\}.*?\\end\{align\*\}", x, re.DOTALL)
        for x in (explanation.latex(), explanation._repr_markdown_())
    ]
    assert len(displays[0]) == 1
    assert displays[0] == displays[1]
    for symbol in (r"\varphi_{i}(v)", "u_{T}", r"\lvert T \rvert"):
        assert symbol in explanation.latex()


@pytest.mark.thorough
def test_the_summary_is_the_start_of_the_argument():
    verdict = gt.prove(
        "v(S & T) <= v(S) and v(S | T) <= v(S)", given=LOCAL_MAXIMUM, have=["v(S & T) <= v(S)"]
    )
    summary = [flat(x) for x in str(verdict).splitlines()[1 + len(LOCAL_MAXIMUM) :]]
    (cut,) = [k for k, x in enumerate(summary) if x.startswith("... and")]
    assert summary[:cut] == argument(verdict)[:cut]
    assert f"{len(argument(verdict)) - cut} more lines" in summary[cut]


def test_an_identity_shows_its_sum_what_closes_it_and_the_result():
    text = flat(gt.prove("inner(v, w) == sum(fourier(v, T) * fourier(w, T) for T in subsets(N))").explain())
    assert "take v = character(R) and w = character(U)" in text
    assert "= sum((-1)**len(S & R) * (-1)**len(S & U) for S in subsets(N)) / 2**n by definition" in text
    assert "= (1 if U == R else 0) by the binomial theorem" in text


@pytest.mark.slow
def test_a_product_of_games_takes_as_many_basis_games_as_its_degree():
    cubic = gt.prove("sum(shapley(lambda S: v(S)**3, j) for j in N) == v(N)**3 - v({})**3")
    assert "degree 3 in v, so take v = unanimity(T) + unanimity(R) + unanimity(U)" in flat(cubic)


def test_a_hypothesis_is_cited_by_its_name():
    verdict = gt.prove("v(S | T) >= v(S) + v(T) - v(S & T)", given={"supermodularity": "convex(v)"})
    assert argument(verdict) == ["v(S | T) >= v(S) + v(T) - v(S & T), by supermodularity."]


def test_a_lemma_is_proved_before_it_is_cited():
    lemma = gt.prove("u(T) == 2**len(T)", given=DOUBLING)
    text = " ".join(argument(gt.prove("u(N) == 2**n", given=DOUBLING, using=lemma)))
    assert re.match(r"Lemma 1\. u\(T\) == 2\*\*len\(T\).* induction on len\(T\).*The claim.*Lemma 1", text)


def test_steps_are_the_lemmas_and_the_search_adds_none_to_drop_assumptions():
    steps = [
        "all(v(R) <= v(R - j) for R in subsets(N) if S <= R for j in R - S)",
        "all(v(R) <= v(S) for R in subsets(N) if S <= R)",
    ]
    verdict = gt.prove("v(T) <= v(S)", given=[*LOCAL_MAXIMUM, "S <= T"], have=steps)
    stated = [x for x in argument(verdict) if x.startswith("Lemma")]
    assert stated == [f"Lemma {k}. {x}." for k, x in enumerate(steps, 1)]
    assert not faults_in(verdict)


def test_lemmas_are_numbered_as_they_stand_and_none_is_proved_twice():
    verdict = gt.prove("v(N) >= v({})", given="monotone(v)", have=["v(N) >= v(S)", "v(S) >= v({})"])
    stated = [x.split(". ", 1) for x in argument(verdict) if x.startswith("Lemma")]
    assert [name for name, _ in stated] == ["Lemma 1", "Lemma 2", "Lemma 3"]
    assert len({statement for _, statement in stated}) == 3


def test_calls_of_different_definitions_do_not_cancel():
    define = {"f(v)": "sum(v({j}) for j in N)", "g(v)": "sum(v(N - j) for j in N)"}
    verdict = gt.prove("f(v) + 1 <= 2", given=["f(v) <= g(v)", "g(v) <= 1"], define=define)
    assert [text for text, _ in links_of(verdict)]
    assert not faults_in(verdict)


def test_a_false_link_is_caught_by_the_oracle_and_is_never_printed():
    verdict = gt.prove("v(N) >= 0", given=["v(N) >= v({})", "v({}) >= 0"])
    told = chains.told

    def with_equations(*arguments):
        return [x._replace(links=tuple(y._replace(relation="=") for y in x.links)) for x in told(*arguments)]

    assert not faults_in(verdict)
    with mock.patch.object(chains, "told", with_equations):
        assert len(faults_in(verdict)) == 2
        assert argument(verdict) == ["So 0 <= v(N) (v(N) >= v({}) and v({}) >= 0)."]


def test_a_proof_for_one_n_lists_its_sum():
    lines = argument(gt.prove("v(N) >= 0", given=["v({}) >= 0", "monotone(v)"], n=1))
    assert lines[-3:] == ["v({}) >= 0.", "v({0}) - v({}) >= 0.", "-v({0}) > 0."]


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
    name = "\x1b$\\input{x} <img src=x> [link](x)"
    explanation = gt.prove("value(v, i) == 0", axioms={name: "value(v, i) == 0"}).explain()
    assert "\x1b" not in str(explanation)
    assert "\\input" not in explanation.latex() + explanation._repr_latex_()
    assert not re.search(r"\\input|<img", explanation._repr_markdown_())
    assert "[link]" not in re.sub(r"\$.*?(?<!\\)\$", "", explanation._repr_markdown_())


@pytest.mark.thorough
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


def test_the_catalogue_page_is_up_to_date(catalogue):
    page = catalogue["page"]()
    assert page == (DOCS / "catalogue.md").read_text(encoding="utf-8")
    results, _, refuted = page.partition("## Refuted claims")
    assert "**False**" not in results
    assert all("**False**" in x for x in refuted.splitlines() if x.startswith("- ["))


def test_each_result_links_to_its_proof(catalogue):
    links = re.findall(r"^- \[(.*?)\]\((.*?)#", catalogue["page"](), re.MULTILINE)
    assert len(links) == sum(map(len, catalogue["claims_by_file"]().values()))
    for name, path in links:
        assert f"\n## {name}\n" in (DOCS / path).read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_pages_of_proofs_are_up_to_date(catalogue):
    for path, text in catalogue["pages_of_proofs"]():
        assert text == path.read_text(encoding="utf-8"), path.name


@pytest.mark.slow
def test_the_median_proof_has_under_15_lines(catalogue):
    entries = [x for claims in catalogue["claims_by_file"]().values() for x in claims]
    verdicts = [outcomes(x, 300)[-1].result for x in entries]
    lengths = [len(str(x.explain()).splitlines()) for x in verdicts if x.status == "proved"]
    assert statistics.median(lengths) < 15
