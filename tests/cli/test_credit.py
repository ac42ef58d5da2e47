"""`gametheory credit`, held against the same games built by hand."""

import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import BernoulliNB, ComplementNB, GaussianNB, MultinomialNB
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


def split(classes):
    return map(np.sort, train_test_split(np.arange(60), test_size=18, random_state=0, stratify=classes))


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


def final_score(report):
    return report["learning_curves"]["algorithm"][-1]


def test_groups_get_exact_values(credit):
    x = np.column_stack([SIZE, COLOUR == "blue", COLOUR == "red"])
    train, test = split(SICK)
    table = [0.5]
    for mask in range(1, 8):
        rows = train[[bool(mask >> "abc".index(site) & 1) for site in SITE[train]]]
        table.append(
            DecisionTreeClassifier(random_state=0).fit(x[rows], SICK[rows]).score(x[test], SICK[test])
        )
    table = np.maximum(table, 0.5).tolist()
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
        ("sick,,,\n" + CLEAN.replace("\n", ",\r"), "utf-8"),
        (CLEAN.replace("no\n", "no\n\nsize,colour,site,sick\n", 1), "utf-8"),
        ("".join('"' + line.replace(",", '";"') + '"\n' for line in CLEAN.splitlines()), "utf-8"),
    ],
    ids=["semicolons", "tabs", "a title", "an index", "padded rows", "joined files", "quotes"],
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
        (CLEAN + "1,red,a,Yes\n", "--target sick --model tree", "in row 62, 'Yes'. Spell them one way"),
        (CLEAN + "1,Red,a,no\n", "--target sick --model tree", "--categorical colour"),
        (CLEAN + "1,red,A,no\n", "--target sick --model tree --groups site", "Spell them one way"),
        (CLEAN + '1,"red,a,no\n', "--target sick --model tree", "quotation mark"),
        (CLEAN + "9,,Total,no\n", "--target sick --model tree", "Row 62 has 'Total'"),
        (CLEAN.replace("site", "size"), "--target sick --model tree", "names 'size' twice"),
        (CLEAN, "--target sick --model tree --numeric site", "column site has words"),
        (CLEAN, "--target sick --model tree --scoring recal", "Did you mean"),
        (CLEAN, "--target sick --model tree --scoring f1 --positive ill", "are 'no', 'yes'"),
        (CLEAN, "--target colour --model tree --scoring f1", "--positive and one of 'blue', 'red'"),
        (CLEAN, "--target site --model tree --scoring recall", "--scoring recall_macro"),
        (CLEAN, "--target size --model tree --positive 1", "the task is regression"),
        (CLEAN, "--target size --model tree --scoring accuracy", "is for classes"),
        (CLEAN, "--target sick --model tree --scoring r2", "is for amounts"),
        (CLEAN, "--target sick --model svm --scoring neg_log_loss", "Pipeline has none of"),
        (CLEAN, "--target sick --model tree --jobs 0", "--jobs must"),
        (CLEAN, "--target sick --model tree --budget 1", "Raise --budget"),
        (CLEAN, "--target size --model logistic", "like amounts"),
        (CLEAN, "--target size --model SVC", "like amounts"),
        (CLEAN, "--target size --model tree --task classification", "as amounts or names do"),
        (CLEAN, "--target sick --model tree --min-size 0", "--min-size"),
        (CLEAN, "--target sick --model tree --seed -1", "--seed"),
        (CLEAN, "--target sick --model knn --min-size 2 --rows", "set --min-size"),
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
    ids=lambda x: x[-30:].strip(),
)
def test_what_is_unclear_is_named(credit, text, words, cause):
    assert cause in credit(text, words)


RARE = SIZE + RNG.normal(size=60) > 0.5
BINARY_SCORES = [
    name
    for name in metrics.get_scorer_names()
    if not any(word in name for word in ("error", "deviance", "r2", "variance", "samples", "top_k"))
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("scoring", BINARY_SCORES)
def test_each_score_is_scikit_learns_for_the_positive_class(credit, scoring):
    """In the file the positive class comes first in the alphabet, and in the oracle it is True."""
    labels = np.where(RARE, "fraud", "ok")
    train, test = split(labels)
    model = GaussianNB().fit(SIZE[train, None], RARE[train])
    words = (
        f"--target y --model bayes --baseline 0 --groups g --fallback 0 --scoring {scoring} --positive fraud"
    )
    report = credit(csv(size=SIZE, g="all", y=labels), words)
    assert final_score(report) == pytest.approx(
        metrics.get_scorer(scoring)(model, SIZE[test, None], RARE[test])
    )
    assert report["positive"] == "fraud"


@pytest.mark.parametrize(
    ("rare", "common", "flag", "positive"),
    [
        (1, 0, "", 1),
        (1, 2, "", 1),
        (1.0, -1.0, "", 1),
        (True, False, "", "True"),
        ("yes", "no", "", "yes"),
        (0, 1, "--positive 0", 0),
        (2, 1, "--positive 2.0", 2),
        (0.5, 1.5, "--positive 0.5", "0.5"),
    ],
)
def test_a_learner_that_never_finds_the_rare_class_has_no_recall(credit, rare, common, flag, positive):
    text = csv(size=SIZE, g="all", y=np.where(RARE, rare, common))
    report = credit(text, f"--target y --model constant --groups g --scoring recall {flag}")
    assert (final_score(report), report["positive"]) == (0, positive)


def test_the_text_names_the_positive_class(run):
    Path("data.csv").write_text(CLEAN)
    _, text = run(
        "credit", "data.csv", *["--target", "sick", "--model", "tree", "--groups", "site"], "--scoring=f1"
    )
    assert "The positive class is yes." in " ".join(text.split())


SPARSE = RNG.choice(10**6, 60, replace=False)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("row", np.arange(60)),
        ("row", np.arange(60.0)[::-1]),
        ("customer", np.sort(SPARSE)),
        ("customer", np.append(np.arange(59), 58)),
        ("customer", 1000 + RNG.permutation(70)[:60]),
        ("customer", [f"C{k}" for k in range(60)]),
        ("PassengerId", SPARSE),
        ("patient_id", SPARSE[:20].repeat(3)),
        ("Unnamed: 0", SPARSE),
    ],
    ids=range(9),
)
def test_an_identifier_is_refused(credit, name, values):
    assert f"Give --ignore {shlex.quote(name)}," in credit(
        csv(**{name: values}, size=SIZE, site=SITE, sick=SICK)
    )


def test_amounts_are_no_identifiers(credit):
    columns = {"paid": SPARSE, "covid": RNG.integers(0, 60, 60), "time": np.sort(SIZE), "year": range(60)}
    report = credit(
        csv(**columns, site=SITE, sick=SICK), "--target sick --model tree --groups site --numeric year"
    )
    assert report["columns"] == list(columns)


@pytest.mark.parametrize("learner", [MultinomialNB, ComplementNB, BernoulliNB])
def test_counts_stay_counts(credit, learner):
    counts = np.random.default_rng(0).poisson(np.where(RARE[:, None], [3, 1, 2], [1, 3, 2]))
    train, test = split(RARE)
    text = csv(**dict(zip("abc", counts.T, strict=True)), g="all", y=RARE)
    report = credit(text, f"--target y --model {learner.__name__} --groups g --scoring neg_log_loss")
    chances = learner().fit(counts[train], RARE[train]).predict_proba(counts[test])
    assert final_score(report) == pytest.approx(-metrics.log_loss(RARE[test], chances))


def test_only_a_named_score_falls_below_the_constant_prediction(credit):
    def curve(flags):
        words = f"--target size --model LinearRegression --baseline 0 --budget 60 {flags}"
        return credit(CLEAN, words)["learning_curves"]["algorithm"]

    floored, raw = curve(""), curve("--scoring r2")
    assert min(raw) < raw[0] == pytest.approx(min(floored))
    assert curve("--scoring r2 --floor") == floored


def parted(rows=42):
    header, *lines = CLEAN.splitlines(keepends=True)
    return "".join([header, *lines[:rows]]), "".join([header, *lines[rows:]])


WITH_TEST = "--target sick --model tree --groups site --baseline 0.5 --test test.csv"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: "\n".join(",".join(line.split(",")[::-1]) for line in text.splitlines()),
        lambda text: "\n".join(",".join(np.delete(line.split(","), 2)) for line in text.splitlines()),
    ],
    ids=["clean", "with decimal commas", "in another order", "without the groups"],
)
def test_a_file_of_test_rows(credit, saved):
    train, test = parted()
    Path("test.csv").write_text(saved(test))
    x = np.column_stack([SIZE, COLOUR == "blue", COLOUR == "red"])
    expected = DecisionTreeClassifier(random_state=0).fit(x[:42], SICK[:42]).score(x[42:], SICK[42:])
    assert final_score(credit(train, WITH_TEST)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("size", "height", "test.csv lacks"),
        ("sick", "ill", "--test test.csv"),
        (str(SIZE[43]), "tall", "Row 3 of test.csv, column size: 'tall'"),
    ],
)
def test_a_test_file_that_does_not_fit(credit, old, new, cause):
    train, test = parted()
    Path("test.csv").write_text(test.replace(old, new))
    assert cause in credit(train, WITH_TEST)


def test_the_method_changes_the_estimate_and_not_its_sum(credit):
    words = "--target sick --model tree --rows --ignore site --baseline 0.5 --budget 200 --method "
    first, second = (credit(CLEAN, words + method) for method in ("permutation", "fourier"))
    assert first["data"] != second["data"]
    for report in (first, second):
        assert sum(report["data"]) + report["algorithm"] == pytest.approx(final_score(report) - 0.5)


def test_rows_come_lowest_first_and_noise_is_called_noise(credit, capsys):
    words = "--target sick --model tree --rows --ignore site --baseline 0.5 --budget 200"
    report = credit(CLEAN, words)
    assert report["differ_from_zero"] == []
    assert main(["credit", "data.csv", *words.split()]) == 0
    listing = capsys.readouterr().out.partition("from the lowest value up\n")[2]
    assert listing.splitlines()[1].split()[0] == str(report["players"][np.argmin(report["data"])])
    assert "too small to tell any row from 0" in " ".join(listing.split())
