"""Our estimators beside shapiq's five strongest, at equal evaluations: python -m benchmarks.estimators

It needs shapiq 1.8, and so Python 3.12. It prints the table of docs/compare.md, and saves its figure.
"""

import argparse
import statistics
from pathlib import Path

import numpy as np
import shapiq
from sklearn import datasets, ensemble, linear_model, naive_bayes, neural_network, preprocessing

import gametheory as gt
from benchmarks.timing import print_setting, print_table
from gametheory.plots.figures import save_comparison

FIGURE = Path(__file__).parents[1] / "docs/images/estimators.png"
BUDGETS, SEEDS = (256, 512, 1024), 10


def polyshap(v, budget, seed):
    """Paired, with terms up to order 3. Its default, all pairs, has more terms than these budgets can fit."""
    terms = max(v.n + 1, budget // 4)
    fit = shapiq.approximator.PolySHAP(
        v.n, max_order=3, max_terms=terms, pairing_trick=True, random_state=seed
    )
    return fit.approximate(budget, v.evaluate)


PEERS = {
    "LeverageSHAP": "shapiq-leverage",
    "OddSHAP": "shapiq-odd",
    "PolySHAP": polyshap,
    "RegressionMSR": "shapiq-msr",
    "SVARM": "shapiq-svarm",
}
ESTIMATORS = {"ours, fourier": "gametheory-fourier", "ours, permutation": "gametheory", **PEERS}


def shuffled(x, y):
    order = np.random.default_rng(2026).permutation(len(x))
    return preprocessing.scale(x)[order], y[order]


def games():
    """Six uses of Shapley values, on data that scikit-learn brings or makes."""
    x, y = shuffled(*datasets.load_wine(return_X_y=True))
    network = neural_network.MLPClassifier(
        (24,), solver="lbfgs", alpha=0.1, max_iter=2000, random_state=1
    ).fit(x, y)
    yield "a neural network", gt.Game(gt.ml.feature_game(network, x[0], x[1:17], output=y[0]))

    def accuracy(chosen):
        columns = sorted(chosen)
        if not columns:
            return 1 / 3
        return naive_bayes.GaussianNB().fit(x[:60, columns], y[:60]).score(x[60:, columns], y[60:])

    yield "feature selection", gt.Game(gt.FunctionGame(accuracy, 13))

    x, y = shuffled(*datasets.load_breast_cancer(return_X_y=True))
    learner = linear_model.RidgeClassifier()
    yield "data valuation", gt.Game(gt.ml.data_game(learner, x[:13], y[:13], x[200:], y[200:], floor=False))
    yield "nearest neighbours", gt.ml.knn_game(x[:50], y[:50], x[200:], y[200:], k=5)
    forest = ensemble.RandomForestClassifier(30, max_depth=6, random_state=1).fit(x, y)
    yield "a forest", gt.ml.tree_game(forest, x[0], x[1:21])

    x, y = datasets.make_classification(2000, 100, n_informative=30, random_state=1)
    boosted = ensemble.HistGradientBoostingClassifier(max_iter=50, max_depth=4, random_state=1).fit(x, y)
    yield "boosted trees", gt.ml.tree_game(boosted, x[0], x[1:21])


def rows(result, ratios):
    """Each case's errors as multiples of the best peer's. Ours are also noted in `ratios`."""
    errors = {(x.game, x.n, x.budget, x.estimator): x.error for x in result.scores}
    for game, n, budget in dict.fromkeys(key[:3] for key in errors):
        best = min(
            (name for name in PEERS if errors[game, n, budget, name] >= 0),
            key=lambda x: errors[game, n, budget, x],
        )
        least = errors[game, n, budget, best]
        fourier, orders = (errors[game, n, budget, f"ours, {x}"] / least for x in ("fourier", "permutation"))
        ratios.append(fourier)
        poly = errors[game, n, budget, "PolySHAP"] / least
        yield (
            game,
            n,
            f"{budget:,}",
            f"{best}, {least:.1e}",
            f"{poly:.1f}",
            f"{fourier:.2f}",
            f"{orders:,.1f}",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", type=Path, help="saved games, in place of the usual six")
    parser.add_argument("--budgets", nargs="+", type=int, default=BUDGETS)
    arguments = parser.parse_args()
    # This fails without LightGBM, where OddSHAP would fall back on a single tree, and flatter us.
    print_setting("numpy", "scikit-learn", "shapiq", "lightgbm")
    chosen = {path.stem: gt.read_game(path) for path in arguments.games} if arguments.games else dict(games())
    result, ratios = gt.compare(ESTIMATORS, chosen, budgets=arguments.budgets, seeds=SEEDS), []
    header = [
        "game",
        "n",
        "budget",
        "the best of shapiq, and its error",
        "PolySHAP",
        "fourier",
        "permutation",
    ]
    print_table(header, rows(result, ratios))
    print(f"fourier: geometric mean {statistics.geometric_mean(ratios):.2f}, at most {max(ratios):.2f}")
    if not arguments.games:
        save_comparison(result, str(FIGURE))


if __name__ == "__main__":
    main()
