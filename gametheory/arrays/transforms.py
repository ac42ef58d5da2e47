"""Maps of a table that act on each player's bit alike: the Fourier and Möbius transforms.

Each is the n-th Kronecker power of a 2 x 2 matrix. On floats it runs as small matrix products
inside chunks that fit the cache; on Python objects, one player at a time.
"""

from functools import cache, partial, reduce
from itertools import pairwise

import numpy as np

from gametheory.arrays.bitmasks import Array, halves, player_count
from gametheory.arrays.limits import SYMBOLIC_TERMS
from gametheory.arrays.numbers import Numbers
from gametheory.arrays.symbols import LinearForm
from gametheory.arrays.threads import in_shares
from gametheory.errors import LimitError

Kernel = tuple[tuple[int, int], tuple[int, int]]

HADAMARD: Kernel = ((1, 1), (1, -1))
MOEBIUS: Kernel = ((1, 0), (-1, 1))
ZETA: Kernel = ((1, 0), (1, 1))
SUPERSETS: Kernel = ((1, 1), (0, 1))

CHUNK_BITS = 16
_BLOCK_BITS = 4


def fourier_coefficients(table: Numbers) -> Numbers:
    """The coefficients c with v(S) = sum of c(T) * (-1)**len(S & T)."""
    return _from_values(table, HADAMARD, len(table))


def dividend_coefficients(table: Numbers) -> Numbers:
    """The coefficients d with v(S) = sum of d(T) over the subsets T of S."""
    return _from_values(table, MOEBIUS, 1)


def transform(coefficients: Numbers, kernel: Kernel) -> Numbers:
    """Apply the Kronecker power of `kernel`. HADAMARD and ZETA turn coefficients into values."""
    require_few_terms(coefficients)
    return coefficients.linear(lambda data: kronecker_power(data, kernel), len(coefficients))


def _from_values(table: Numbers, kernel: Kernel, divisor: int) -> Numbers:
    if table.system != "float":
        sums = transform(table, kernel)
        return Numbers(sums.data, sums.system, sums.denominator * divisor)

    def centred(data: Array) -> Array:
        # A constant reaches only the empty set's coefficient, and would cost the others digits.
        result = _by_blocks(data, kernel, offset=data[0], scale=1 / divisor)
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
        low[...], high[...] = (_signed_sum(row, low, high) for row in kernel)
    return result


def _signed_sum(signs: tuple[int, int], low: Array, high: Array) -> Array:
    parts = [part if sign > 0 else -part for sign, part in zip(signs, (low, high), strict=True) if sign]
    return reduce(np.add, parts).copy()


def bit_groups(start: int, stop: int) -> list[tuple[int, int]]:
    """Cut a range of bits into groups of nearly equal width, as (lowest bit, width)."""
    count = -(-(stop - start) // _BLOCK_BITS)
    edges = [stop - (stop - start) * k // count for k in range(count, -1, -1)] if count else []
    return [(low, high - low) for low, high in pairwise(edges)]


def apply_block(block: Array, source: Array, low: int, out: Array) -> None:
    """Multiply by `block` along the bits from `low` up, from one flat array into another."""
    if low == 0:
        np.matmul(source.reshape(-1, len(block)), block.T, out=out.reshape(-1, len(block)))
    else:
        shape = (-1, len(block), 1 << low)
        np.matmul(block, source.reshape(shape), out=out.reshape(shape))


def slabs(data: Array, low: int, width: int) -> list[Array]:
    """Cache-sized views of `data` whose rows run along the bits from `low` up."""
    step = 1 << CHUNK_BITS - width
    planes = data.reshape(-1, 1 << width, 1 << low)
    return [plane[:, start : start + step] for plane in planes for start in range(0, 1 << low, step)]


@cache
def _block(kernel: Kernel, width: int) -> Array:
    return reduce(np.kron, [np.array(kernel, dtype=np.float64)] * width)


def _by_blocks(data: Array, kernel: Kernel, offset: float = 0.0, scale: float = 1.0) -> Array:
    n = player_count(len(data))
    inner = min(n, CHUNK_BITS)
    steps = [(low, _block(kernel, width)) for low, width in bit_groups(0, inner)]
    steps[-1] = (steps[-1][0], steps[-1][1] * scale)
    result = np.empty(len(data))
    sources, targets = data.reshape(-1, 1 << inner), result.reshape(-1, 1 << inner)

    def within_chunks(share: range) -> None:
        buffers = np.empty((2, 1 << inner))
        for c in share:
            current = np.subtract(sources[c], offset, out=buffers[1]) if offset else sources[c]
            for k, (low, block) in enumerate(steps):
                out = targets[c] if k == len(steps) - 1 else buffers[k % 2]
                apply_block(block, current, low, out)
                current = out

    def across_chunks(block: Array, views: list[Array], share: range) -> None:
        buffer = np.empty(views[0].shape)
        for k in share:
            views[k][...] = np.matmul(block, views[k], out=buffer)

    in_shares(within_chunks, len(sources), len(data))
    for low, width in bit_groups(inner, n):
        views = slabs(result, low, width)
        in_shares(partial(across_chunks, _block(kernel, width), views), len(views), len(data))
    return result


def sums_by_member(data: Array) -> Array:
    """For each player, the sum of the entries of the coalitions that hold that player."""
    sums = np.empty(player_count(len(data)), data.dtype)
    for i in reversed(range(len(sums))):
        without, within = data.reshape(2, -1)
        sums[i] = within.sum()
        data = without + within
    return sums
