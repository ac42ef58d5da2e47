"""A true verdict that reads as a false one says why."""

import json
import subprocess
import sys

import pytest

import gametheory as gt
from gametheory.cli.main import main

CYRILLIC_I, CYRILLIC_A, GREEK_NU = "\u0456", "\u0430", "\u03bd"


@pytest.mark.parametrize(
    ("statement", "options", "said"),
    [
        ("sum(x_i for i in N) == n * x_i", {}, "x_i is one name, with the same value for every i"),
        ("sum(aS for S in subsets(N)) == 2**n * aS", {}, "every S"),
        ("all(c_ij == c_ij + 0 for i in N for j in N)", {}, "every j"),
        ("(lambda T: v_T(T))(N) == v_T(N)", {}, "every T"),
        ("x_i >= 0", {"given": ["all(x_i >= 0 for i in N)"]}, "every i"),
        ("pay(j) == pay(k)", {"define": {"pay(i)": "x_i"}}, "every i"),
        (f"sum(v({{i}}) for {CYRILLIC_I} in N) == n * v({{i}})", {}, "CYRILLIC SMALL LETTER BYELO"),
        (f"sh{CYRILLIC_A}pley(v, i) == 0", {"define": {f"sh{CYRILLIC_A}pley(v, i)": "0"}}, "look alike"),
        ("shap1ey(v, i) == 0", {"define": {"shap1ey(v, i)": "0"}}, "shapley and shap1ey"),
        (f"{GREEK_NU}(S) == len(S) + 0 * v(S)", {"define": {f"{GREEK_NU}(T)": "len(T)"}}, "LETTER NU"),
        ("sum(v({i}) for i\u034f in N) == n * v({i})", {}, "look alike"),
        ("\U0001d431 == x", {}, "are the same name"),
        ("v(N) == 3", {"given": ["v(N) > 0", "v(N) < 0"]}, "vacuous"),
        ("v(N) == 3", {"given": ["n > 4"], "n": 2}, "vacuous"),
    ],
)
def test_a_misleading_claim(statement, options, said):
    verdict = gt.prove(statement, **options)
    checked = gt.check(verdict.certificate)
    assert verdict.status == "proved"
    assert any(said in text for text in verdict.warnings)
    assert checked.warnings == verdict.warnings
    assert all("Warning" in text for text in (str(verdict), verdict.latex(), str(checked)))


@pytest.mark.parametrize(
    ("statement", "options"),
    [
        ("x_i + x_j == x_j + x_i", {}),
        ("sum(a_min + gB for i in N) == n * (a_min + gB)", {}),
        ("sum(v({j_i}) for i in N for j_i in {i}) == sum(v({k}) for k in N)", {}),
        ("φ(v, i) == shapley(v, i)", {"define": {"φ(v, i)": "shapley(v, i)"}}),
        ("shapley(v, i) >= 0 + 1e1 * 0", {"given": ["monotone(v)  # і"]}),
    ],
)
def test_a_plain_claim(statement, options):
    verdict = gt.prove(statement, **options)
    assert (verdict.status, verdict.warnings, gt.check(verdict.certificate).warnings) == ("proved", (), ())


def test_a_refutation_warns_too():
    assert gt.prove("sum(x_i for i in N) == x_i").warnings


def test_the_commands_warn(tmp_path, capsys):
    claim, saved = "sum(x_i for i in N) == n * x_i", str(tmp_path / "c.json")
    main(["prove", claim, "--given", "0 > 1", "--certificate", saved, "--json"])
    assert len(json.loads(capsys.readouterr().out)["warnings"]) == 2
    main(["check", saved])
    assert capsys.readouterr().out.count("Warning") == 2
    (tmp_path / "a.toml").write_text(f'format = 1\n[[claim]]\nname = "a"\nstatement = "{claim}"\n')
    main(["verify", str(tmp_path)])
    assert "x_i is one name" in capsys.readouterr().out
    alone = subprocess.run(
        [sys.executable, "-S", "-m", "gametheory", "check", saved], capture_output=True, text=True
    )
    assert "x_i is one name" in alone.stdout
    assert "not tested for conflicts" in alone.stdout
