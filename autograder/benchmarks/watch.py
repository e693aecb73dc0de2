"""How long `workbook watch` takes from a save to its verdict."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from autograder.authoring.build import student_files
from autograder.authoring.record import declaration
from autograder.authoring.source import Answer, exercise_file
from autograder.authoring.stubs import chapter_files, solutions
from autograder.model import Course

PAUSE_SECONDS = 1  # between saves, as a student thinks; `watch` checks dependants meanwhile


def save_to_verdict(
    code: str = "gradient", derivation: str = "sigmoid_symmetry"
) -> dict[str, float]:
    """Return the median seconds for each kind, as {"code": ..., "derivation": ...}."""
    chosen = {"code": code, "derivation": derivation}
    return {kind: statistics.median(time_saves(name)) for kind, name in chosen.items()}


def time_saves(name: str) -> list[float]:
    """Save the solution, the alternatives and the mistakes, each once so that none is cached.

    The rest of the workspace is solved. Between saves the stub is put back, untimed.
    """
    course = Course.find()
    key, declared = course.public_key(), declaration(course, name)
    others = solutions(course, key)
    variants = [*declared.alternatives, *(wrong.function for wrong in declared.wrong_answers)]
    answers = [
        others.pop(name),
        *(exercise_file(course, name).variant(f.__name__) for f in variants),
    ]
    file = f"{key.exercises[name].chapter}.py"
    with tempfile.TemporaryDirectory() as folder:
        for path, text in (student_files(key) | chapter_files(key, others)).items():
            Path(folder, path).write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "autograder", "watch", "--work", folder]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        ) as watch:

            def wait_for(*verdicts: str) -> None:
                assert watch.stdout
                headlines = tuple(f"{name}: {verdict}" for verdict in verdicts)
                if not any(line.startswith(headlines) for line in watch.stdout):
                    raise ChildProcessError("`workbook watch` ended early")

            def save(given: dict[str, Answer], *verdicts: str) -> float:
                text = chapter_files(key, others | given)[file]
                time.sleep(PAUSE_SECONDS)
                start = time.perf_counter()
                Path(folder, file).write_text(text, encoding="utf-8")
                wait_for(*verdicts)
                return time.perf_counter() - start

            try:
                wait_for("not started")
                seconds = []
                for answer in answers[:7]:
                    seconds.append(save({name: answer}, "passed", "FAILED"))
                    save({}, "not started")
            finally:
                watch.communicate("q")
    return seconds
