import subprocess
import sys
from pathlib import Path

import pytest

CLAIM = "shapley(v, i) == banzhaf(v, i)"


def test_explore(run):
    code, report = run(
        "explore", "glove", "--also", "nucleolus,banzhaf,least_core,sii", "--json", "--plot", "v.svg"
    )
    assert (code, report["nucleolus"], report["least_core"]["epsilon"]) == (0, ["0", "0", "1"], "0")
    assert report["shapley"] == {
        method: ["1/6", "1/6", "2/3"] for method in ("definition", "hodge", "fourier")
    }
    assert Path("v.svg").read_text(encoding="utf-8").startswith("<?xml")


@pytest.mark.parametrize(
    "name", ["electoral_college", "glove_market", "security_council", "airport", "bankruptcy"]
)
def test_explore_the_gallery(name, run):
    assert run("explore", name, "--also", "banzhaf")[0] == 0


def test_explore_with_weights_unions_and_links(run):
    words = "--union Alice Bob --link Alice Claire --weights 1 1 1 --beta 1 1 --json"
    _, report = run("explore", "glove", *words.split())
    assert (report["owen"], report["myerson"]) == (["1/4", "1/4", "1/2"], ["1/2", "0", "1/2"])
    assert report["weighted_shapley"] == report["beta_shapley"] == ["1/6", "1/6", "2/3"]
    assert run("explore", "airport", "--also", "nucleolus", "--cost", "--json")[1]["nucleolus"][0] == "1/2"
    assert run("explore", "glove", "--union", "Alicia")[0] == 2


def test_extended(run):
    Path("a.csv").write_text("x,1\ny,1\nx|y,2\n")
    _, report = run("extended", "a.csv", "0", "--json", "--plot", "v.png")
    assert (report["algorithm"], report["data"]) == ("1", ["1/2", "1/2"])
    assert Path("v.png").read_bytes().startswith(b"\x89PNG")


def test_exit_codes(run):
    words = [
        [CLAIM, "-n", 2],
        [CLAIM],
        ["v(i) == 0"],
        ["sum(1 / len(S)**2 for S in subsets(N) if S != {}) < 2**n", "--time-limit", 3],
    ]
    assert [run("prove", *x)[0] for x in words] == [0, 1, 2, 3]


def test_a_certificate_goes_through_a_file(run):
    run("prove", "top(v) == v(N)", "--define", "top(v, U=N) = v(U)", "--certificate", "c.json")
    code, printed = run("check", "c.json")
    assert code == 0
    assert printed.startswith(
        "Accepted: proved for all n: top(v) == v(N)\n  where top(v, U=N) = v(U)\n  Spot"
    )
    Path("c.json").write_text(Path("c.json").read_text().replace("== v(N)", "== v({})"))
    assert run("check", "c.json")[0] == 1


def test_derive(run):
    assert (
        run("derive", "banzhaf(v, i)", "--basis", "fourier", "--json")[1]["formula"] == "-2 * fourier(v, {i})"
    )


def test_a_version_1_claim_file(run):
    assert run("verify", Path(__file__).parents[1] / "samples/claims-v1.toml")[1].endswith(
        "3 of 3 as expected.\n"
    )


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ('format = 1\n[[claim]]\nname = "x"\nstatement = "v(N) == 0"', 1, "Expected: proved"),
        (
            'format = 1\n[[claim]]\nname = "x"\nstatement = "n < 4"\nexpect = "refuted"\nfails_at = 3',
            1,
            "at n = 4",
        ),
        ('format = 1\n[[axioms]]\nname = "x"\nsystem = "SHAPLEY"\nn = 2\ndimension = 1', 1, "dimension 0"),
        ('format = 1\n[[claim]]\nname = "x"\nstatement = "1 == 1"\ngivn = []', 2, "Did you mean 'given'"),
        ('format = 1\n[[claim]]\nname = "x"\nstatement = "1 == 1"\nn = []', 2, "n lists no size"),
        ("format = 2", 2, "format = 1"),
        ("format = 1", 2, "nothing to verify"),
    ],
)
def test_verify_fails(text, code, cause, run):
    Path("claims.toml").write_text(text)
    found, printed = run("verify", "claims.toml")
    assert (found, cause in printed) == (code, True)


def test_audit_a_users_function(run, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    Path("mine.py").write_text("def nothing(v, budget, seed):\n    return [0] * v.n\n")
    code, report = run("audit", "mine:nothing", "--json", "--plot", "a.pdf")
    assert (code, report["axioms"]["efficiency"]) == (1, "broken")


@pytest.mark.thorough
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("words", [["prove", "a == a"], ["explore", "glove"]], ids=lambda x: x[0])
@pytest.mark.parametrize("errors_too", [False, True])
def test_a_full_disk_is_not_a_refutation(words, errors_too):
    with open("/dev/full", "w") as full:
        errors = full if errors_too else subprocess.PIPE
        done = subprocess.run(
            [sys.executable, "-m", "gametheory", *words], stdout=full, stderr=errors, text=True
        )
    assert done.returncode == 2
    assert errors_too or done.stderr == "gametheory: Cannot write the output: No space left on device.\n"


def test_a_fault_of_our_own_is_not_a_refutation(run, monkeypatch):
    monkeypatch.setattr("gametheory.cli.commands.prove.prove", lambda *_, **__: 1 / 0)
    code, text = run("prove", "a == a")
    assert (code, "ZeroDivisionError" in text) == (70, True)


def test_a_read_only_file_is_not_replaced(run):
    Path("c.json").write_text("kept")
    Path("c.json").chmod(0o444)
    code, text = run("prove", "a == a", "--certificate", "c.json")
    assert (code, "read-only" in text, Path("c.json").read_text()) == (2, True, "kept")


def test_a_quiet_verify_shows_surprises_and_counts_the_rest(run):
    claims = {
        "always": 'statement = "n >= 1"',
        "again": 'statement = "n + 1 > n"',
        "small": 'statement = "n < 3"\nn = [1, 2]',
        "known": 'statement = "n < 3"\nexpect = "refuted"\nfails_at = 3',
        "surprise": 'statement = "n < 2"',
    }
    entries = [f'[[claim]]\nname = "{name}"\n{fields}\n' for name, fields in claims.items()]
    Path("a.toml").write_text("format = 1\n" + "".join(entries))
    code, printed = run("verify", "a.toml", "--quiet")
    assert (code, printed.splitlines()[0].split()[:2]) == (1, ["FAIL", "a.toml:surprise"])
    assert [line.strip() for line in printed.splitlines()[-4:]] == [
        "2  proved for all n",
        "2  refuted by a counterexample",
        "1  proved for the sizes that are listed",
        "4 of 5 as expected.",
    ]
    assert "always" not in printed


def test_verify_skips_hidden_files(run):
    Path("a.toml").write_text('format = 1\n[[claim]]\nname = "a"\nstatement = "n == n"\n')
    Path("._a.toml").write_bytes(b"\0\5\x16\7\0\2\0\0\xb0")
    assert run("verify", ".")[0] == 0


def test_a_files_control_characters_do_not_reach_the_terminal(run):
    Path("v.csv").write_text("a,1\n\x1b[2Jb,2\na|c,4\n")
    code, text = run("explore", "v.csv")
    assert (code, "\x1b" in text, r"\x1b[2Jb" in text) == (2, False, True)


def test_prove_takes_sorts_axioms_and_lemmas(run):
    assert (
        run("prove", "value(v, i) == shapley(v, i)", "--axioms", "SHAPLEY", "--certificate", "one.json")[0]
        == 0
    )
    claim = ["prove", "value(x, i) == x[i]", "--let", "x:payoff", "--using", "one.json"]
    assert run(*claim, "--axioms", "SHAPLEY", "--have", "shapley(x, i) == x[i]", "--cases", "n == 1")[0] == 0
    assert "rests on an axiom" in run(*claim, "--axiom", "zero: value(v, i) == 0")[1]
    assert "as in x:payoff" in run("prove", "x[i] == 0", "--let", "x=payoff")[1]


def test_prove_explains(run):
    printed = run("prove", "shapley(dual(v), i) == shapley(v, i)", "--explain")[1]
    assert "= (1 / len(T) if i in T else 0)" in printed
    assert r"\begin{proof}" in run("prove", "n >= 1", "--explain", "--latex")[1]


@pytest.mark.parametrize("jobs", [1, 2])
def test_verify_passes_what_is_now_decided_in_any_number_of_processes(run, jobs):
    claims = [f'[[claim]]\nname = "c{k}"\nstatement = "n >= {k}"\nexpect = "unknown"\n' for k in range(12)]
    Path("old.toml").write_text("format = 1\n" + "".join(claims), encoding="utf-8")
    code, printed = run("verify", "old.toml", "--jobs", jobs)
    assert (code, printed.count("now decided")) == (0, 12)
    assert printed.index("c2 ") < printed.index("c11 ")


def test_compare(run):
    lines = [
        "import gametheory as gt",
        "def zeros(v, budget, seed): return [0] * v.n",
        "def games(): return {'pair': gt.Game([0, 1, 2, 5])}",
    ]
    Path("my_methods.py").write_text("\n".join(lines))
    words = [
        "compare",
        "my_methods:zeros",
        "gametheory-fourier",
        "--games",
        "glove",
        "my_methods:games",
        "--seeds",
        "2",
    ]
    code, report = run(*words, "--budgets", 8, "--json", "--latex", "t.tex", "--plot", "e.png")
    assert code == 0
    assert [(x["game"], x["evaluations"], round(x["error"], 9)) for x in report["scores"]] == [
        ("glove", 0, 1),
        ("glove", 8, 0),
        ("pair", 0, 1),
        ("pair", 4, 0),
    ]
    assert Path("t.tex").read_text().startswith(r"\begin{tabular}")
    assert Path("e.png").read_bytes().startswith(b"\x89PNG")
    assert run(*words, "--budgets", 3)[0] == 1
    assert run("compare", "gametheory", "--games", "glove", "--budgets", 1, "--plot", "e.png")[0] == 1
    assert run(*words, "--budgets", 8, "--plot", "e.doc")[0] == 2
