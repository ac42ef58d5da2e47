"""Shapley values by regression on the odd part of a game.

Shapley's value sees only the odd Fourier degrees, which are those of f(S) = (v(S) - v(N - S)) / 2. So
coalitions are evaluated in complementary pairs, and a Gaussian process is fitted to f alone. Each part of its
prior has Shapley values in closed form, and the estimate is the Shapley value of the posterior mean.

`design` chooses the pairs from `strata`, and `sampling` evaluates them through the shared `runner`. The
prior's parts are in `sizes`, `products` and `characters`, and `parts` says what they have in common.
`regression` fits them, `noise` gives the standard errors, and `curves` the learning curves.

For the idea of pairs and odd regression, see OddSHAP (Fumagalli and
others, arXiv:2602.01399).
"""
