"""Division of whole numbers that rounds up."""


def ceiling_quotient(numerator: int, denominator: int) -> int:
    """The ceiling of numerator / denominator, without floats. The denominator is positive."""
    return (numerator + denominator - 1) // denominator
