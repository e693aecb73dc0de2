"""Give NumPy back its floating-point warnings, which need flags that WebAssembly does not have.

They are inferred instead, from an infinity or NaN that comes out of an operation and did not go
in. Functions such as `np.exp` are always watched; operators only on a `Watched` array.
"""

import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

POLES = ("log", "log2", "log10", "log1p", "divide", "reciprocal", "arctanh")
FUNCTIONS = (*POLES, "true_divide", "exp", "exp2", "expm1", "sinh", "cosh", "power", "pow", "sqrt")
SETTINGS = {"overflow": "over", "divide by zero": "divide", "invalid value": "invalid"}


def install() -> None:
    for name in FUNCTIONS:
        setattr(np, name, _WatchedFunction(getattr(np, name)))
    for name in ("array", "asarray"):
        setattr(np, name, _keeping_watch(getattr(np, name)))


def watched(value: Any) -> Any:
    return value.view(Watched) if type(value) is np.ndarray else value


class Watched(np.ndarray[Any, Any]):
    """An array that checks every operation on it, and on whatever is made from it."""

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        plain = [_plain(value) for value in inputs]
        for name in options.keys() & {"out", "where"}:
            options[name] = _plain(options[name])
        if method == "__call__":
            return watched(_call(ufunc, *plain, **options))
        return watched(getattr(ufunc, method)(*plain, **options))

    def __array_function__(self, *call: Any) -> Any:
        return watched(super().__array_function__(*call))


class _WatchedFunction:
    def __init__(self, ufunc: Any) -> None:
        self.ufunc = ufunc

    def __call__(self, *inputs: Any, **options: Any) -> Any:
        return _call(self.ufunc, *inputs, **options)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.ufunc, name)


def _keeping_watch(convert: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(convert)
    def converted(*args: Any, **options: Any) -> Any:
        array = convert(*args, **options)
        return watched(array) if args and type(args[0]) is Watched else array

    return converted


def _plain(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_plain, value))
    return value.view(np.ndarray) if type(value) is Watched else value


def _call(ufunc: Any, *args: Any, **options: Any) -> Any:
    inputs = args[: ufunc.nin]
    if "out" in options or len(args) > ufunc.nin:  # the result may overwrite them
        inputs = tuple(map(np.copy, inputs))
    result = ufunc(*args, **options)
    if isinstance(result, np.ndarray | np.floating) and result.dtype.kind == "f":
        lost = ~np.isfinite(_plain(result)) & _plain(options.get("where", True))
        if lost.any():
            given = [np.asanyarray(_plain(value), dtype=float) for value in inputs]
            _report(ufunc.__name__, given, np.extract(lost, _plain(result)))
    return result


def _report(name: str, inputs: list[Any], lost: Any) -> None:
    if np.isinf(lost).any() and all(np.isfinite(value).all() for value in inputs):
        _warn("divide by zero" if name in POLES else "overflow", name)
    if np.isnan(lost).any() and not any(np.isnan(value).any() for value in inputs):
        _warn("invalid value", name)


def _warn(kind: str, name: str) -> None:
    """Do as `np.errstate` asks."""
    message, handler = f"{kind} encountered in {name}", np.geterrcall()
    match dict(np.geterr())[SETTINGS[kind]]:
        case "call" if callable(handler):
            handler(kind, 0)
        case "raise":
            raise FloatingPointError(message)
        case "warn":
            warnings.warn(message, RuntimeWarning, stacklevel=1)
