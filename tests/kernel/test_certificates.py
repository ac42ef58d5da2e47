"""Stored certificates stay valid, and no change to one passes unless it still proves something true."""

import ast
import copy
import json
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

import gametheory as gt
from gametheory import kernel
from gametheory.kernel import budget
from gametheory.kernel.all_n.summation import signs

SAMPLES = json.loads((Path(__file__).parents[1] / "samples/certificates-v1.json").read_text())
SAMPLES_2 = json.loads((Path(__file__).parents[1] / "samples/certificates-v2.json").read_text())
STRANGERS = [None, True, -1, 2.5, "x", [], {}, [[]], 10**30]


def places(data, path=()):
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, child in children:
        yield (*path, key), child
        yield from places(child, (*path, key))


def edited(certificate, path, value=None, drop=False):
    holder = certificate = copy.deepcopy(certificate)
    for key in path[:-1]:
        holder = holder[key]
    if drop:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return certificate


def is_accepted(certificate):
    try:
        gt.check(certificate)
    except gt.CertificateError:
        return False
    return True


@pytest.mark.parametrize("name", SAMPLES)
def test_format_1_is_accepted(name):
    assert gt.check(SAMPLES[name]).status == SAMPLES[name]["status"]


@pytest.mark.parametrize("name", SAMPLES_2)
def test_format_2_is_accepted_for_its_own_claim_alone(name):
    certificate = SAMPLES_2[name]
    assert gt.check(certificate).status == certificate["status"]
    changes = [{"statement": f"not ({certificate['statement']})"}, {"format": 1}, {"format": 3}, {"extra": 1}]
    if certificate["status"] == "proved":
        changes += [
            {key: type(certificate[key])()}
            for key in ("given", "axioms", "lemmas", "let", "define")
            if certificate[key]
        ]
    assert not [change for change in changes if is_accepted(certificate | change)]


@pytest.mark.thorough
@pytest.mark.parametrize("name", SAMPLES_2)
def test_format_2_rejects_a_field_of_the_wrong_type(name):
    for k, (path, old) in enumerate(places(certificate := SAMPLES_2[name])):
        strangers = [x for x in STRANGERS if type(x) is not type(old)]
        if path[-1] != "n" and path[0] != "axioms":
            assert not is_accepted(edited(certificate, path, strangers[k % len(strangers)])), path


@pytest.mark.parametrize("name", [x for x in SAMPLES_2 if SAMPLES_2[x]["status"] == "proved"])
def test_format_2_survives_more_hypotheses_in_another_order(name):
    certificate = SAMPLES_2[name]
    assert is_accepted(
        certificate | {"given": ["max(w(R), w(N)) >= 1", "k in R", *reversed(certificate["given"])]}
    )


def test_checking_follows_the_recorded_splits(monkeypatch):
    choice, choices = signs._choice, []

    def watched(case, found):
        choices.append(case)
        return choice(case, found)

    monkeypatch.setattr(signs, "_choice", watched)
    kernel.established_by(SAMPLES_2["splits"], budget.Budget(60))
    assert not choices
    without = edited(SAMPLES_2["splits"], ("evidence", "proof", "steps", 0, "splits"), {})
    kernel.established_by(without, budget.Budget(60))
    assert choices


@pytest.mark.parametrize("name", SAMPLES)
def test_a_field_of_the_wrong_type_or_a_dropped_key_is_rejected(name):
    for path, old in places(certificate := SAMPLES[name]):
        for stranger in STRANGERS:
            if type(stranger) is not type(old) and path != ("n",):
                assert not is_accepted(edited(certificate, path, stranger)), (path, stranger)
        if isinstance(path[-1], str) and path[0] != "define":
            assert not is_accepted(edited(certificate, path, drop=True)), path


@pytest.mark.parametrize("name", SAMPLES)
def test_a_certificate_proves_only_its_own_claim(name):
    certificate = SAMPLES[name]
    changes = [
        {"statement": f"not ({certificate['statement']})"},
        {"format": 2},
        {"n": 0},
        {"n": True},
        {"extra": 1},
    ]
    changes += [{"status": "proved" if certificate["status"] == "refuted" else "refuted"}]
    changes += [{"given": []}] * bool(certificate["given"] and certificate["status"] == "proved")
    changes += [{"define": {"top(v)": "v({})"}}] * bool(certificate["define"])
    assert not any(is_accepted(certificate | change) for change in changes)


@pytest.mark.parametrize("name", ["farkas", "cases", "squares"])
def test_every_case_and_multiplier_is_needed(name):
    certificate = SAMPLES[name]
    assert not is_accepted(certificate | {"n": None})
    for path, old in places(certificate["evidence"], ("evidence",)):
        if path[-2] in ("evidence", "cases", "sum"):
            assert not is_accepted(edited(certificate, path, drop=True)), path
        if path[-2] == "sum":
            assert not is_accepted(edited(certificate, (*path, 0), f"-{old[0]}".replace("--", ""))), path


@pytest.mark.parametrize(
    ("statement", "given", "step"),
    [
        ("v(N) <= 0", "v(N) >= 0", {"hint": "-fact1()"}),
        ("v(N) <= 0", "v(N) >= 0", {"hint": "(n - n - 1) * fact1()"}),
        ("v(N) == 0", "v(N) >= 0", {"hint": "fact1()", "shows": "=="}),
        ("v(N) == 0", "v(N) >= 0", {"hint": "fact1()"}),
        ("v(N) == 0", "v(N) >= 0", {"rewrites": [["v", "lambda S: fact1()"]], "shows": "=="}),
        ("v(N) == 0", "v({}) == 0", {"rewrites": [["v", "lambda S: v(S)"]], "shows": "=="}),
        ("v(N) > 0", "v(N) >= 0", {"hint": "fact1()", "shows": ">"}),
        ("v(S) > 0", "all(v(T) > 0 for T in subsets(N) if T != {})", {"hint": "fact1(S)", "shows": ">"}),
        ("v(N) >= 0", "all(v(S) >= 0 for S in subsets(N - {i}))", {"hint": "fact1(N)"}),
        ("v(N) >= 0", "v(N) >= 0 or w(N) >= 0", {"hint": "fact1()"}),
        ("v(N) >= 0", "a * v(N) >= 0", {"hint": "fact1() / a"}),
        ("v(N) == 1", "v(N) > 0", {"hint": "fact1()", "shows": "absurd"}),
        ("v(S)**3 == v(S)", "n > 0", {"shows": "=="}),
        ("(n - 30) / (n - 30) == 1", "n > 0", {"shows": "=="}),
        ("(2**sum(1 for i in N))**(-n) == 0", "n > 0", {"shows": "=="}),
        ("(2**(x // 1))**(3 - n) <= 0", "n > 3", {}),
        ("1 / factorial(sum(1 for i in N))**41 == 0", "n > 0", {"shows": "=="}),
        ("(1 + max(len(S) for S in subsets(N))**2)**(-n) == 0", "n > 0", {"shows": "=="}),
        ("0 / (1 - (2**sum(1 for i in N))**n * (2**sum(1 for i in N))**(-n)) == 0", "n > 0", {"shows": "=="}),
    ],
)
def test_a_forged_step_is_rejected(statement, given, step):
    step = {"shows": ">=", "rewrites": [], "hint": "0", "bases": ["set", "dividend", "fourier"], **step}
    assert not is_accepted(SAMPLES["hint"] | {"statement": statement, "given": [given], "evidence": [[step]]})


@pytest.mark.parametrize(
    "change",
    [
        {
            "statement": "sum(v(S) * v(T) for S in subsets(N) for T in subsets(N)) == 0",
            "n": 2000,
        },
        {"statement": "(v(N) + v({}) + a + b + c)**999 == 0"},
        {"statement": "factorial(factorial(99)) > 0"},
        {"statement": f"max({', '.join(['harmonic(8000)'] * 400)}) > 0"},
        {"statement": "iff(" * 40 + "v(N) > 0" + ", a > 0)" * 40},
        {
            "statement": "f60(2) > 0",
            "define": {"f0(a)": "a * a"} | {f"f{k + 1}(a)": f"f{k}(f{k}(a))" for k in range(60)},
        },
        {"evidence": [{"sum": [["1", [0] * 10**5]]}]},
    ],
)
def test_a_hostile_certificate_meets_a_limit(change):
    with pytest.raises(gt.CertificateError, match=r"limit|too long"):
        gt.check(SAMPLES["farkas"] | change, time_limit=0.5)


@pytest.mark.parametrize("tail", ["\r" + " " * 20, " #\x1b[2K", " # or 1 == 1\n", " \\\n "])
def test_no_text_hides_or_poses_as_part_of_what_was_checked(tail):
    verdict = gt.prove("1 == 2" + tail, given=["0 == 1" + tail], define={"f(a)" + tail: "a" + tail})
    shown = ["proved for all n: 1 == 2", "  given 0 == 1", "  where f(a) = a"]
    shown += [
        f"  {verdict.spot_checks}",
        "  Warning: this is vacuous. Nothing meets the hypotheses, for any n.",
    ]
    assert str(gt.check(verdict.certificate)).split("\n") == shown
    assert repr(verdict).split("\n")[:2] == ["Proved for all n: 1 == 2", "  given 0 == 1"]


def forged(statement, proof, **claim):
    evidence = {"assume": [], "show": "statement", "whole": False, "proof": proof, "divisors": {}}
    return SAMPLES_2["splits"] | {"statement": statement, "evidence": evidence, **claim}


def steps(shows, hint="0", facts=()):
    step = {
        "shows": shows,
        "facts": dict(facts),
        "rewrites": [],
        "hint": hint,
        "bases": ["set"],
        "splits": {},
    }
    return {"rule": "steps", "steps": [step], "then": []}


def test_a_quotient_by_zero_in_a_step_has_one_value():
    absurd = [steps("absurd", hint, {"f": ["z", 1]}) for hint in ("-f()", "f()")]
    branch = {"rule": "branch", "of": "z", "place": 0, "label": "b", "then": absurd}
    step = {"rule": "have", "statement": "abs(1 + 1 / (0 if n > 0 else a)) == 0", "label": "z"}
    assert not is_accepted(forged("a == 1", step | {"then": [steps("=="), branch]}))


def test_an_axiom_is_not_used_where_it_is_undefined():
    use = {"rule": "use", "of": "axiom one (1)", "at": "instance(0 * b)", "keep": [0], "label": "z"}
    use["then"] = [{"rule": "and", "then": []}, steps("absurd", "f()", {"f": ["z", 1]})]
    with pytest.raises(gt.CertificateError, match="may divide by 0"):
        gt.check(forged("b == 1", use, axioms={"one": "a / a == 1"}))


@pytest.mark.parametrize(
    "axioms",
    [
        {"zero": "value(v, i) == 0 and 1 / (n - 5) != 0"},
        {"zero": "value(v, i) == 0 and 1 / v(N) != 0"},
        {"zero": "value(v, i) == 0 and implies(v(N) >= 0, 1 / v(N) != 0)"},
        {"zero": "value(v, i) == 0 and implies(v(N) != 1, 1 / v(N) != 0)"},
        {"zero": "value(v, i) == 0 and implies(v(N) > -1, 1 / v(N) != 0)"},
        {"zero": "value(v, i) == 0", "unused": "factorial(7 - n) > 0"},
    ],
)
def test_an_axiom_is_defined_in_the_parts_that_go_unused(axioms):
    certificate = gt.prove("value(v, i) == 0", axioms={"zero": "value(v, i) == 0 and n >= 1"}).certificate
    if "unused" in axioms:
        certificate = gt.prove("value(v, i) == 0", axioms={"zero": axioms["zero"]}).certificate
    with pytest.raises(gt.CertificateError, match=r"defined|divide by 0"):
        gt.check(certificate | {"axioms": axioms})


@pytest.mark.parametrize(
    ("axiom", "given"),
    [
        ("implies(v(N) != 0, value(v, i) / v(N) == 0)", []),
        ("implies(v(N) >= 1, value(v, i) / v(N) == 0)", []),
        ("all(value(v, i) / (v({}) - v(S)) == 0 for S in subsets(N) if v(S) > v({}))", []),
        ("value(v, i) / (n - 1) == 0", ["n >= 2"]),
    ],
)
def test_a_guarded_axiom_is_defined(axiom, given):
    certificate = gt.prove("value(v, i) == 0", axioms={"zero": "value(v, i) == 0"}).certificate
    assert is_accepted(certificate | {"axioms": certificate["axioms"] | {"more": axiom}, "given": given})


def test_an_axiom_that_may_be_undefined_leaves_the_verdict_unknown():
    verdict = gt.prove("value(v, i) == 0", axioms={"zero": "value(v, i) == 0", "late": "1 / (n - 50) != 0"})
    assert verdict.status == "unknown"
    assert "not shown to be defined" in str(verdict)


def test_a_string_cannot_hide_part_of_a_definition():
    with pytest.raises(gt.ClaimError, match="string"):
        gt.prove("f(0) == 1", define={"f(a='#', b=1)": "b"})


def test_a_certificate_that_would_fill_memory_is_stopped(monkeypatch):
    peaks = count(step=budget.MOST_BYTES // 4)
    monkeypatch.setattr(budget, "_peak_memory", lambda: next(peaks))
    with pytest.raises(gt.CertificateError, match="memory"):
        gt.check(SAMPLES["farkas"] | {"n": 16})


def test_the_kernel_imports_only_the_standard_library():
    for path in Path(kernel.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
                for name in (
                    [node.module] if isinstance(node, ast.ImportFrom) else [x.name for x in node.names]
                ):
                    assert (
                        name.startswith(("gametheory.kernel", "gametheory.errors"))
                        or name.split(".")[0] in sys.stdlib_module_names
                    )


def test_checking_needs_no_installed_package(tmp_path):
    (tmp_path / "proof.json").write_text(json.dumps(SAMPLES["hint"]))
    command = [sys.executable, "-S", "-m", "gametheory", "check", tmp_path / "proof.json"]
    assert subprocess.run(command, cwd=Path(gt.__file__).parents[1], capture_output=True).stdout.startswith(
        b"Accepted"
    )
