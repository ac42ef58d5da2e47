import math
import pickle

import numpy as np
import pytest
import shapiq

import gametheory as gt

GLOVE = {"glove": gt.gallery.glove()}


def scaled(v, budget, seed):
    """Exact values, too large by a tenth for each unit of the seed."""
    return (1 + seed / 10) * np.asarray(gt.shapley(v))


def test_errors_and_evaluations():
    frame = gt.compare({"scaled": scaled}, GLOVE, budgets=[16, 4], seeds=[1, 3]).to_pandas()
    assert list(frame.budget) == [4, 16]
    assert list(frame.evaluations) == [8, 8]
    assert list(frame.error) == pytest.approx([0.05, 0.05])  # the mean of 0.1² and 0.3²
    assert list(frame.stderr) == pytest.approx([0.04, 0.04])


def test_keyword_arguments_and_other_libraries_results():
    def by_shapiq(v, budget, seed):
        return shapiq.KernelSHAP(v.n, random_state=seed).approximate(budget, v.evaluate)

    estimators = {
        "ours": gt.estimate_shapley,
        "theirs": by_shapiq,
        "shap": lambda v, *_: gt.shapley(v).to_shap(),
    }
    ours, theirs, shap = gt.compare(estimators, GLOVE, budgets=[8], seeds=4).scores
    assert (ours.evaluations, ours.error > 0.01) == (8, True)
    assert max(theirs.error, shap.error) < 1e-9


@pytest.mark.parametrize(
    ("target", "game", "exact"),
    [
        ("banzhaf", gt.gallery.glove(), gt.banzhaf),
        ("extended_shapley", (gt.gallery.glove(), 2), gt.extended_shapley),
    ],
)
def test_other_targets(target, game, exact):
    result = gt.compare({"exact": lambda *given: exact(*given[:-2])}, {"v": game}, budgets=[9], target=target)
    assert result.scores[0].error < 1e-25


def test_a_failure_is_a_note_and_the_rest_goes_on():
    result = gt.compare({"ours": "gametheory", "short": lambda *_: [1]}, GLOVE, budgets=[2, 20], seeds=2)
    assert [math.isnan(x.error) for x in result.scores] == [True, True, False, True]
    assert "ours on glove at 2: failed with seed 0" in repr(result)
    assert "-- & --" in result.to_latex()


def test_a_copied_game_is_not_reported_as_free():
    def elsewhere(v, budget, seed):
        return gt.shapley(pickle.loads(pickle.dumps(v)))

    (score,) = gt.compare({"remote": elsewhere}, GLOVE, budgets=[8], seeds=1).scores
    assert math.isnan(score.evaluations)
    assert "copied" in score.note


def test_the_table_marks_the_best_and_the_overspent_and_keeps_text_as_text():
    estimators = {r"\input{x} & <b>": lambda v, *_: [0, 0, 1], "all": lambda v, *_: scaled(v, 0, 1)}
    result = gt.compare(estimators, {"[50%_\x1b": gt.gallery.glove()}, budgets=[4], seeds=1)
    header, row = (line for line in result.to_latex().splitlines() if line.endswith(r"\\"))
    assert header == r"game & budget & \textbackslash{}input\{x\} \& \textless{}b\textgreater{} & all \\"
    assert row.startswith(r"{[}50\%\_\textbackslash{}x1b & 4 & ")
    assert row.endswith(r"{\boldmath $3.33 \times 10^{-1}$} & $1.00 \times 10^{-2}$ (8) \\")
    assert "<b>" not in result._repr_html_()
    assert "\x1b" not in repr(result)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"estimators": [scaled]}, "must map"),
        ({"estimators": {"x": lambda v: 0}}, "'x' has the wrong signature"),
        ({"games": {"x": (GLOVE["glove"], 1)}}, "pair"),
        ({"games": {"x": [0, 1]}}, "Instance 0 of the game 'x'.*must be a game"),
        ({"games": {"x": []}}, "empty list"),
        ({"games": {"x": gt.FunctionGame(len, 40)}}, "'x' has no exact values"),
        ({"games": {"x": gt.Game([1, 1])}}, "all 0"),
        ({"budgets": []}, "one or more"),
        ({"budgets": [0.5]}, "budgets"),
        ({"seeds": 0}, "seeds"),
    ],
)
def test_bad_arguments(change, cause):
    given = {"estimators": {"x": scaled}, "games": GLOVE, "budgets": [8], **change}
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.compare(given.pop("estimators"), given.pop("games"), **given)
