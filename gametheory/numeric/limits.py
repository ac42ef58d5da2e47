"""How large a table may be."""

from gametheory.errors import LimitError

TABLE_PLAYERS = 27  # a gigabyte of float64
CALLED_PLAYERS = 24  # a table filled by one Python call per coalition
TABULATED_PLAYERS = 20  # for a report or a picture of a game that does not come as a table
SYMBOLIC_PLAYERS = 14
SYMBOLIC_TERMS = 1 << 20  # coalitions times distinct terms, for a transform or a solve
EXACT_BITS = 1 << 33  # all the numerators of a table, over their common denominator
EXACT_SOLVE_PLAYERS = 20


SAMPLE_IT = (
    " Sample it with estimate_shapley or estimate_extended_shapley, or describe it as a DividendGame, "
    "VotingGame or TypedGame, whose semivalues need no table."
)


def require_table(n: int, most: int = TABLE_PLAYERS, *, advice: str = "") -> None:
    """Refuse a request that needs all 2**n values of a game with too many players."""
    if n > most:
        raise LimitError(
            f"This needs the game's whole table, 2**{n} values, and the limit is {most} players.{advice}"
        )


def require_exact_solve(n: int) -> None:
    """Refuse to solve a Laplacian system in exact numbers for too many players."""
    if n > EXACT_SOLVE_PLAYERS:
        raise LimitError(
            f"An exact Laplacian solve takes at most {EXACT_SOLVE_PLAYERS} players. Pass exact=False."
        )
