"""Is a returned value the expected one? Type, then shape, then values."""

import math
from typing import NamedTuple

from autograder.model import Check, Outcome, Plain
from autograder.model.plain import is_array, stride

# How far from an expected value of exactly zero rounding may land.
ZERO = 1e-12


class Numbers(NamedTuple):
    shape: tuple[int, ...]
    values: list[float]

    @property
    def axes(self) -> tuple[int, ...]:
        """The shape without its ones: a row, a column and a vector hold the same numbers."""
        return tuple(n for n in self.shape if n != 1) if 1 in self.shape else self.shape


def as_numbers(value: Plain) -> Numbers | None:
    """Read a number, an array or nested sequences of them."""
    if type(value) in (float, int):
        return Numbers((), [value])
    if is_array(value):
        return Numbers(tuple(value["shape"]), value["values"])
    if type(value) is dict and value.get("number") is not None:
        return Numbers((), [value["number"]])
    if type(value) is not list:
        return None
    rows = [row for row in map(as_numbers, value) if row]
    if len(rows) < len(value) or len({row.axes for row in rows}) > 1:
        return None
    shape = (len(rows), *(rows[0].shape if rows else ()))
    values = [entry for row in rows for entry in row.values]
    return (
        Numbers(shape, values[:: stride(len(values))]) if len(values) == math.prod(shape) else None
    )


def as_parts(value: Plain, expected: Plain) -> list[Numbers] | None:
    """Read a value as the expected tuple's members, or as one part if no tuple is expected."""
    if type(expected) is not list:
        return [whole] if (whole := as_numbers(value)) else None
    if is_array(value) and value["shape"] == [len(expected)]:
        members = value["values"]
    elif type(value) is list and len(value) == len(expected):
        members = value
    else:
        return None
    parts = [part for part in map(as_numbers, members) if part]
    return parts if len(parts) == len(members) else None


def close(got: list[float], expected: list[float], check: Check) -> bool:
    """Compare relative to the answer's size. NaN is close to nothing."""
    if check.entrywise:
        return all(
            a == b or abs(a - b) <= check.tolerance * abs(b) + 1e-300 < math.inf
            for a, b in zip(got, expected, strict=True)
        )
    size = max(map(abs, filter(math.isfinite, expected)), default=0)
    margin = check.tolerance * size or ZERO
    return all(a == b or abs(a - b) <= margin for a, b in zip(got, expected, strict=True))


def same(got: Numbers, expected: Numbers, check: Check) -> bool:
    return got.axes == expected.axes and close(got.values, expected.values, check)


def is_right(outcome: Outcome, expected: Plain, check: Check) -> bool:
    if outcome.fault or outcome.error or (check.quiet and outcome.warning):
        return False
    if outcome.value == expected:
        return True
    got, wanted = as_parts(outcome.value, expected), as_parts(expected, expected)
    return bool(got and wanted and all(same(a, b, check) for a, b in zip(got, wanted, strict=True)))


def repeats(outcome: Outcome, recorded: Plain, check: Check) -> bool:
    """Did this call do what a known mistake did, down to its error or its NaNs?"""
    if type(recorded) is dict and "error" in recorded:
        return bool(outcome.error == recorded["error"][:500])
    if outcome.fault or outcome.error:
        return False
    got, wanted = as_parts(outcome.value, recorded), as_parts(recorded, recorded)
    if not (got and wanted):
        return bool(outcome.value == recorded)
    return all(same(_tame(a), _tame(b), check) for a, b in zip(got, wanted, strict=True))


def _tame(numbers: Numbers) -> Numbers:
    """Which of NaN and infinity a mistake ends in depends on how it was spelled."""
    if all(map(math.isfinite, numbers.values)):
        return numbers
    return Numbers(numbers.shape, [v if math.isfinite(v) else math.inf for v in numbers.values])
