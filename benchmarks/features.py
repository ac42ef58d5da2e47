"""Time and memory at a usual size, and at ten times that or more. Four more players make a table 16-fold."""

import io
import tempfile
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import sympy

import gametheory as gt
from benchmarks.peers import boosted_trees, double_majority, table, tree_models
from benchmarks.timing import best_time, bytes_text, peak_bytes, seconds_text
from gametheory.cli.main import main


def _on_game(compute, kind):
    return lambda n: partial(compute, gt.gallery.random_game(n, kind))


def _tree(compute):
    def job(rows):
        models, x, _ = tree_models()
        background = np.random.default_rng(2).normal(size=(rows, 100))
        return lambda: compute(gt.ml.tree_game(models["a forest of 100 trees of depth 8"], x, background))

    return job


def _many_rows(explained, background):
    x = np.random.default_rng(2).normal(size=(explained + background, 20))
    return partial(gt.ml.tree_values, boosted_trees(), x[:explained], x[explained:])


def _smooth(n):
    weights = np.random.default_rng(0).random(n) / n
    return gt.FunctionGame(lambda rows: np.sqrt(rows @ weights), n, batched=True)


def _fourier(budget):
    return partial(gt.estimate_shapley, _smooth(100), method="fourier", budget=budget)


def _comparison(seeds):
    names = {name: name for name in ("gametheory", "gametheory-fourier")}
    return partial(gt.compare, names, {"a vote": gt.gallery.security_council()}, budgets=[200], seeds=seeds)


def _credit(folder, count):
    x = np.random.default_rng(0).normal(size=(count, 10))
    frame = pd.DataFrame(x).add_prefix("x").assign(label=np.where(x[:, 0] + x[:, 1] > x[:, 2], "yes", "no"))
    frame.to_csv(path := Path(folder, f"data-{count}.csv"), index=False)

    def call():
        options = "--target label --model logistic --baseline tree --budget 100"
        with redirect_stdout(io.StringIO()):
            assert main(["credit", str(path), *options.split()]) == 0

    return call


def _double_majority(n):
    people = np.random.default_rng(27).integers(1, 100, n)
    return lambda: gt.shapley(double_majority(people))


def _table_on_graph(game_of):
    def job(n):
        graph, rng = nx.complete_graph(n), np.random.default_rng(0)
        nx.set_edge_attributes(graph, {edge: int(rng.integers(1, 99)) for edge in graph.edges}, "weight")
        return lambda: gt.Game(game_of(graph))

    return job


def _flow(n):
    graph = nx.DiGraph()
    for k in range(n // 2):
        nx.add_path(graph, ["source", k, "sink"], capacity=k + 1)
    return lambda: gt.Game(gt.gallery.flow(graph, "source", "sink"))


def _kernel(n):
    v = gt.gallery.random_game(n, "convex")
    return partial(gt.in_kernel, v, gt.nucleolus(v))


def _range(n):
    v = gt.gallery.random_game(n, "convex") + gt.gallery.random_game(n) * sympy.Symbol("x")
    return partial(gt.parameter_range, v, "nonempty_core")


def _finding(n):
    return partial(gt.find_game, ["v({}) == 0", "convex(v)", "not superadditive(v)"], max_players=n)


def _reading(folder, n):
    gt.write_game(gt.Game(table(n)), path := Path(folder, f"{n}.csv"))
    return partial(gt.read_game, path)


def jobs(folder):
    """Each job's unit, its two sizes, and a function from a size to the call that is measured."""
    on_convex = partial(_on_game, kind="convex")

    def spanning_tree(graph):
        return gt.gallery.spanning_tree(graph, 0)

    return {
        "`tree_game` and Shapley, a forest of depth 8": ("background rows", 50, 500, _tree(gt.shapley)),
        "the same, with its spectrum": ("background rows", 50, 500, _tree(gt.spectrum)),
        "the same, with pair interactions": (
            "background rows",
            50,
            500,
            _tree(lambda v: gt.interactions(v, "sii", 2)),
        ),
        "`tree_values`, 100 boosted trees": ("rows", 10_000, 100_000, lambda m: _many_rows(m, 100)),
        "the same, for 1,000 rows": ("background rows", 10_000, 100_000, partial(_many_rows, 1000)),
        "the Fourier estimator, 100 players": ("evaluations", 2048, 20_480, _fourier),
        "`compare`, two estimators": ("seeds", 5, 50, _comparison),
        "`credit`, two learners and 100 fits": ("rows", 1000, 10_000, partial(_credit, folder)),
        "a double majority, weights 1 to 99": ("members", 27, 270, _double_majority),
        "`core`": ("players", 16, 20, _on_game(gt.core, "any")),
        "its vertices, a convex game": ("players", 5, 7, on_convex(lambda v: gt.core(v).vertices)),
        "the per-capita nucleolus": ("players", 14, 18, on_convex(partial(gt.nucleolus, per_capita=True))),
        "`in_kernel`": ("players", 14, 18, _kernel),
        "`tau_value`": ("players", 16, 20, on_convex(gt.tau_value)),
        "`solidarity`": ("players", 16, 20, on_convex(gt.solidarity)),
        "`normalize`": ("players", 16, 20, on_convex(lambda v: gt.normalize(v, "zero_one"))),
        "`power_index`": ("players", 16, 20, _on_game(lambda v: gt.power_index(v, "johnston"), "simple")),
        "a spanning-tree game's table": ("nodes", 9, 13, _table_on_graph(spanning_tree)),
        "an assignment game's table": ("players", 6, 10, _table_on_graph(gt.gallery.assignment)),
        "a flow game's table": ("players", 8, 12, _flow),
        "`parameter_range`, for the core": ("players", 6, 10, _range),
        "`find_game`, where there is none": ("players", 3, 5, _finding),
        "`Game(values, copy=False)`": ("players", 22, 26, lambda n: partial(gt.Game, table(n), copy=False)),
        "reading our CSV": ("players", 18, 22, partial(_reading, folder)),
    }


def rows():
    with tempfile.TemporaryDirectory() as folder:
        for name, (unit, usual, large, make) in jobs(folder).items():
            calls = [make(usual), make(large)]
            calls[0]()  # imports are not timed
            times = " → ".join(seconds_text(best_time(call)[0]) for call in calls)
            peaks = " → ".join(bytes_text(peak_bytes(call)) for call in calls)
            yield name, f"{usual:,} → {large:,} {unit}", times, peaks
