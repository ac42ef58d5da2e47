"""Fit the odd part of a game at some pairs, and give its Shapley values with a standard error."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack
from scipy.special import betaln

from gametheory.estimators.fourier import sizes as by_size
from gametheory.estimators.fourier.characters import Characters
from gametheory.estimators.fourier.noise import (
    first_noise,
    level_gap,
    mean_squares,
    standard_errors,
    typical_square,
    updated_noise,
)
from gametheory.estimators.fourier.parts import Coalitions, Fit, Part
from gametheory.estimators.fourier.products import Products
from gametheory.estimators.fourier.strata import Strata
from gametheory.estimators.moments import norm
from gametheory.numeric.arrays import Array

FITTED_PAIRS = 4096  # the work grows with the cube of this; later pairs correct the fit
# The prior is learnt in rounds, each on at most so many of the first pairs. More rounds would overfit.
_ROUNDS = (512, 512, 512, 512, 1024, 1024, 1024, 1024)
_FURTHER_ROUNDS = (2048, 2048)  # if there are that many pairs
_QUICK_ROUNDS = (512, 512, 512)
_ROUNDS_BEFORE_SEARCH = 2
_BLOCK = 512  # rows of a covariance that are made at once
_JITTER = 1e-11  # of the variance, so that the covariance stays positive definite in floats
_EXACT = 1e-7  # a fit that misses less than this has nothing more to learn
_ROUNDING = 1e-9  # of the odd part: about what the jitter leaves of an exact fit
_FEWEST_FOR_ERROR = 8  # pairs
_PAIRS_TO_TRUST_EQUALITY = 5  # for each player. Before that, what tells players apart may not have shown yet.


@dataclass(frozen=True)
class _Prior:
    fixed: list[Part]
    """The parts that only learn their variances."""
    shared: by_size.SharedSlope
    products: Products
    characters: Characters
    noise: Array
    """The variance, in each stratum, of what no part explains."""

    @property
    def parts(self) -> list[Part]:
        return [*self.fixed, self.shared, self.products, self.characters]

    def covariance(self, a: Coalitions, b: Coalitions) -> Array:
        first, *others = self.parts
        matrix = first.covariance(a, b)
        for part in others:
            matrix += part.covariance(a, b)
        return matrix

    def shapley(self, fit: Fit) -> Array:
        values = np.sum([part.shapley(fit) for part in self.parts], axis=0)
        return np.asarray(values - values.mean())


def shapley_of_odd_part(packed: Array, odd: Array, strata: Strata) -> tuple[Array, Array]:
    """The Shapley values less their mean, and their standard errors.

    `packed` holds the coalition that names each pair, as packed bits, and `odd` the odd part there.
    """
    n, places = strata.n, np.concatenate([block.strata for block in _blocks(packed, strata)])
    counts = np.bincount(places, minlength=len(strata.sizes))
    own_weights = 2 * np.exp(betaln(strata.sizes, n - strata.sizes))[places]
    if (counts == strata.available).all():
        return _paid_out(packed, odd * own_weights, strata), np.zeros(n)
    unit = _unit_of(odd)
    if not unit:
        return np.zeros(n), np.full(n, 0.0 if len(odd) >= _PAIRS_TO_TRUST_EQUALITY * n else math.inf)
    fitted, later = slice(FITTED_PAIRS), slice(FITTED_PAIRS, None)
    at, odd = _unpacked(packed[fitted], strata), odd / unit
    rounds = [*_ROUNDS, *(count for count in _FURTHER_ROUNDS if count < 1.5 * len(odd))]
    prior = _learnt(at, odd[fitted], strata, rounds)
    fit, noise = _conditioned(prior, at, odd[fitted])
    predictions = [prior.covariance(block, at) @ fit.weights for block in _blocks(packed[later], strata)]
    misses = odd[later] - np.concatenate([np.zeros(0), *predictions])
    # The noise is part of the game, so where it was fitted it is paid out with Shapley's own weights.
    # A later pair's miss is paid out on behalf of its whole stratum, in a share for each pair that was seen.
    shares = (strata.weights / np.maximum(counts, 1))[places[later]]
    amounts = np.concatenate([noise * fit.weights * own_weights[fitted], misses * shares])
    values = prior.shapley(fit) + _paid_out(packed, amounts, strata)
    are_equal = np.abs(values).max() < _EXACT
    if len(odd) < (_PAIRS_TO_TRUST_EQUALITY * n if are_equal else _FEWEST_FOR_ERROR):
        return unit * values, np.full(n, math.inf)
    # Interactions that fit every pair so far may still miss a rare one by about their own size.
    parts = prior.products, prior.characters.without_main_effects()
    hidden = sum(typical_square(part.covariance(at[:_BLOCK], at) @ fit.weights) for part in parts)
    if not are_equal:
        hidden += level_gap(odd) ** 2
    squares = mean_squares(np.concatenate([fit.left_out, misses]), places, strata, hidden)
    return unit * values, unit * np.hypot(standard_errors(values, squares, places, strata), _ROUNDING)


def noise_by_stratum(packed: Array, odd: Array, strata: Strata) -> Array:
    """The mean square, up to a factor, of what a quick fit misses in each stratum."""
    unit = _unit_of(odd)
    if not unit:
        return np.ones(len(strata.sizes))
    at, odd = _unpacked(packed, strata), odd / unit
    fit, _ = _conditioned(_learnt(at, odd, strata, _QUICK_ROUNDS), at, odd)
    return mean_squares(fit.left_out, at.strata, strata, _ROUNDING)


def _unit_of(odd: Array) -> float:
    """The root mean square, free of overflow and underflow."""
    return float(norm(odd / math.sqrt(len(odd))))


def _unpacked(packed: Array, strata: Strata) -> Coalitions:
    return Coalitions.of(np.unpackbits(packed, axis=1, count=strata.n), strata)


def _blocks(packed: Array, strata: Strata) -> Iterator[Coalitions]:
    for start in range(0, len(packed), _BLOCK):
        yield _unpacked(packed[start : start + _BLOCK], strata)


def _paid_out(packed: Array, amounts: Array, strata: Strata) -> Array:
    """Σ_k amounts[k] (x_ki - s_k / n), for each player i."""
    values = np.zeros(strata.n)
    for k, block in enumerate(_blocks(packed, strata)):
        values += amounts[k * _BLOCK : (k + 1) * _BLOCK] @ block.centred
    return values


def _first_prior(at: Coalitions, strata: Strata) -> _Prior:
    """A guess for an odd part whose mean square is 1."""
    n = at.n
    even = by_size.even_basis(n, constant=0.6)
    fixed: list[Part] = [by_size.Slopes(even), by_size.LearningCurve(by_size.odd_basis(n)), by_size.Steps()]
    if (
        strata.has_algorithm
    ):  # its slope is the gap between two learning curves, which is on a scale of its own
        fixed.append(by_size.SharedSlope(even, 2.0 * (np.arange(n) == n - 1)))
    return _Prior(
        fixed=fixed,
        shared=by_size.SharedSlope(by_size.changes_only(even, at.sizes, n), np.zeros(n)),
        products=Products(np.full(n, 1.5 / n), 0.05),
        characters=Characters([], np.zeros(0)),
        noise=first_noise(strata),
    )


def _learnt(every: Coalitions, odd: Array, strata: Strata, rounds: Sequence[int]) -> _Prior:
    prior = _first_prior(every, strata)
    for k, count in enumerate(rounds):
        fit, _ = _conditioned(prior, every[:count], odd[:count])
        if count >= _ROUNDS[-1] and np.abs(fit.left_out).max() < _EXACT:
            break
        values = prior.shapley(fit)
        characters = prior.characters.updated(fit)
        if _ROUNDS_BEFORE_SEARCH <= k < len(rounds) - 1:
            characters = characters.extended(fit, values, prior.products)
        if strata.has_algorithm:
            values = np.append(values[:-1] - values[:-1].mean(), 0)
        direction = 2 * values / max(float(np.linalg.norm(values)), 1e-300)
        prior = _Prior(
            fixed=[part.updated(fit) for part in prior.fixed],
            shared=by_size.SharedSlope(prior.shared.updated(fit).basis, direction),
            products=prior.products.updated(fit),
            characters=characters,
            noise=updated_noise(prior.noise, fit, strata),
        )
    return prior


def _conditioned(prior: _Prior, at: Coalitions, odd: Array) -> tuple[Fit, Array]:
    """The fit, and the variance of the noise at each coalition."""
    count = len(odd)
    covariance = np.zeros((count, count))
    for start in range(0, count, _BLOCK // 2):  # only the lower triangle is read
        end = start + _BLOCK // 2
        covariance[start:end, :end] = prior.covariance(at[start:end], at[:end])
    noise = prior.noise[at.strata] + _JITTER * covariance.diagonal().max()
    covariance[np.diag_indices(count)] += noise
    # The transpose is in LAPACK's own order, so it is factored and inverted in place.
    factor, failure = lapack.dpotrf(covariance.T, overwrite_a=True)
    if failure:
        raise ArithmeticError("The covariance is not positive definite.")
    weights, _ = lapack.dpotrs(factor, odd)
    upper, _ = lapack.dpotri(factor, overwrite_c=True)
    precision = upper + upper.T
    precision[np.diag_indices(count)] /= 2
    return Fit(at, weights, precision), noise
