"""Maps of a table that act on each player's bit alike: the Fourier and Möbius transforms.

Each is the n-th Kronecker power of a 2 x 2 matrix. On floats it runs as small matrix products
inside chunks that fit the cache; on Python objects, one player at a time.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from itertools import pairwise

import numpy as np

from gametheory.cube.bitmasks import halves, player_count
from gametheory.errors import LimitError
from gametheory.numeric.arrays import Array, empty_floats
from gametheory.numeric.limits import SYMBOLIC_TERMS
from gametheory.numeric.linear_forms import LinearForm
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.rounding import ceiling_quotient
from gametheory.numeric.threads import in_shares

Kernel = tuple[tuple[int, int], tuple[int, int]]
Step = Callable[[Array, Array], None]  # from a source into another array

# Each kernel's Kronecker power takes a table f to the table whose entry at S is:
HADAMARD: Kernel = ((1, 1), (1, -1))  # Σ_T (-1)**|S ∩ T| f(T)
MOEBIUS: Kernel = ((1, 0), (-1, 1))  # Σ_{T ⊆ S} (-1)**|S - T| f(T)
ZETA: Kernel = ((1, 0), (1, 1))  # Σ_{T ⊆ S} f(T)
SUPERSETS: Kernel = ((1, 1), (0, 1))  # Σ_{T ⊇ S} f(T)

CHUNK_BITS = 16
_BLOCK_BITS = 4
_QUIET_COLUMNS = 512  # a block's product with so few does not wake BLAS's threads
_TILE, _LEAST_TILE_WIDTH = 1 << 17, 512  # a tile has a row in every chunk; short rows are slow to fetch


def fourier_coefficients(table: Numbers) -> Numbers:
    """The coefficients c with v(S) = sum of c(T) * (-1)**len(S & T)."""
    return _from_values(table, HADAMARD, 2)


def dividend_coefficients(table: Numbers) -> Numbers:
    """The coefficients d with v(S) = sum of d(T) over the subsets T of S."""
    return _from_values(table, MOEBIUS, 1)


def transform(coefficients: Numbers, kernel: Kernel) -> Numbers:
    """Apply the Kronecker power of `kernel`. HADAMARD and ZETA turn coefficients into values."""
    require_few_terms(coefficients)
    return coefficients.linear(lambda data: kronecker_power(data, kernel), len(coefficients))


def _from_values(table: Numbers, kernel: Kernel, divisor: int) -> Numbers:
    """The Kronecker power of kernel / divisor."""
    if table.system != "float":
        sums = transform(table, kernel)
        return Numbers(sums.data, sums.system, sums.denominator * divisor ** player_count(len(table)))

    def centred(data: Array) -> Array:
        # A constant reaches only the empty set's coefficient, and would cost the others digits.
        result = _by_blocks(data, kernel, divisor, offset=data[0])
        result[0] += data[0]
        return result

    return table.linear(centred, 1)


def require_few_terms(table: Numbers) -> None:
    """Refuse to mix every symbolic entry into every other when the result would be huge."""
    if table.system == "symbolic":
        terms = {term for x in table.data if isinstance(x, LinearForm) for term in x.terms}
        if len(terms) * len(table) > SYMBOLIC_TERMS:
            raise LimitError(
                f"The result would hold up to {len(terms) * len(table):,} symbolic terms, and the limit is "
                f"{SYMBOLIC_TERMS:,}. Use fewer players or symbols; prove and derive work for every n."
            )


def kronecker_power(data: Array, kernel: Kernel) -> Array:
    """Apply `kernel` along every bit of a float64 or object array."""
    if data.dtype != object:
        return _by_blocks(data, kernel)
    result = data.copy()
    for i in range(player_count(len(data))):
        low, high = halves(result, i)
        new_low = _signed_sum(kernel[0], low, high)
        new_high = _signed_sum(kernel[1], low, high)
        low[...], high[...] = new_low, new_high
    return result


def _signed_sum(signs: tuple[int, int], low: Array, high: Array) -> Array:
    """A new array signs[0] * low + signs[1] * high, for signs -1, 0 or 1. Objects multiply slowly."""
    parts = []
    for sign, part in zip(signs, (low, high), strict=True):
        if sign > 0:
            parts.append(part)
        elif sign < 0:
            parts.append(-part)
    return reduce(np.add, parts).copy()


def bit_groups(start: int, stop: int) -> list[tuple[int, int]]:
    """Cut a range of bits into groups of nearly equal width, as (lowest bit, width)."""
    if start == stop:
        return []
    count = ceiling_quotient(stop - start, _BLOCK_BITS)
    edges = [stop - (stop - start) * k // count for k in range(count, -1, -1)]
    return [(low, high - low) for low, high in pairwise(edges)]


@cache
def _block(kernel: Kernel, divisor: int, width: int) -> Array:
    """The Kronecker power of kernel / divisor on `width` bits. Dividing in each block prevents overflow."""
    return reduce(np.kron, [np.array(kernel) / divisor] * width)


def _by_blocks(data: Array, kernel: Kernel, divisor: int = 1, offset: float = 0.0) -> Array:
    """The Kronecker power of kernel / divisor, applied to the floats data - offset.

    As a matrix, the table has a row for each chunk that fits the cache. The first pass transforms the bits
    of the row number, one tile of columns at a time. The second transforms the bits within each row.
    """
    n = player_count(len(data))
    inner = min(n, CHUNK_BITS)
    result = empty_floats(len(data))
    sources, targets = data.reshape(-1, 1 << inner), result.reshape(-1, 1 << inner)
    if n > inner:
        width = max(_TILE >> (n - inner), _LEAST_TILE_WIDTH)
        tiles = [np.s_[:, start : start + width] for start in range(0, 1 << inner, width)]
        steps = [partial(_along_rows, _block(kernel, divisor, w), low) for low, w in bit_groups(0, n - inner)]
        _run_steps(steps, [(sources[tile], targets[tile]) for tile in tiles], offset)
        sources, offset = targets, 0.0
    steps = [partial(_rotating, _block(kernel, divisor, w)) for _, w in bit_groups(0, inner)]
    _run_steps(steps, list(zip(sources, targets, strict=True)), offset)
    return result


def _along_rows(block: Array, low: int, source: Array, out: Array) -> None:
    """Multiply by `block` along the bits of a tile's row number, from `low` up."""
    shape = (-1, len(block), 1 << low, source.shape[1])
    np.matmul(block, source.reshape(shape).swapaxes(1, 2), out=out.reshape(shape).swapaxes(1, 2))


def _rotating(block: Array, source: Array, out: Array) -> None:
    """Multiply by `block` along the lowest bits, and make them the highest. A full round undoes that."""
    columns = min(_QUIET_COLUMNS, source.size // len(block))
    pieces = source.reshape(-1, columns, len(block)).swapaxes(1, 2)
    np.matmul(block, pieces, out=out.reshape(len(block), -1, columns).swapaxes(0, 1))


def _run_steps(steps: Sequence[Step], parts: list[tuple[Array, Array]], offset: float) -> None:
    """Take each source, less `offset`, through the steps to its target, by way of two buffers."""

    def run(share: range) -> None:
        buffers = empty_floats(2, *parts[0][0].shape)
        for current, target in parts[share.start : share.stop]:
            if offset:
                current = np.subtract(current, offset, out=buffers[1])
            for k, step in enumerate(steps[:-1]):
                step(current, buffers[k % 2])
                current = buffers[k % 2]
            steps[-1](current, target)

    in_shares(run, len(parts), len(parts) * parts[0][0].size)
