"""Frozen records and the plain data that travels between them."""

from autograder.model.course import Course
from autograder.model.errors import UsageError
from autograder.model.key import KEY_FILE, Case, Check, Exercise, Key, Kind, Mistake
from autograder.model.plain import Plain
from autograder.model.program import Limits, Module, Outcome, Program, Statement
from autograder.model.result import Curve, Line, Mark, Result, Status, Verdict

__all__ = [
    "KEY_FILE",
    "Case",
    "Check",
    "Course",
    "Curve",
    "Exercise",
    "Key",
    "Kind",
    "Limits",
    "Line",
    "Mark",
    "Mistake",
    "Module",
    "Outcome",
    "Plain",
    "Program",
    "Result",
    "Statement",
    "Status",
    "UsageError",
    "Verdict",
]
