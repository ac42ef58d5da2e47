"""The commands for a toy game."""

import io
from pathlib import Path

import pytest

import gametheory as gt

COSTS = "A=30; B=40; C=50; A+B=60; A+C=65; B+C=70; N=90"


@pytest.mark.parametrize(
    "text",
    [
        "a=1; b=2; a+b=6",
        "a=1, b=2, a+b=6;",
        "a=1 b=2 ab=6",
        "v(1) = 1, v(2) = 2, v(1,2) = 6",
        "{a}=2/2;{b}=2;{a,b}=6",
        "0,1,2,6",
        "0 1 2 6",
        "c(1, 2, 6)",
    ],
)
def test_a_game_typed_or_piped(text, run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-16"))))
    for word in (text, "-"):
        assert run("explore", word, "--json")[1]["shapley"]["hodge"] == ["5/2", "7/2"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a=1; b; ab=3", "Row 2: the value is missing"),
        ("a=1; b=2; ab=x", "Row 3"),
        ("a=1,500, b=2, ab=4", "--decimal"),
        ("1,2,3,4,5,6,7", "--order"),
        ("run=1,2.csv", "Cannot read"),
    ],
)
def test_a_doubtful_game_is_refused(text, cause, run):
    code, message = run("explore", text)
    assert code == 2
    assert cause in message


def test_a_game_of_costs(run):
    words = "--cost --also tau,holler,marginal_vectors --allocation 20 30 40 --json --latex t.tex"
    _, report = run("explore", COSTS, *words.split(), "--plot-core", "core.svg")
    assert report["core"]["vertices"][0] == ["20", "25", "45"]
    holds = {name: x["holds"] for name, x in report["properties"].items()}
    assert (holds["subadditive"], holds["superadditive"], holds["concave"]) == (True, False, False)
    assert (report["allocation"]["in_core"]["holds"], report["allocation"]["in_kernel"]["holds"]) == (
        True,
        False,
    )
    assert report["allocation"]["excesses"][0] == {"coalition": ["B", "C"], "excess": "0"}
    assert report["marginal_vectors"][0]["vector"] == ["30", "30", "30"]
    assert report["left_out"][0].startswith("holler")
    assert r"player & Shapley & Tau \\" in Path("t.tex").read_text(encoding="utf-8")
    assert Path("core.svg").exists()


def test_decimal_commas_in_a_typed_game(run):
    assert run("explore", "a=1,5; b=2,5; a+b=6,5", "--json")[1]["grand_value"] == 6.5


def test_tables_do_not_replace_the_game(run):
    Path("v.csv").write_text(COSTS, encoding="utf-8")
    assert run("explore", "v.csv", "--latex", "./v.csv")[0] == 2
    assert Path("v.csv").read_text(encoding="utf-8") == COSTS


def test_an_undefined_nucleolus_leaves_the_rest_of_the_report(run):
    assert "--cost" in run("explore", COSTS, "--also", "nucleolus", "--json")[1]["left_out"][0]


def test_votes(run):
    assert run("explore", "[4; 3, 2, 1]", "--json")[1]["shapley"]["hodge"] == ["2/3", "1/6", "1/6"]
    _, report = run("explore", "majority", "--also", "minimal_winning,johnston,vertices", "--json")
    assert report["core"]["witness"][0] == {"coalition": [0, 1], "weight": "1/2"}
    assert (report["minimal_winning"], report["vertices"]) == ([[0, 1], [0, 2], [1, 2]], [])
    _, report = run("explore", "security_council", "--json")
    assert (len(report["veto_players"]), list(map(len, report["symmetric_players"]))) == (5, [5, 10])


@pytest.mark.parametrize(
    ("words", "total", "is_empty"),
    [
        ("--transform savings", "30", False),
        ("--transform dual", "90", False),
        ("--transform unit", "1", False),
        ("--subgame C A", "65", False),
        ("--reduce A B --allocation 20,30,40", "50", False),
    ],
)
def test_a_report_on_a_derived_game(words, total, is_empty, run):
    _, report = run("explore", COSTS, "--cost", "--json", *words.split())
    assert (report["grand_value"], report["core"]["is_empty"]) == (total, is_empty)


def test_range(run):
    _, report = run("range", "0,0,0,x,0,x,x,1", "--order", "bitmask", "--json")
    assert report["ranges"]["convex"] == {"low": "0", "high": "1/2"}
    assert (report["ranges"]["nonempty_core"], report["ranges"]["concave"]) == (
        {"low": None, "high": "2/3"},
        None,
    )
    Path("v.csv").write_text("coalition,value\r\na,0.5t\r\nb,1 - t/4\r\na+b,2\r\n", encoding="utf-8")
    assert "x <= 1/2\n" in run("range", "a=b=2(x+1/4); a+b=3", "--property", "convex")[1]
    assert "t <= 4\n" in run("range", "v.csv", "--symbol", "t", "--property", "convex")[1]


@pytest.mark.parametrize(
    "text", ["a=x; b=(1-x; ab=2", "0,x*x,1,2", "0,1,2,3", "a=1,5x; b=1; ab=3", "0,x/0,1,2"]
)
def test_range_refuses_what_it_cannot_read(text, run):
    assert run("range", text)[0] == 2


def test_find(run):
    code, report = run(
        "find", "v({}) == 0", "superadditive(v)", "--core", "empty", "--json", "--save", "v.csv"
    )
    assert (code, report["n"], report["by_kernel"]) == (0, 3, [1, 2])
    assert gt.core(gt.read_game("v.csv")).is_empty
    code, text = run("find", "v({}) == 0", "convex(v)", "--core", "empty", "--max-players", 2)
    assert (code, text.splitlines()[0]) == (1, "No game was found")
    assert run("find", "x[i] > v(N)", "--let", "x:payoff", "--json")[1]["others"].keys() == {"x", "i"}


def test_axioms(run):
    code, text = run(
        "axioms", "own(v, i)", "--define", "own(v, i) = v({i})", "--show", "efficiency", "--latex", "t.tex"
    )
    assert code == 0
    assert "Refuted at n = 2" in text
    assert r"null player & yes \\" in Path("t.tex").read_text(encoding="utf-8")


def test_a_small_float_beside_a_huge_one_is_not_printed_as_0(run):
    _, text = run("explore", "a=10.0; b=12; a+b=1e15", "--also", "dividends")
    assert text.partition("Harsanyi dividends")[2].split()[2:6] == ["{a}", "10", "{b}", "12"]


def test_find_refuses_a_suffix_before_it_searches(run):
    code, text = run("find", "v(N) > 0", "--save", "game.txt")
    assert (code, text.startswith("gametheory: The suffix of --save")) == (2, True)


def test_rounding_alone_is_printed_as_0(run):
    _, text = run("explore", "a=.1; b=.2; c=0; a+b=.3; a+c=.1; b+c=.2; N=.3", "--also", "dividends")
    assert "e-17" not in text


def test_a_vote_leads_with_seats_beside_power(run):
    code, said = run("explore", "[2/3; Red=60, Green=25, Blue=15]")
    assert code == 0
    assert said.splitlines()[2].split() == ["Red", "60", "60.0%", "66.7%", "60.0%"]
    assert "It takes 67 of the 100 seats" in said


def test_a_report_on_costs_has_the_core_first_and_one_table(run):
    _, said = run("explore", "airport", "--also", "nucleolus,banzhaf", "--digits", "2")
    assert said.index("The core is not empty") < said.index("Spectrum")
    rows = [line.split() for line in said.partition("side by side\n")[2].splitlines()]
    assert rows[1] == ["0", "0.25", "0.50", "0.13"]
    assert rows[-1] == ["in", "the", "core", "yes", "yes", "no"]


@pytest.mark.parametrize("flags", [[], ["--exact"]])
def test_a_bill_keeps_its_cents(run, flags):
    _, said = run("explore", "A=1635201.55; B=1408262.10; A+B=3016077.35", "--cost", *flags)
    assert "1394568.95" in said
    assert "/" not in said


def test_derive_says_when_it_has_no_closed_form(run):
    assert run("derive", "shapley(lambda S: len(S)**2, i)")[0] == 0
    code, said = run("derive", "sum(1 for S in subsets(N) if 3 * len(S) < n)")
    assert (code, said.startswith("No closed form")) == (3, True)
