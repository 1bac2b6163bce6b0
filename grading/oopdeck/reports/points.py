"""Points as every file and page gives them."""

from decimal import ROUND_HALF_UP, Decimal


def rounded(points: float | Decimal) -> float:
    """To two decimals, with a half going up. A whole number is an int, and prints as one."""
    exact = Decimal(f"{points:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP)
    return int(exact) if exact == int(exact) else float(exact)
