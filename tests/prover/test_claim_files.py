"""Lemmas and sorts in claim files."""

import pytest

import gametheory as gt
from gametheory.prover.questions.claim_files import read_entries
from gametheory.prover.questions.verifying import outcomes


def results(path, *claims):
    path.write_text("format = 1\nlet.x = 'payoff'\n" + "".join(f"[[claim]]\n{x}\n" for x in claims))
    return [outcome for entry in read_entries(path) for outcome in outcomes(entry, 30)]


def test_a_lemma_comes_from_the_same_file_or_another(tmp_path):
    results(tmp_path / "base.toml", "name = 'own'\nstatement = 'shapley(x, i) == x[i]'")
    found = results(
        tmp_path / "next.toml",
        "name = 'total'\nstatement = 'sum(shapley(x, j) for j in S) == x(S)'\n"
        "using = ['base.toml:own', 'later']",
        "name = 'later'\nstatement = 'x(N) >= 0'\ngiven.each = 'all(x[j] >= 0 for j in N)'\n"
        "hint = ['sum(each(j) for j in N)']",
    )
    assert [x.found for x in found] == ["proved", "proved"]
    assert [x["statement"] for x in found[0].result.certificate["lemmas"]] == [
        "shapley(x, i) == x[i]",
        "x(N) >= 0",
    ]


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ("name = 'secnd'\nstatement = 'n > 0'", "Did you mean 'secnd'"),
        ("name = 'second'\nstatement = 'n > 1'", "which is refuted"),
        ("name = 'second'\nstatement = 'n > 0'\nusing = 'first'", "circle"),
        ("name = 'second'\nstatement = 'n > 0'\nn = 2", "only for n = 2"),
    ],
)
def test_a_lemma_that_cannot_serve_names_its_cause(tmp_path, other, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        results(tmp_path / "claims.toml", "name = 'first'\nstatement = 'n > 0'\nusing = 'second'", other)
