"""Power indices of a large weighted vote in floats, through Owen's multilinear extension.

On its diagonal, the extension is the chance that the vote is won when every voter joins with chance x,
as if by tossing a coin of bias x. The total weight W then has the generating function

    E[z**W] = Π_k (1 - x + x z**w_k)**n_k,    for n_k voters of weight w_k.

Its values at the roots of unity are the discrete Fourier transform of W's distribution, and inverting
that gives the chance to lose, P(W < quota). A voter of weight w swings if the others weigh from
quota - w to quota - 1, which is read in the same way with that voter's factor divided out.

Among many voters all but a few frequencies are negligible, and so are most coins of a mixture. Each
coin is first tilted exponentially, so that the quota is the typical total, which keeps the digits of
tiny chances.
"""

from dataclasses import dataclass

import numpy as np

from gametheory.errors import LimitError
from gametheory.games.voting.counting import Vote
from gametheory.numeric.arrays import Array

MOST_TOTAL_WEIGHT = 10_000_000
MOST_VOTERS = 20_000
_MOST_FACTORS = 1 << 31  # frequencies times kinds, over all coins
_BATCH_FACTORS = 1 << 16
_NEGLIGIBLE = 45.0  # exp(-45) is far below float64's resolution
_TOO_FINE = "Round the weights to fewer digits, or sample the game with estimate_shapley."


def tossed_means(vote: Vote, biases: Array, masses: Array) -> tuple[Array, float]:
    """Each kind's chance to swing, and the chance that the vote is won, for a mixture of coins."""
    from scipy.fft import next_fast_len

    if vote.total > MOST_TOTAL_WEIGHT:
        raise LimitError(
            f"As whole numbers these weights add up to more than {MOST_TOTAL_WEIGHT:,}, the limit for "
            f"{len(vote.kinds):,} voters. {_TOO_FINE}"
        )
    period = next_fast_len(vote.total + 1, real=True)
    # A coin that tends to lose is treated as the opposite coin in the dual vote, which tends to win.
    flipped = biases * vote.total < vote.quota - 0.5
    dual = vote.dual()
    coins = [
        _tilted(dual, 1 - x) if flip else _tilted(vote, x) for x, flip in zip(biases, flipped, strict=True)
    ]
    with np.errstate(divide="ignore"):
        bounds = np.log(masses) + [coin.log_scale for coin in coins]
    needed = np.flatnonzero(bounds > bounds.max() - _NEGLIGIBLE)
    swings = np.zeros(len(vote.weights))
    wins = np.where(flipped, 0.0, 1.0)  # a coin that is not needed all but surely loses, or wins
    work = 0
    # The coins that spread the total least need the most frequencies, so a refusal comes early.
    for done, k in enumerate(sorted(needed, key=lambda k: coins[k].spread().sum())):
        frequencies = coins[k].frequencies(period)
        work += len(frequencies) * len(vote.weights)
        projected_work = work * min(len(needed) / (done + 1), 8)
        if projected_work > _MOST_FACTORS:
            raise LimitError(f"These weights are too large and too varied for the limit on work. {_TOO_FINE}")
        swing, loss = coins[k].chances(frequencies, period)
        swings += masses[k] * swing
        wins[k] = loss if flipped[k] else 1 - loss
    return swings, float(masses @ wins)


@dataclass(frozen=True)
class _TiltedCoin:
    """A coin under which a coalition of weight u is exp(-tilt * u) times as likely, up to a factor."""

    vote: Vote
    bias: float
    tilt: float
    joins: Array  # each kind's tilted chance to join
    log_scale: float  # of Chernoff's bound on the chance to lose

    def spread(self) -> Array:
        """For each kind, the variance of the number of its voters who join."""
        spread: Array = self.joins * (1 - self.joins) * self.vote.counts
        return spread

    def frequencies(self, period: int) -> Array:
        """The frequencies at which the transform may matter.

        The others are ruled out by the bound |1 - p + p z| <= exp(-p (1 - p) (1 - Re z)), for |z| = 1.
        """
        from scipy.fft import rfft

        spread = self.spread()
        decay = spread.sum() - rfft(np.bincount(self.vote.weights, spread), period).real
        return np.flatnonzero(decay < _NEGLIGIBLE)

    def chances(self, frequencies: Array, period: int) -> tuple[Array, float]:
        """Each kind's chance to swing, and the chance to lose, under the coin before its tilt."""
        # Each chance is that of a window of totals just below the quota. The window is as wide as the
        # voter's weight for a swing, and as the quota, in the last row, for a loss.
        widths = np.array([*self.vote.weights, self.vote.quota])[:, None]
        counts, joins = np.array(self.vote.counts)[:, None], self.joins[:, None]
        sums = np.zeros(len(widths))
        step = max(1, _BATCH_FACTORS // len(widths))
        for batch in np.split(frequencies, range(step, len(frequencies), step)):
            turns = _turn_less_one(widths * batch, period)
            factors = 1 + joins * turns[:-1]
            factors[factors == 0] = 1e-30  # it is divided out again below
            transform = np.prod(factors**counts, axis=0)
            # Geometric sums over the `width` totals just below the quota, each with its tilt undone.
            windows = np.expm1(-self.tilt * widths) + np.exp(-self.tilt * widths) * turns
            windows /= np.expm1(-self.tilt) + np.exp(-self.tilt) * _turn_less_one(batch, period)
            windows[:-1] *= (1 - joins) / (1 - self.bias) / factors  # leaves out the voter who swings
            shift = 1 + _turn_less_one((1 - self.vote.quota) * batch, period)
            # A frequency also stands for its conjugate, unless it is its own: 0 or period / 2.
            mirrored = np.where((2 * batch) % period == 0, 1, 2)
            sums += (windows @ (transform * shift * mirrored)).real
        chances = np.maximum(sums, 0) * np.exp(self.log_scale) / period
        return chances[:-1], float(chances[-1])


def _turn_less_one(steps: Array, period: int) -> Array:
    """exp(2 pi i steps / period) - 1, without cancellation near 0."""
    half_angles = ((steps + period // 2) % period - period // 2) * (np.pi / period)
    sines = np.sin(half_angles)
    turns: Array = 2 * sines * (1j * np.cos(half_angles) - sines)
    return turns


def _tilted(vote: Vote, bias: float) -> _TiltedCoin:
    """Tilt a coin until the mean total weight is about quota - 1/2.

    A tilt t lowers the log odds that a voter of weight w joins by t w.
    """
    from scipy.optimize import brentq
    from scipy.special import expit, logit

    weights, counts = np.array(vote.weights, dtype=np.float64), np.array(vote.counts)
    odds = logit(bias)

    def surplus(log_tilt: float) -> float:
        return float(counts @ (weights * expit(odds - np.exp(log_tilt) * weights))) - (vote.quota - 0.5)

    # Any positive tilt gives the same answer, so a rough one will do.
    least = np.log(1e-3 / vote.total)
    log_tilt = brentq(surplus, least, 5, xtol=1e-3) if surplus(least) > 0 else least
    tilt = float(np.exp(log_tilt))
    # Chernoff's bound: P(W <= quota - 1) <= E[exp(-tilt W)] exp(tilt (quota - 1)).
    log_scale = counts @ np.log1p(bias * np.expm1(-tilt * weights)) + tilt * (vote.quota - 1)
    return _TiltedCoin(vote, bias, tilt, expit(odds - tilt * weights), float(log_scale))
