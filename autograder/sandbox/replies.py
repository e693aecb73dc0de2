"""Check that a reply from the student's process has the form that the judge relies on."""

import math
from typing import Any

from autograder.model import Outcome
from autograder.model.plain import stride
from autograder.sandbox.runner import LostError

NUMBERS = {int, float}


def to_outcome(reply: dict[str, Any]) -> Outcome:
    value, error, warning = reply.get("value"), reply.get("error", ""), reply.get("warning", "")
    try:
        trace = tuple((str(file), int(line)) for file, line in reply.get("trace", ())[:3])
    except (TypeError, ValueError, KeyError, OverflowError):
        raise LostError("garbled") from None
    if not (_is_plain(value, 0) and type(error) is type(warning) is str):
        raise LostError("garbled")
    return Outcome(value, error[:500], trace, "printed" in reply, warning[:40], "mutated" in reply)


def _is_plain(value: Any, depth: int) -> bool:
    if type(value) is list:
        return depth < 8 and all(_is_plain(item, depth + 1) for item in value)
    if type(value) is not dict:
        return type(value) is not bool
    if "shape" not in value:
        texts = type(value.get("type")) is type(value.get("text", "")) is str
        return texts and type(value.get("number")) in (float, type(None))
    shape, values = value["shape"], value.get("values")
    if not (type(shape) is type(values) is list and 0 < len(shape) <= 64):
        return False
    if not all(type(length) is int and length >= 0 for length in shape):
        return False
    size = math.prod(shape)
    fits = size < 2**53 and len(values) == len(range(0, size, stride(size)))
    return fits and NUMBERS.issuperset(map(type, values))
