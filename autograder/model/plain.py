"""Plain data: the only thing that crosses between a student's process and the judge.

A plain value is JSON: None, a number, a string, a list, `{"shape": [...], "values": [...]}` for
an array, or `{"type": name}` for anything else. Nothing here imports NumPy, so a self-check can
judge while the student's process is still the only one to have loaded it.
"""

import math
from typing import Any, TypeAlias

Plain: TypeAlias = Any

# A larger result keeps its shape and an even sample of its entries.
MOST_ENTRIES = 1000


def stride(size: int) -> int:
    """Return the gap between the entries that are kept of a result of this size."""
    return 1 if size <= MOST_ENTRIES else math.ceil(size / MOST_ENTRIES) | 1


def is_array(value: Plain) -> bool:
    return type(value) is dict and "shape" in value


def show_argument(value: Plain) -> str:
    """Write an argument as Python that rebuilds it exactly."""
    if not is_array(value):
        return repr(value)
    shape, values = value["shape"], value["values"]
    if len(values) < math.prod(shape):
        return f"np.resize({values}, {tuple(shape)})"
    return f"np.array({_nest([repr(entry) for entry in values], shape)})"


def show_result(value: Plain, digits: int = 6) -> str:
    """Write a result for reading: rounded, and by its ends when it is long."""
    if type(value) is float:
        return repr(float(f"{value:.{digits}g}"))
    if type(value) is list:
        return f"({', '.join(_ends([show_result(part, digits) for part in value]))})"
    if is_array(value):
        shape, entries = value["shape"], [show_result(entry, digits) for entry in value["values"]]
        if 0 < len(entries) == math.prod(shape) <= 36:
            return _nest(entries, shape)
        return f"[{', '.join(_ends(entries))}] of shape {tuple(shape)}"
    if type(value) is dict:
        return f"a {value['type']}"
    return repr(value)[:200]


def _ends(entries: list[str]) -> list[str]:
    return entries if len(entries) <= 8 else [*entries[:4], "...", *entries[-2:]]


def _nest(entries: list[str], shape: list[int]) -> str:
    for length in reversed(shape):
        entries = [
            f"[{', '.join(entries[i : i + length])}]" for i in range(0, len(entries), length)
        ]
    return entries[0]
