"""Lay out a chapter as the Python file that a student opens."""

import re
from collections.abc import Mapping

from autograder.authoring.source import Answer, exercise_file
from autograder.model import Course, Key

ALIASES = {"Vector": "shape (n,)", "Matrix": "shape (rows, columns)"}


def chapter_answers(key: Key, chapter: str, given: Mapping[str, Answer]) -> dict[str, Answer]:
    """Return the chapter's functions: the given answers, and stubs for the rest."""
    return {
        name: given.get(name) or Answer(exercise.stub, calls=tuple(exercise.prerequisites))
        for name, exercise in key.exercises.items()
        if exercise.chapter == chapter
    }


def preamble(key: Key, chapter: str, answers: Mapping[str, Answer]) -> str:
    """Return the imports and type aliases that these functions need."""
    code = "\n".join(answer.code for answer in answers.values())
    imports = {line for answer in answers.values() for line in answer.imports}
    called = {name for answer in answers.values() for name in answer.calls}
    earlier = [
        f"from {other} import {', '.join(sorted(names))}"
        for other in key.chapters
        if other != chapter
        and (
            names := [n for n in called if n in key.exercises and key.exercises[n].chapter == other]
        )
    ]
    blocks = [
        sorted(imports - {"import numpy as np"}),
        ["import numpy as np", *earlier],
        [
            f"{a} = np.ndarray  # {shape}"
            for a, shape in ALIASES.items()
            if re.search(rf"\b{a}\b", code)
        ],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def chapter_files(key: Key, given: Mapping[str, Answer] | None = None) -> dict[str, str]:
    """Return each chapter's file by name: all stubs, or filled in with the given answers."""
    files = {}
    for chapter, title in key.chapters.items():
        if answers := chapter_answers(key, chapter, given or {}):
            heading = (
                f'"""{title}.\n\n'
                "Replace each `raise NotImplementedError` with your answer, save, and run\n"
                f"`workbook check {chapter.partition('_')[0]}`. "
                'If you are stuck, try `workbook hint NAME`.\n"""'
            )
            top = f"{heading}\n\n{preamble(key, chapter, answers)}"
            files[f"{chapter}.py"] = (
                "\n\n\n".join([top, *(a.code for a in answers.values())]) + "\n"
            )
    return files


def solutions(course: Course, key: Key) -> dict[str, Answer]:
    return {name: exercise_file(course, name).solution() for name in key.exercises}
