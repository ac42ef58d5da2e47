"""Figure 1: nearest neighbours on a line whose labels alternate, against the constant score 1/2."""

import numpy as np

import gametheory as gt

DATA_SETS = 40


def boundaries(intervals, generator):
    """Random intervals of [0, 1] whose labels alternate, with each label covering half."""
    return np.cumsum(generator.dirichlet(np.ones(intervals // 2), 2).T.ravel() / 2)[:-1]


def game(edges, k, generator, points=300):
    x, x_test = generator.random(points), (np.arange(500) + 0.5) / 500
    return x, gt.ml.knn_game(
        x, np.searchsorted(edges, x) % 2, x_test, np.searchsorted(edges, x_test) % 2, k=k
    )


def mean_curve(intervals, k):
    generator = np.random.default_rng(intervals)
    games = (game(boundaries(intervals, generator), k, generator)[1] for _ in range(DATA_SETS))
    return np.mean([gt.learning_curves(v).algorithm for v in games], axis=0)


def run(figure):
    by_intervals, by_k, by_place = figure.subplots(1, 3)
    print("intervals  value at k = 1, 3, 5   final accuracy")
    for intervals in (2, 4, 8, 16):
        curves = {k: mean_curve(intervals, k) for k in (1, 3, 5)}
        values, finals = (
            [f"{f(x):.3f}" for x in curves.values()] for f in (lambda x: x.mean() - 0.5, lambda x: x[-1])
        )
        print(f"{intervals:9}", *values, "   ", *finals)
        by_intervals.plot(curves[3], label=f"{intervals} intervals: {values[1]}")
        for (k, curve), value in zip(curves.items(), values, strict=True) if intervals == 8 else ():
            by_k.plot(curve, label=f"k = {k}: {value}")
    edges, generator = np.array([0.15, 0.3, 0.5, 0.7, 0.85]), np.random.default_rng(0)
    for k in (1, 3):
        runs = [game(edges, k, generator, 200) for _ in range(200)]
        bins = (100 * np.concatenate([x for x, _ in runs])).astype(int)
        values = np.concatenate([gt.extended_shapley(v, 0.5).data for _, v in runs])
        by_place.plot(
            np.arange(0.005, 1, 0.01), np.bincount(bins, values) / np.bincount(bins), label=f"k = {k}"
        )
    for edge in edges:
        by_place.axvline(edge, color="grey", lw=0.6)
    for ax, title in ((by_intervals, "3NN, with its value"), (by_k, "8 intervals")):
        ax.set(title=title, xlabel="size of the data", ylabel="mean accuracy")
    by_place.set(title="Data values, with the boundaries", xlabel="position", ylabel="mean value")
    by_place.set_ylim(0, 1.25 * by_place.get_ylim()[1])
    for ax in figure.axes:
        ax.legend(ncols=1 + (ax is by_place))
