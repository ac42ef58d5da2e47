"""`gametheory credit`, held against the same games built by hand."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from gametheory.cli.main import main
from tests import oracles

RNG = np.random.default_rng(0)
SIZE, COLOUR = RNG.normal(size=60).round(2), RNG.choice(["red", "blue"], 60)
SICK, SITE = np.where((SIZE > 0) ^ (COLOUR == "red"), "yes", "no"), np.tile(list("abc"), 20)
CLEAN = "size,colour,site,sick\n" + "".join(
    f"{a},{b},{c},{d}\n" for a, b, c, d in zip(SIZE, COLOUR, SITE, SICK, strict=True)
)


@pytest.fixture
def credit(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(text, words="--target sick --model tree --groups site --baseline 0.5", encoding="utf-8"):
        Path("data.csv").write_bytes(text.encode(encoding))
        code, printed = main(["credit", "data.csv", "--json", *words.split()]), capsys.readouterr()
        return json.loads(printed.out) if code == 0 else printed.err

    return command


def test_groups_get_exact_values(credit):
    order, x = (
        np.random.default_rng(0).permutation(60),
        np.column_stack([SIZE, COLOUR == "blue", COLOUR == "red"]),
    )
    test, train = np.sort(order[:18]), np.sort(order[18:])
    table = [0.5]
    for mask in range(1, 8):
        rows = train[[bool(mask >> "abc".index(site) & 1) for site in SITE[train]]]
        table.append(
            DecisionTreeClassifier(random_state=0).fit(x[rows], SICK[rows]).score(x[test], SICK[test])
        )
    report = credit(CLEAN)
    assert report["players"] == ["a", "b", "c"]
    assert [*report["data"], report["algorithm"]] == pytest.approx(oracles.extended_shapley(table, [0.5] * 8))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        ("Patients in 2026\n\n" + CLEAN.replace(",", " , ") + ",,,\n", "utf-8"),
        ("".join(f"{k or ''},{line}\n" for k, line in enumerate(CLEAN.splitlines())), "utf-8"),
    ],
    ids=["semicolons", "tabs", "a title", "an index"],
)
def test_a_file_as_people_save_it(credit, text, encoding):
    assert credit(text, encoding=encoding) == credit(CLEAN)


def test_estimates_for_the_algorithm_and_for_rows(credit):
    alone = credit(CLEAN + ",red,a,no\n", "--target sick --model knn --budget 60 --plot c.png")
    assert (alone["evaluations"] <= 60, "data" in alone, Path("c.png").exists()) == (True, False, True)
    rows = credit(CLEAN, "--target size --model Ridge --rows --budget 90 --scoring neg_mean_absolute_error")
    assert (rows["task"], len(rows["data"]), min(rows["players"]) >= 2) == ("regression", 42, True)
    assert sum(rows["data"]) + rows["algorithm"] == pytest.approx(rows["total"])


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        (CLEAN, "--target Sick --model tree", "Did you mean"),
        (CLEAN, "--target sick --model ridge", "no learner for that"),
        (CLEAN, "--target sick --model forrest", "no learner"),
        (CLEAN, "--target sick --model tree --test-share 0.999", "two to train on"),
        (CLEAN + "1.O,red,a,no\n", "--target sick --model tree", "Row 62, column size"),
        (CLEAN + "1,red,a,\n", "--target sick --model tree", "Row 62 has no sick"),
        (CLEAN + "1,red,a,Yes\n", "--target sick --model tree", "Spell a class one way"),
        (CLEAN + "1,5,red,a,no\n", "--target sick --model tree", "more cells"),
        (CLEAN + "1,red\n", "--target sick --model tree", "2 of the header's 4"),
        ("x,y\n" + "".join(f"{k},{k % 5}\n" for k in range(40)), "--target y --model tree", "--task"),
        (
            "x,y\n" + "".join(f"name{k}x,{k % 2}\n" for k in range(40)),
            "--target y --model tree",
            "--ignore x",
        ),
        ("", "--target y --model tree", "empty"),
    ],
    ids=range(12),
)
def test_what_is_unclear_is_named(credit, text, words, cause):
    assert cause in credit(text, words)
