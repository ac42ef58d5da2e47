"""Rows with several axes, and tensors. The tests of PyTorch run where it is installed."""

import re
from pathlib import Path

import numpy as np
import pytest

import gametheory as gt

IMAGES = np.random.default_rng(0).normal(size=(6, 3, 2, 2)).astype(np.float32)
GAPS = IMAGES[0] - IMAGES[1:].mean(axis=0)  # the Shapley values of a sum of cells


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


def test_a_row_keeps_its_shape_and_its_cells_are_the_players():
    v = gt.ml.feature_game(lambda images: images.sum(axis=(1, 2, 3)), IMAGES[0], IMAGES[1:])
    assert list(gt.shapley(v)) == pytest.approx(GAPS.ravel(), abs=1e-5)


def test_groups_broadcast_over_the_colours():
    halves = np.array([["left", "right"]] * 2)
    v = gt.ml.feature_game(lambda images: images.sum(axis=(1, 2, 3)), IMAGES[:1], IMAGES[1:], groups=halves)
    expected = dict(zip(["left", "right"], GAPS.sum(axis=(0, 1)), strict=True))
    assert dict(gt.shapley(v).items()) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("x", "options", "cause"),
    [(IMAGES[0].T, {}, "x must have the shape"), (IMAGES[0], {"groups": np.eye(3)}, "groups has the shape")],
)
def test_other_shapes_are_refused(x, options, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.ml.feature_game(lambda images: images.sum(axis=(1, 2, 3)), x, IMAGES[1:], **options)


@pytest.mark.parametrize("dtype", ["float32", "float16", "bfloat16"])
@pytest.mark.parametrize("batched", [True, False])
def test_a_function_may_return_tensors_with_gradients(torch, dtype, batched):
    weights = torch.tensor([1.0, 2.0, 4.0], dtype=getattr(torch, dtype), requires_grad=True)

    def worth(given):
        return torch.tensor(given).to(weights.dtype) @ weights if batched else weights[sorted(given)].sum()

    assert list(gt.shapley(gt.FunctionGame(worth, 3, batched=batched))) == pytest.approx([1, 2, 4])


@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 1e-5), ("bfloat16", 0.03)])
def test_a_module_gets_tensors_of_the_rows_type(torch, dtype, tolerance):
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Flatten(), torch.nn.Linear(12, 2)).to(getattr(torch, dtype))
    images = torch.tensor(IMAGES).to(getattr(torch, dtype))
    v = gt.ml.feature_game(network, images[0], images[1:], output=1, batch_size=500)
    slopes = network[1].weight[1].float().numpy(force=True)
    assert list(gt.shapley(v)) == pytest.approx(slopes * GAPS.ravel(), abs=tolerance)


def test_token_ids_stay_integers(torch):
    table = torch.nn.Embedding.from_pretrained(torch.tensor([[0.0], [1.0], [10.0]]))
    v = gt.ml.feature_game(
        lambda ids: table(ids).sum(dim=(1, 2)), torch.tensor([2, 1]), torch.tensor([[0, 0]])
    )
    assert list(gt.shapley(v)) == [10, 1]


def test_a_module_with_dropout_is_refused(torch):
    network = torch.nn.Sequential(torch.nn.Flatten(), torch.nn.Dropout(), torch.nn.Linear(12, 1))
    with pytest.raises(gt.GameTheoryError, match="random"):
        gt.ml.feature_game(network, torch.tensor(IMAGES[0]), torch.tensor(IMAGES[1:]))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_the_tutorials_text_model(torch):
    pytest.importorskip("transformers")
    page = (Path(__file__).parents[2] / "docs/tutorials/estimate.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    values = dict(names["values"].items())
    assert (min(values, key=values.get), max(values, key=values.get)) == ("dull", "wonderful")
    assert abs(sum(values.values()) - float(names["margin"](names["ids"][None])[0]) + names["v"]([])) < 1e-3
