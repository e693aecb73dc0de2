"""What judging produces.

A message is plain text: a line indented by four spaces is shown verbatim, the others are prose
that may be wrapped, and `backticks` mark code. It can quote a student, so renderers escape it.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

FORMAT = 1

Status = Literal["passed", "failed", "not_started", "blocked", "grader_error"]


@dataclass(frozen=True)
class Line:
    """One line of a student's mathematics."""

    text: str
    state: Literal["right", "wrong", "unchecked"]


@dataclass(frozen=True)
class Curve:
    """A student's values beside the expected ones, from a public case."""

    axis: str
    expected: list[float]
    got: list[float | None]  # None where the value is not finite


@dataclass(frozen=True)
class Verdict:
    """A judge's opinion of one answer."""

    credit: float  # the share of the points earned: 1 is a pass
    message: str = ""
    mistake: str | None = None
    notes: list[str] = field(default_factory=list)
    working: list[Line] = field(default_factory=list)
    curve: Curve | None = None
    fingerprint: str | None = None  # equal for undiagnosed answers with the same wrong values


@dataclass(frozen=True)
class Mark:
    name: str
    status: Status
    score: float
    max_score: float
    mistake: str | None = None
    message: str = ""
    notes: list[str] = field(default_factory=list)
    working: list[Line] = field(default_factory=list)
    curve: Curve | None = None
    fingerprint: str | None = None

    def to_json(self) -> dict[str, Any]:
        curve = vars(self.curve) if self.curve else None
        return vars(self) | {"working": [vars(line) for line in self.working], "curve": curve}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        curve = Curve(**data["curve"]) if data["curve"] else None
        working = [Line(**line) for line in data["working"]]
        return replace(cls(**data), working=working, curve=curve)


@dataclass(frozen=True)
class Result:
    student: str
    exercises: list[Mark]
    notes: list[str] = field(default_factory=list)  # about the files, for the student
    attention: list[str] = field(default_factory=list)  # what an instructor should look at too

    @property
    def score(self) -> float:
        return tidy(sum(mark.score for mark in self.exercises))

    @property
    def max_score(self) -> float:
        return tidy(sum(mark.max_score for mark in self.exercises))

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "student": self.student,
            "score": self.score,
            "max_score": self.max_score,
            "exercises": [mark.to_json() for mark in self.exercises],
            "notes": self.notes,
            "attention": self.attention,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        marks = [Mark.from_json(mark) for mark in data["exercises"]]
        return cls(data["student"], marks, data["notes"], data["attention"])


def tidy(points: float) -> float:
    """Round away float dust, and write 2.0 as 2."""
    rounded = round(points, 4)
    return int(rounded) if rounded == int(rounded) else rounded
