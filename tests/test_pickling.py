"""Games and results can be copied, and sent to another process."""

import copy
import pickle

import networkx as nx
import numpy as np
import pytest
from sklearn.linear_model import Ridge

import gametheory as gt
from gametheory.auditing.trials import FAMILIES

GLOVE, X = gt.gallery.glove(), np.arange(8.0).reshape(4, 2)


def cut_cube():
    graph = gt.hypercube(GLOVE)
    graph.remove_node(frozenset({"Alice"}))
    return graph


MAKERS = {
    **{name: getattr(gt.gallery, name) for name in gt.gallery.__all__},
    "spanning_tree": lambda: gt.gallery.spanning_tree(nx.complete_graph(12), 0),
    "assignment": lambda: gt.gallery.assignment(nx.path_graph(12)),
    "flow": lambda: gt.gallery.flow(nx.path_graph(13), 0, 12, capacity="weight"),
    "random_game": lambda: gt.gallery.random_game(3),
    "compound": lambda: gt.VotingGame([2, 1, 1], 2) & gt.VotingGame([1, 1, 1], 2),
    "core": lambda: gt.core(GLOVE),
    "found": lambda: gt.find_game("v(N) > 0"),
    **{family.name: lambda family=family: family.make(4) for family in FAMILIES},
    "symbolic": lambda: gt.symbolic_game(2),
    "function": lambda: gt.FunctionGame(len, 3),
    "sum": lambda: 2 * GLOVE - gt.Game(GLOVE, players=GLOVE.players[::-1]) + 1,
    "warm-up": lambda: gt.warm_up_game(GLOVE, 1),
    "data": lambda: gt.ml.data_game(Ridge(), X, X[:, 0], X, X[:, 0]),
    "features": lambda: gt.ml.feature_game(Ridge().fit(X, X[:, 0]), X[0], X),
    "neighbours": lambda: gt.ml.knn_game(X, [0, 1, 0, 1], X, [0, 1, 1, 1], k=1),
    "hodge": lambda: gt.hodge(GLOVE),
    "component": lambda: gt.hodge(GLOVE).components["Bob"],
    "residuals": lambda: gt.hodge(GLOVE).residuals,
    "residual": lambda: gt.hodge(GLOVE).residuals["Bob"],
    "cut hodge": lambda: gt.hodge(GLOVE, graph=cut_cube()),
    "cut residual": lambda: gt.hodge(GLOVE, graph=cut_cube()).residuals["Bob"],
    "flows": lambda: 2 * gt.gradient(GLOVE) - gt.gradient(GLOVE, player="Bob"),
    "spectrum": lambda: gt.spectrum(GLOVE),
    "dividends": lambda: gt.dividends(GLOVE),
    "interactions": lambda: gt.interactions(GLOVE, "sii", 2),
    "extended": lambda: gt.extended_shapley(GLOVE),
    "curves": lambda: gt.learning_curves(GLOVE),
    "design": lambda: gt.design_shapley({(): 0, ("deep",): GLOVE}),
    "least core": lambda: gt.least_core(GLOVE),
    "finding": lambda: gt.is_convex(GLOVE),
    "estimate": lambda: gt.estimate_extended_shapley(GLOVE, budget=50, truncation=0.1),
    "algorithm": lambda: gt.estimate_algorithm_value(GLOVE, budget=50),
    "verdict": lambda: gt.prove("shapley(v, i) == banzhaf(v, i)"),
    "derivation": lambda: gt.derive("v(N)", basis="dividend"),
    "checked": lambda: gt.check(gt.prove("a == a").certificate),
    "characterization": lambda: gt.characterize(gt.axioms.SHAPLEY, n=2),
}


def content(x):
    return np.asarray(x).tolist() if isinstance(x, gt.BaseGame) and x.n < 8 else repr(x)


@pytest.mark.parametrize("name", MAKERS)
def test_a_copy_is_the_same(name):
    original = MAKERS[name]()
    copies = [pickle.loads(pickle.dumps(original)), copy.deepcopy(original)]
    assert list(map(content, copies)) == [content(original)] * 2
