"""A submission as it is run: compiled statements in, outcomes out."""

from dataclasses import dataclass, field
from types import CodeType
from typing import NamedTuple

from autograder.model.plain import Plain


@dataclass(frozen=True)
class Limits:
    """What student code may use. Seconds are CPU time plus time spent asleep."""

    exercise_seconds: float = 2
    submission_seconds: float = 30
    memory_mb: int = 1024
    modules: tuple[str, ...] = ()  # allowed besides the standard library, NumPy and SymPy


class Statement(NamedTuple):
    """One top-level statement, which runs or fails on its own."""

    code: CodeType
    place: str  # as a student would find it: "ch1.py, line 3"
    binds: tuple[str, ...]
    inert: bool  # a plain `def`, which cannot hang


class Module(NamedTuple):
    """One submitted file."""

    path: str
    statements: list[Statement]
    sources: dict[str, str]  # the text behind each code object's file name, for tracebacks


@dataclass(frozen=True)
class Program:
    modules: list[Module]
    homes: dict[str, str]  # exercise -> the path of the module whose answer counts
    exercises: list[str]  # every exercise name in the course
    chapters: list[str]  # importable whether or not a file has that name
    files: dict[str, bytes] = field(default_factory=dict)  # data files that the code names
    needs_sympy: bool = False


class Outcome(NamedTuple):
    """What one call did. The student's process reports it, so every field is only a claim."""

    value: Plain = None
    error: str = ""  # "TypeError: ..." when the call raised
    trace: str = ""  # the student's own lines on the way to the error
    printed: str = ""
    warning: str = ""  # the first floating-point warning: "overflow", "invalid value", ...
    mutated: bool = False
    fault: str = ""  # why the process was lost during this call, as the end of a sentence
