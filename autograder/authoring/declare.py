"""What an exercise file declares."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar, overload

from autograder.model import Kind, Mistake

PUBLIC_SEED = "public"

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)


@dataclass(frozen=True)
class WrongAnswer:
    function: Function
    mistake: Mistake


def sentence(function: Function) -> str:
    """Return a function's docstring on one line."""
    return " ".join((inspect.getdoc(function) or "").split())


class Declaration:
    """The part that all kinds share: a solution, hints, mistakes and other right answers."""

    kind: ClassVar[Kind]

    def __init__(
        self,
        solution: Function,
        *,
        hints: Sequence[str],
        points: float = 1,
        twin: str | None = None,
    ) -> None:
        self.solution = solution
        self.hints = list(hints)
        self.points = points
        self.twin = twin
        self.wrong_answers: list[WrongAnswer] = []
        self.alternatives: list[Function] = []

    @overload
    def mistake(self, function: F, /) -> F: ...
    @overload
    def mistake(self, /, *, credit: float) -> Callable[[F], F]: ...
    def mistake(self, function: F | None = None, /, *, credit: float = 0) -> Any:
        """Declare a wrong answer. Its docstring is what a student who gives it is told."""

        def declare(function: F) -> F:
            mistake = Mistake(function.__name__, sentence(function), credit)
            self.wrong_answers.append(WrongAnswer(function, mistake))
            return function

        return declare(function) if function else declare

    def alternative(self, function: F) -> F:
        """Declare another right answer, which `workbook verify` proves to earn full marks."""
        self.alternatives.append(function)
        return function

    def record(self, seed: str) -> dict[str, Any]:
        """Return this kind's fields of `Exercise` (`spec`, `cases`, ...), drawn under a seed."""
        raise NotImplementedError

    def problems(self) -> list[str]:
        """Return the ways in which this declaration falls short, for `workbook verify`."""
        found = [
            f"the mistake {wrong.mistake.name} needs a docstring to show the student"
            for wrong in self.wrong_answers
            if not wrong.mistake.message
        ]
        if len(self.hints) < 2:
            found.append("it needs at least two hints")
        return found
