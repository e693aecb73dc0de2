"""How the lessons write numbers."""

import numpy as np
from numpy.typing import ArrayLike


def n(value: ArrayLike, decimals: int = 3) -> str:
    """Write a number, or a vector in brackets, with a true minus sign."""
    if np.ndim(value):
        return f"({', '.join(n(entry, decimals) for entry in np.asarray(value))})"
    rounded = round(np.asarray(value, float).item(), decimals)
    return f"{rounded:z.{max(decimals, 0)}f}".replace("-", "−")


def power(value: float, decimals: int = 0) -> str:
    """Write a positive number in LaTeX, with a power of ten."""
    mantissa, exponent = f"{value:.{decimals}e}".split("e")
    factor = "" if mantissa in ("1", "10") else rf"{mantissa} \times "
    return f"{factor}10^{{{int(exponent)}}}"


def significant(value: float, digits: int) -> str:
    """Write a table cell, in plain decimals where they are short."""
    if 0 < value < 0.001:
        return f"${power(value, digits - 1)}$"
    return f"{value:#.{digits}g}" if value else "0"
