"""Figure 4, exactly: who is to blame when the green points' label has changed since training."""

import gametheory as gt

POINTS = 100


def run(figure):
    greens = range(0, POINTS // 2 + 1, 2)
    results = [
        gt.extended_shapley(*gt.gallery.distribution_shift(*[(POINTS - g) // 2] * 2, g)) for g in greens
    ]
    shares = [g / POINTS for g in greens]
    print(f"With a fifth of the points green, the algorithm's value is {results[10].algorithm}.")
    designer, data = figure.subplots(1, 2)
    designer.plot(shares, [x.algorithm for x in results], label="the algorithm's value")
    designer.plot(shares, [-x for x in shares], label="its gap in accuracy")
    for colour, shade in (("yellow", "goldenrod"), ("blue", "tab:blue"), ("green", "tab:green")):
        totals = [sum(value for (kind, _), value in x.data.items() if kind == colour) for x in results]
        data.plot(shares, totals, color=shade, label=f"all {colour} points")
        print(f"  all {colour} points: {float(totals[10]):.4f}")
    for ax in (designer, data):
        ax.set(xlabel="share of green points", ylabel="value")
        ax.legend()
