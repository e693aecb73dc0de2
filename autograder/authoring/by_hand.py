"""Exercises answered without a program: numbers worked by hand, and quizzes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from autograder.authoring.declare import Declaration, Function
from autograder.model import Mistake


class Value(Declaration):
    """Numbers worked by hand: one, or a tuple with one for each name in `parts`.

    `decimals` is the precision asked for, for all parts or for each. With `power_of_ten`, the
    answer is an order of magnitude instead.
    """

    kind = "value"

    def __init__(
        self,
        solution: Function,
        *,
        hints: Sequence[str],
        parts: Sequence[str],
        decimals: int | Sequence[int] = 4,
        power_of_ten: bool = False,
        points: float = 1,
    ) -> None:
        super().__init__(solution, hints=hints, points=points)
        places = [decimals] * len(parts) if isinstance(decimals, int) else list(decimals)
        self.form = {"parts": list(parts), "decimals": places, "power_of_ten": power_of_ten}

    def record(self, seed: str) -> dict[str, Any]:
        mistakes = {wrong.mistake.name: _numbers(wrong.function) for wrong in self.wrong_answers}
        return {"spec": {"form": self.form, "answer": _numbers(self.solution), "wrong": mistakes}}


class Quiz(Declaration):
    """Letters. The docstring lists the options, and `wrong` says why each wrong one is wrong."""

    kind = "quiz"

    def __init__(
        self,
        solution: Function,
        *,
        hints: Sequence[str],
        wrong: Mapping[str, str],
        points: float = 1,
    ) -> None:
        super().__init__(solution, hints=hints, points=points)
        self.reasons = dict(wrong)

    def record(self, seed: str) -> dict[str, Any]:
        answer = sorted(self.solution())
        form = {"letters": sorted([*answer, *self.reasons]), "single": len(answer) == 1}
        mistakes = [
            Mistake(f"option_{letter.lower()}", why) for letter, why in self.reasons.items()
        ]
        return {"spec": {"form": form, "answer": answer}, "mistakes": mistakes}

    def problems(self) -> list[str]:
        both = sorted(set(self.solution()) & set(self.reasons))
        return super().problems() + [f"option {letter} is both right and wrong" for letter in both]


def _numbers(function: Function) -> list[float]:
    value = function()
    return [float(n) for n in np.hstack(value if isinstance(value, tuple | list) else [value])]
