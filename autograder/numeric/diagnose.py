"""General diagnoses, for wrong numbers that match no declared mistake.

A diagnosis is given only when it fits every case. Its text never holds a value that the student's
code chose, so it is safe to show whichever cases it was drawn from.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from autograder.model import Case, Check, Exercise, Mistake, Outcome
from autograder.numeric.compare import Numbers, as_numbers, as_parts, close, same


class Trial(NamedTuple):
    case: Case
    check: Check
    outcome: Outcome


class Pair(NamedTuple):
    """One part of a result, beside what it should have been."""

    got: Numbers
    expected: Numbers
    trial: Trial

    def argument(self, position: int) -> Numbers:
        return as_numbers(self.trial.case.args[position]) or Numbers((), [math.nan])


def diagnose(exercise: Exercise, trials: Sequence[Trial]) -> Mistake | None:
    """Explain calls that all returned, but not all rightly."""
    if all(trial.outcome.value is None for trial in trials):
        if all(trial.outcome.printed for trial in trials):
            return Mistake("printed_not_returned", "You print the result, but must `return` it.")
        return Mistake("returned_none", "Your function returns None: it needs a `return` line.")
    if any(trial.outcome.value is None for trial in trials):
        return Mistake("returned_none", "One way through your function ends without a `return`.")
    names = exercise.spec["parts"]
    rows = []
    for trial in trials:
        got = as_parts(trial.outcome.value, trial.case.expected)
        expected = as_parts(trial.case.expected, trial.case.expected)
        if not (got and expected):
            wanted = (
                f"the tuple `({', '.join(names)})`" if names else "a number or an array of them"
            )
            return Mistake("wrong_type", f"Your function must return {wanted}.")
        rows.append([Pair(a, b, trial) for a, b in zip(got, expected, strict=True)])
    columns = list(zip(*rows, strict=True))
    wrong = [i for i, column in enumerate(columns) if not _all_fit(column, lambda p, b: b)]
    if not wrong:
        return Mistake(
            "overflow",
            "Your values are right, but NumPy warned on the way to them, which this exercise "
            "forbids. Make sure that no step overflows, even one whose result is not used.",
        )
    if len(columns) == 2 and all(same(a.got, b.expected, a.trial.check) for a, b in rows):
        return Mistake("swapped_parts", f"Return the parts in the order `({', '.join(names)})`.")
    if len(wrong) > 1:
        return None
    subject = f"Your `{names[wrong[0]]}`" if names else "Your result"
    pairs = columns[wrong[0]]
    misshapen = [pair for pair in pairs if pair.got.axes != pair.expected.axes]
    found = _shapes(misshapen) if misshapen else next(_values(pairs, exercise.parameters), None)
    return Mistake(found[0], f"{subject} {found[1]}") if found else None


def _shapes(pairs: Sequence[Pair]) -> tuple[str, str]:
    def every(test: Callable[[Pair], bool]) -> bool:
        return all(map(test, pairs))

    if every(lambda p: p.got.axes == p.expected.axes[::-1]):
        return "transposed", "is transposed: its rows and columns have changed places."
    if every(lambda p: len(p.got.axes) == 2 and p.got.axes == p.expected.axes * 2):
        return "column_broadcast", (
            "is a square table, not a vector. That happens when a column of shape (N, 1) meets a "
            "vector of shape (N,), and NumPy pairs every entry with every other."
        )
    if every(lambda p: not p.expected.axes):
        return (
            "not_reduced",
            "is an array where one number is due: a sum, mean or product is missing.",
        )
    if every(lambda p: not p.got.axes):
        return (
            "collapsed",
            "is one number, not an array. Look for a sum too many, or a `return` inside a loop.",
        )
    return "wrong_shape", "has the wrong shape. Print the `.shape` of each piece to see where."


def _all_fit(pairs: Sequence[Pair], change: Callable[[Pair, float], float]) -> bool:
    """Does changing each expected entry in this way give what the student got?"""
    return all(
        same(
            p.got,
            Numbers(p.expected.shape, [change(p, b) for b in p.expected.values]),
            p.trial.check,
        )
        for p in pairs
    )


def _values(pairs: Sequence[Pair], parameters: list[str]) -> Iterator[tuple[str, str]]:
    """Yield the diagnoses that fit, the most specific first."""
    failing = [p for p in pairs if not same(p.got, p.expected, p.trial.check)]
    if all(not all(map(math.isfinite, p.got.values)) for p in failing):
        if all(p.trial.outcome.warning == "overflow" for p in failing):
            yield "overflow", "is NaN or infinite, because a number overflowed on the way."
        yield (
            "not_finite",
            "is NaN or infinite. Look for the log of zero or less, or a zero divisor.",
        )
    if not all(math.isfinite(v) for p in pairs for v in (*p.got.values, *p.expected.values)):
        return
    if _all_fit(pairs, lambda p, b: -b):
        yield "wrong_sign", "has the wrong sign: it is minus what it should be."
    for position, name in enumerate(parameters):
        if all(same(p.got, p.argument(position), p.trial.check) for p in pairs):
            yield "unchanged_argument", f"is just `{name}`, unchanged."
    if _all_fit(pairs, lambda p, b: math.trunc(b)):
        yield "truncated", "has lost its fractions. Is it stored in an array of integers?"
    if any(_all_fit(pairs, _rounder(places)) for places in range(7)):
        yield "rounded", "is rounded. Return it with all its digits."
    if _all_fit(pairs, lambda p, b: 1 - b):
        yield "complement", "is one minus what it should be."
    if factor := _factor(pairs, parameters):
        yield "constant_factor", f"is {factor}."
    if offset := _offset(pairs):
        yield offset
    if all(close(p.got.values, p.expected.values[::-1], p.trial.check) for p in pairs):
        yield "reversed", "has its entries in reverse order."
    if parameters and all(_starts_from(p) for p in pairs):
        steps = [_step(p) for p in pairs]
        if _all_fit(steps, lambda p, b: -b):
            yield "wrong_direction", f"moves from `{parameters[0]}` the wrong way: check the sign."
        if factor := _factor(steps, parameters):
            yield "step_factor", f"moves from `{parameters[0]}` by a step that is {factor}."
    if len(pairs) > 2 and len({v for p in pairs for v in p.got.values}) == 1:
        yield "constant_result", "is the same whatever the arguments are."


def _rounder(places: int) -> Callable[[Pair, float], float]:
    return lambda _, value: round(value, places)


def _starts_from(pair: Pair) -> bool:
    start = pair.argument(0)
    return start.axes == pair.expected.axes and len(start.values) == len(pair.expected.values)


def _step(pair: Pair) -> Pair:
    """The same pair, measured from the first argument, as an update rule is."""
    start = pair.argument(0).values
    got, expected = (
        Numbers(end.shape, [b - a for a, b in zip(start, end.values, strict=True)])
        for end in pair[:2]
    )
    return Pair(got, expected, pair.trial)


def _largest(pairs: Sequence[Pair]) -> tuple[float, float] | None:
    """The entry best suited to estimate a constant, if there are enough entries to test one."""
    entries = [e for p in pairs for e in zip(p.got.values, p.expected.values, strict=True)]
    return max(entries, key=lambda e: abs(e[1])) if len({b for _, b in entries}) > 2 else None


def _factor(pairs: Sequence[Pair], parameters: list[str]) -> str | None:
    sizes: dict[str, Callable[[Pair], float]] = {"2": lambda p: 2, "ln 2": lambda p: math.log(2)}
    sizes["ln 10"] = lambda p: math.log(10)
    for position, name in enumerate(parameters):
        label = f"`len({name})`" if pairs[0].argument(position).shape else f"`{name}`"
        sizes[label] = _size_of(position)
    for label, size in sizes.items():
        for sign, also in ((1, ""), (-1, ", with the wrong sign")):
            for power, verb in ((1, "multiplied"), (-1, "divided")):
                if _all_fit(pairs, _scaler(size, sign, power)):
                    return f"the right one {verb} by {label}{also}"
    got, expected = _largest(pairs) or (0, 0)
    if (
        got
        and expected
        and abs(got / expected - 1) > 0.01
        and _all_fit(pairs, lambda p, b: b * got / expected)
    ):
        return "off by a constant factor"
    return None


def _size_of(position: int) -> Callable[[Pair], float]:
    def size(pair: Pair) -> float:
        argument = pair.argument(position)
        return (argument.shape or argument.values)[0] or math.nan

    return size


def _scaler(size: Callable[[Pair], float], sign: int, power: int) -> Callable[[Pair, float], float]:
    return lambda pair, value: sign * value * size(pair) ** power


def _offset(pairs: Sequence[Pair]) -> tuple[str, str] | None:
    gaps = {a - b for p in pairs for a, b in zip(p.got.values, p.expected.values, strict=True)}
    if gaps in ({1}, {1, 0}, {-1}, {-1, 0}) and all(
        type(p.expected.values[0]) is int and not p.expected.shape for p in pairs
    ):
        return "off_by_one", f"is one too {'large' if 1 in gaps else 'small'}."
    got, expected = _largest(pairs) or (0, 0)
    if got != expected and _all_fit(pairs, lambda p, b: b + got - expected):
        return "constant_offset", "is off by an added constant: a term is missing, or extra."
    return None
