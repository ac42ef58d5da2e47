"""What a leaf of value 1 pays each player on its path, for each pattern of the explained row.

Let each player join with the chance t. The mixed row then reaches the leaf with the chance

    F(t) = product over the path's players j of  t·p_j + (1 − t)·q_j,

where p_j says whether the explained row passes j's splits, and q_j whether the absent feature does. This is
the multilinear extension on its diagonal. So j's Shapley value is the integral over t of the product with
p_j − q_j in place of j's factor, and its Banzhaf value is that at t = 1/2 (Owen, 1972).
"""

from functools import cache

import numpy as np
from scipy import sparse

from gametheory.ml.trees.patterns import Kinds, bits_of
from gametheory.numeric.arrays import Array

_PAIRS_AT_ONCE = 1 << 20
_KINDS_AT_ONCE = 1 << 13


@cache
def _quadrature(index: str, bits: int) -> tuple[Array, Array]:
    """Chances t and their weights. Gauss's rule is exact here, as the integrand's degree is below `bits`."""
    points, weights = np.polynomial.legendre.leggauss((bits + 1) // 2 if index == "shapley" else 1)
    return (points + 1) / 2, weights / 2


@cache
def _integrals(index: str, bits: int) -> tuple[Array, Array]:
    """[a, b]: the integrals of t^(a−1)·(1 − t)^b and of t^a·(1 − t)^(b−1)."""
    t, weights = _quadrature(index, bits)
    powers = np.arange(bits + 1)[:, None]
    joined, absent = t**powers, (1 - t) ** powers
    return (joined * weights / t) @ absent.T, (joined * weights / (1 - t)) @ absent.T


def against_a_background(index: str, bits: int, rows: Kinds, background: Kinds, weights: Array) -> Array:
    """The payments [bit, kind of row], as a mean over the background's rows with these weights.

    Here each q_j is 0 or 1. Let A be the pattern of a background row, and B that of the explained row. If
    they meet, F is 0. If not, F = t^|A|·(1 − t)^|B|: the players of A gain, and those of B lose.
    """
    patterns, shares = _by_leaf(background, weights)
    width = patterns.shape[1]
    in_a = bits_of(patterns.ravel(), bits).T.astype(float, order="C")
    a, b = (np.bitwise_count(x).astype(np.intp) for x in (patterns.ravel(), rows.pattern))
    gain, loss = _integrals(index, bits)

    paid, step = np.empty((bits, len(b))), max(_PAIRS_AT_ONCE // width, 1)
    for start in range(0, len(b), step):
        part = slice(start, start + step)
        leaf, pattern = rows.leaf[part], rows.pattern[part]
        common = patterns.take(leaf, axis=0)
        common &= pattern[:, None]
        pairs = np.flatnonzero(common == 0)
        kind = pairs // width
        other = pairs + ((leaf - np.arange(len(leaf))) * width).take(kind)
        sizes, share = a.take(other) * (bits + 1) + b[part].take(kind), shares.take(other)
        starts = np.append(0, np.bincount(kind, minlength=len(leaf)).cumsum())
        gains = sparse.csr_array((gain.take(sizes) * share, other, starts), shape=(len(leaf), len(in_a)))
        losses = np.bincount(kind, loss.take(sizes) * share, len(leaf))
        np.subtract((gains @ in_a).T, bits_of(pattern, bits) * losses, out=paid[:, part])
    return paid


def _by_leaf(background: Kinds, weights: Array) -> tuple[Array, Array]:
    """The patterns that occur and their total weights, as matrices with a row for each leaf.

    A short row is filled with weights of 0, and with a pattern that meets almost any other.
    """
    leaves = len(background.of_rows)
    totals = np.bincount(background.of_rows.ravel(), np.tile(weights, leaves))
    kinds = np.flatnonzero(totals)
    counts = np.bincount(background.leaf[kinds])
    is_used = np.arange(counts.max()) < counts[:, None]
    patterns = np.full(is_used.shape, np.bitwise_or.reduce(background.pattern), background.pattern.dtype)
    shares = np.zeros(is_used.shape)
    patterns[is_used], shares[is_used] = background.pattern[kinds], totals[kinds]
    return patterns, shares


def by_the_trees_counts(index: str, bits: int, rows: Kinds, chances: Array) -> Array:
    """The payments [bit, kind of row], where q is `chances`, a matrix [leaf, bit]."""
    t, weights = _quadrature(index, bits)
    q = chances.T[:, :, None]
    passing, failing = t + (1 - t) * q, (1 - t) * q
    # Each is [bit, (leaf, whether the row fails), t]. A rate is p − q over the factor.
    factors = np.stack([passing, failing], axis=2).reshape(bits, -1, len(t))
    rates = np.stack(np.broadcast_arrays((1 - q) / passing, -1 / (1 - t)), axis=2).reshape(factors.shape)

    paid = np.empty((bits, len(rows.leaf)))
    for start in range(0, len(rows.leaf), _KINDS_AT_ONCE):
        part = slice(start, start + _KINDS_AT_ONCE)
        places = 2 * rows.leaf[part] + bits_of(rows.pattern[part], bits)
        product = np.tile(weights, (places.shape[1], 1))
        for bit in range(bits):
            product *= factors[bit].take(places[bit], axis=0)
        for bit in range(bits):
            paid[bit, part] = np.einsum("kt,kt->k", product, rates[bit].take(places[bit], axis=0))
    return paid
