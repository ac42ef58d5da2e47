"""Sparse games: those that are known as a short sum of conjunctions, and so need no table.

They are `DividendGame`, the `ConjunctionGame` of a tree model, and sums of these and constants.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from gametheory.cube.size_sums import Summary
from gametheory.cube.transforms import ZETA, transform
from gametheory.games.algebra import Combination, ConstantGame, Reordered
from gametheory.games.base import BaseGame
from gametheory.games.conjunctions import Block, ConjunctionSummary, worth_at
from gametheory.games.dividend import DividendGame, SparseDividends
from gametheory.games.expansions import MOST_PRODUCTS, dividend, dividend_products, layers
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, concatenate, finite_floats
from gametheory.numeric.tolerance import (
    Rounded,
    errors_of,
)
from gametheory.results.labels import Roster


class ConjunctionGame(BaseGame):
    """A constant plus a sum of conjunctions, in floats."""

    def __init__(self, blocks: list[Block], constant: float, roster: Roster) -> None:
        super().__init__(roster)
        self._blocks, self._constant = blocks, constant

    def _values(self, rows: Array) -> Numbers:
        return finite_floats(worth_at(self._blocks, rows) + self._constant)

    def _empty_value(self) -> Numbers:
        amounts = [block.amounts.data.sum() for block in self._blocks if block.a == 0]
        return finite_floats(np.array([sum(amounts) + self._constant]))

    def _table(self) -> Numbers:
        require_table(self.n)
        error = sum(errors_of(block.amounts).sum() for block in self._blocks)  # any of the terms may cancel
        table = self._by_dividends() if dividend_products(self._blocks) <= MOST_PRODUCTS else super()._table()
        return Rounded(table, errors_of(table) + error)

    def _by_dividends(self) -> Numbers:
        dividends = np.zeros(1 << self.n)
        dividends[0] = self._empty_value().item()
        for coalitions, amounts in layers(self._blocks, self.n, dividend, self.n):
            dividends[(1 << coalitions).sum(axis=1)] = amounts.floats()
        return transform(Numbers(dividends, "float"), ZETA)

    def _summary(self, exact: bool) -> Summary:
        return ConjunctionSummary(self._blocks, self.n)

    def _definition(self, calls: int) -> object:
        return "conjunctions", self._constant, [(x.inside, x.outside, x.amounts) for x in self._blocks]


def conjunctions_of(v: BaseGame) -> list[Block] | None:
    """Terms that add up to a sparse game, but for a constant. None for any other game."""
    if isinstance(v, ConjunctionGame):
        return v._blocks
    if isinstance(v, DividendGame):
        return _as_blocks(v._dividends)
    if isinstance(v, ConstantGame):
        return []
    if isinstance(v, Reordered):
        inner = conjunctions_of(v._game)
        if inner is None:
            return None
        moved = np.argsort(v._order)
        return [Block(moved[block.inside], moved[block.outside], block.amounts) for block in inner]
    if isinstance(v, Combination):
        return _of_combination(v)
    return None


def _of_combination(v: Combination) -> list[Block] | None:
    alike = defaultdict(list)
    for factor, game in v._terms:
        blocks = conjunctions_of(game)
        if blocks is None:
            return None
        for block in blocks:
            alike[block.a, block.b].append(replace(block, amounts=factor * block.amounts))
    return [
        Block(
            np.concatenate([block.inside for block in blocks]),
            np.concatenate([block.outside for block in blocks]),
            concatenate([block.amounts for block in blocks]),
        )
        for blocks in alike.values()
    ]


def _as_blocks(dividends: SparseDividends) -> list[Block]:
    blocks = []
    for size in np.unique(dividends.sizes):
        chosen = np.flatnonzero(dividends.sizes == size)
        inside = np.array([dividends.coalitions[k] for k in chosen])
        blocks.append(Block(inside, inside[:, :0], dividends.amounts[chosen]))
    return blocks


def sparse_dividends(v: BaseGame) -> SparseDividends | None:
    """The dividends of a sparse game. None for any other game, or if they are too many to list."""
    if isinstance(v, DividendGame):
        return v._dividends
    blocks = conjunctions_of(v)
    if blocks is None or dividend_products(blocks) > MOST_PRODUCTS:
        return None
    found = list(layers(blocks, v.n, dividend, v.n))
    coalitions = [tuple(members) for rows, _ in found for members in rows.tolist()]
    return SparseDividends(coalitions, concatenate([v._empty_value()[:0], *(x for _, x in found)]), v.n)
