"""The part of the prior for a few large interactions, which are found by a greedy search.

A character is the product Π_{i ∈ T} z_i. If T is odd, it pays each member 2 / len(T). A tree model has few of
them, so once they are found its values are exact. The search is Tipping and Faul's, from "Fast marginal
likelihood maximisation for sparse Bayesian models" (2003). For a column χ, let q = χᵀ α and s = χᵀ K⁻¹ χ.
Then the best variance to give it is (q² - s) / s², and the evidence for it grows with q² / s.
"""

from dataclasses import dataclass

import numpy as np

from gametheory.estimators.fourier.parts import Coalitions, Fit, column_products, step
from gametheory.estimators.fourier.products import Products
from gametheory.numeric.arrays import Array

_SEARCHED_PLAYERS, _PARENTS, _CANDIDATES, _SINGLES = 100, 100, 400, 50
_SCARCE = 3  # pairs for each player, below which the prior shrinks main effects noticeably
_MOST_NEW = 0.15  # in a round, for each pair

Members = tuple[int, ...]


@dataclass(frozen=True)
class Characters:
    """Some characters of odd degree, each with a variance of its own."""

    terms: list[Members]
    variances: Array

    def covariance(self, a: Coalitions, b: Coalitions) -> Array:
        return np.asarray((_columns(self.terms, a) * self.variances) @ _columns(self.terms, b).T)

    def _coefficients(self, fit: Fit) -> Array:
        return np.asarray(self.variances * (fit.weights @ _columns(self.terms, fit.at)))

    def without_main_effects(self) -> "Characters":
        """The terms that are interactions."""
        kept = [k for k, members in enumerate(self.terms) if len(members) > 1]
        return Characters([self.terms[k] for k in kept], self.variances[kept])

    def shapley(self, fit: Fit) -> Array:
        values = np.zeros(fit.at.n)
        for members, coefficient in zip(self.terms, self._coefficients(fit), strict=True):
            values[list(members)] += 2 * coefficient / len(members)
        return values

    def updated(self, fit: Fit) -> "Characters":
        """Rescale the variances, and drop each term whose evidence without itself is too weak."""
        columns = _columns(self.terms, fit.at)
        observed = self.variances * (fit.weights @ columns) ** 2
        expected = self.variances * column_products(columns, fit.precision @ columns)
        kept = np.flatnonzero(observed > expected * (1 - expected))
        variances = self.variances * step(observed, expected, caution=1e-12)
        return Characters([self.terms[k] for k in kept], variances[kept])

    def extended(self, fit: Fit, main_effects: Array, products: Products) -> "Characters":
        """Add the candidates whose evidence outweighs how unlikely `products` makes them."""
        singles = [(i,) for i in range(len(main_effects))]
        terms = [*singles, *self.terms]
        strengths = np.abs(np.concatenate([main_effects / 2, self._coefficients(fit)]))
        parents = [terms[k] for k in _largest(strengths, _PARENTS)]
        candidates = _neighbours(
            parents, fit, _largest(products.relevance, _SEARCHED_PLAYERS), set(self.terms)
        )
        costs = [max(-2 * products.log_share(members), 2) for members in candidates]
        if len(fit.weights) < _SCARCE * len(singles):
            # A main effect that dwarfs the others gets a variance of its own too, so that it is not shrunk.
            q = np.abs(fit.weights @ fit.at.signs)
            candidates += [singles[i] for i in _largest(q, _SINGLES) if singles[i] not in self.terms]
            costs += [2 * np.log(2 * len(singles))] * (len(candidates) - len(costs))
        if not candidates:
            return self
        chosen = _greedily(_columns(candidates, fit.at), np.array(costs), fit)
        return Characters(
            self.terms + [candidates[k] for k in chosen], np.append(self.variances, list(chosen.values()))
        )


def _columns(terms: list[Members], at: Coalitions) -> Array:
    columns = np.empty((len(terms), len(at.sizes)))
    for k, members in enumerate(terms):
        columns[k] = at.signs[:, members].prod(axis=1)
    return columns.T


def _largest(values: Array, count: int) -> Array:
    """The places of the `count` largest values, from the largest down."""
    places = np.argpartition(-values, min(count, len(values)) - 1)[:count]
    return places[np.argsort(-values[places], kind="stable")]


def _neighbours(parents: list[Members], fit: Fit, players: Array, known: set[Members]) -> list[Members]:
    """Of the terms that differ from a parent in two of `players`, those with the largest |q|."""
    signs = fit.at.signs[:, players].astype(np.float32)
    weights = fit.weights / max(np.abs(fit.weights).max(), 1e-300)
    first, second = np.triu_indices(len(players), 1)
    weighted = (_columns(parents, fit.at).T * weights).astype(np.float32)
    q = np.array([((signs.T * row) @ signs)[first, second] for row in weighted])
    found: dict[Members, None] = {}
    for place in _largest(np.abs(q).ravel(), 4 * _CANDIDATES).tolist():  # a term may have several parents
        parent, pair = divmod(place, len(first))
        members = tuple(sorted({*parents[parent]} ^ {int(players[first[pair]]), int(players[second[pair]])}))
        if len(members) > 1 and members not in known:
            found[members] = None
    return list(found)[:_CANDIDATES]


def _greedily(columns: Array, costs: Array, fit: Fit) -> dict[int, float]:
    """Take the best column while one is worth its cost, and give each a variance. K⁻¹ follows Woodbury."""
    q, gram = fit.weights @ columns, columns.T @ (fit.precision @ columns)
    s = gram.diagonal().copy()
    # Each choice fills a row R, and takes RᵀR out of the matrix χᵀ K⁻¹ χ'.
    taken_out = np.zeros((int(_MOST_NEW * len(columns)), len(s)))
    chosen: dict[int, float] = {}
    for row in taken_out:
        gains = np.divide(q * q, s, out=np.zeros_like(s), where=s > 0) - costs
        gains[list(chosen)] = 0
        k = int(gains.argmax())
        if gains[k] <= 0:
            break
        chosen[k] = (q[k] ** 2 - s[k]) / s[k] ** 2
        pivot = np.sqrt(1 / chosen[k] + s[k])
        row[:] = (gram[k] - taken_out[:, k] @ taken_out) / pivot
        q, s = q - row * (q[k] / pivot), s - row * row
    return chosen
