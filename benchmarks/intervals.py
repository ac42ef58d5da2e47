"""How often the estimators' 95% intervals hold the truth, and how wide they are."""

import numpy as np

import gametheory as gt

SEEDS = 40
GAMES = {
    "200 equal voters": gt.VotingGame([1] * 200, 101),
    "the Security Council": gt.gallery.security_council(),
    "a glove market of 30": gt.gallery.glove_market(10, 20),
    "10 players, random values": gt.Game(np.random.default_rng(0).random(1024)),
}


def cell(v, orders, method):
    truth = np.asarray(gt.shapley(v), dtype=float)
    runs = [
        gt.estimate_shapley(v, method=method, budget=2 + orders * (v.n - 1), seed=seed)
        for seed in range(SEEDS)
    ]
    low, high = np.array([[list(end) for end in run.interval()] for run in runs]).transpose(1, 0, 2)
    stated = np.mean([np.asarray(run.stderr) ** 2 for run in runs])
    seen = np.mean([(np.asarray(run) - truth) ** 2 for run in runs])
    return f"{np.mean((low <= truth) & (truth <= high)):.1%}, {np.sqrt(stated / seen):.1f}×"


if __name__ == "__main__":
    print("| game | 50 orders | 500 orders | fourier, at the cost of 50 orders |\n|---|---|---|---|")
    for name, game in GAMES.items():
        cells = cell(game, 50, "permutation"), cell(game, 500, "permutation"), cell(game, 50, "fourier")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
