"""How long the checker takes over a line that it has not seen, beside SymPy's `simplify`."""

import statistics
import time

import sympy

from autograder.authoring.record import declaration
from autograder.model import Course
from autograder.symbolic import judge_derivation

NAMES = ("sigmoid_symmetry", "sigmoid_derivative", "error_derivative")


def seconds_per_line() -> tuple[float, float]:
    """Return our median and SymPy's."""
    course = Course.find()
    key = course.public_key()
    ours, theirs = [], []
    for name in NAMES:
        lines = declaration(course, name).solution()
        scope = {"e": sympy.E, "g": lambda u: 1 / (1 + sympy.exp(-u))}
        for line in lines[1:]:
            start = time.perf_counter()
            sympy.simplify(sympy.sympify(f"({line}) - ({lines[0]})", scope))
            theirs.append(time.perf_counter() - start)
        for factor in range(2, 50):  # a new one each time, so that no line is in a cache
            scaled = [f"{factor}*({line})/{factor}" for line in lines[:-1]]
            start = time.perf_counter()
            judge_derivation(key.exercises[name], [*scaled, lines[-1]])
            ours.append((time.perf_counter() - start) / len(scaled))
    return statistics.median(ours), statistics.median(theirs)
