"""Turn Python and NumPy values into plain data, and arguments back."""

import math
import numbers
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from autograder.model.plain import MOST_ENTRIES, Plain, is_array, stride

LONGEST_TEXT = 10_000
LONGEST_LIST = 1_000_000
DEEPEST = 4


@dataclass(frozen=True)
class Tiled:
    """A large argument made by repeating a pattern, as `np.resize` does, to keep keys small."""

    pattern: Any
    shape: tuple[int, ...]


def encode_argument(value: Any) -> Plain:
    if isinstance(value, Tiled):
        return {"shape": list(value.shape), "values": np.ravel(value.pattern).tolist()}
    if isinstance(value, np.ndarray) and value.ndim:
        return {"shape": list(value.shape), "values": value.ravel().tolist()}
    return value.item() if isinstance(value, np.generic | np.ndarray) else value


def decode_argument(value: Plain) -> Any:
    if not is_array(value):
        return value
    array, shape = np.array(value["values"]), value["shape"]
    return array.reshape(shape) if array.size == math.prod(shape) else np.resize(array, shape)


def encode_result(value: Any) -> Plain:
    """Reduce whatever a function returned to bounded plain data, dropping all its behaviour."""
    room = 4 * MOST_ENTRIES

    def encode(value: Any, depth: int) -> Plain:
        nonlocal room
        room -= 1
        if room < 0 or depth > DEEPEST:
            raise OverflowError
        if value is None or type(value) is float:
            return value
        if type(value) is np.float64:  # the usual scalar, spared the slow tests below
            return float(value)
        if isinstance(value, np.ndarray):
            array = np.asarray(value)
            if array.dtype.kind not in "biuf":
                if array.size > LONGEST_LIST:
                    raise OverflowError
                return encode(array.tolist(), depth)
            room -= min(array.size, MOST_ENTRIES)
            return _array(array)
        if isinstance(value, str):
            return str(value)[:LONGEST_TEXT]
        if isinstance(value, numbers.Integral | np.bool_):
            return int(value) if abs(int(value)) < 2**53 else float(value)
        if isinstance(value, set | frozenset):
            value = sorted(value, key=str)
        if isinstance(value, Iterator):
            value = list(islice(value, LONGEST_LIST + 1))
        if isinstance(value, Sequence) and not isinstance(value, bytes):
            if len(value) > LONGEST_LIST:
                raise OverflowError
            if len(value) > MOST_ENTRIES and all(isinstance(v, numbers.Real) for v in value):
                return _array(np.array(value, dtype=float))
            return [encode(item, depth + 1) for item in value]
        return _other(value)

    try:
        return encode(value, 0)
    except OverflowError:
        return {"type": "value that is far too large, or contains itself"}


def _array(array: Any) -> Plain:
    kept = array.flat[:: stride(array.size)]
    values = kept.astype(int if array.dtype.kind in "bi" else float, copy=False).tolist()
    return {"shape": list(array.shape), "values": values} if array.ndim else values[0]


def _other(value: Any) -> Plain:
    sympy = sys.modules.get("sympy")
    if sympy and isinstance(value, sympy.MatrixBase):
        return encode_result(value.tolist())
    if sympy and isinstance(value, sympy.Basic) and not isinstance(value, sympy.Float):
        from autograder.model.sympy_text import sympy_text

        text = sympy_text(value)[:LONGEST_TEXT]
        # Only the judge knows whether this exercise wants the formula or its value.
        number = float(value) if value.is_number and value.is_real else None
        return {"type": "SymPy expression", "text": text, "number": number}
    if isinstance(value, numbers.Number) and not isinstance(value, complex | np.complexfloating):
        return float(value)  # type: ignore[arg-type]
    return {"type": type(value).__name__[:60]}
