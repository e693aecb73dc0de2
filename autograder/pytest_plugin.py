"""The `pytest` front end: a workspace's key is collected as one test for each exercise.

pytest loads this in every project that shares the environment, so it imports next to nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from autograder.model import KEY_FILE, Key, Mark, Result, UsageError

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("workbook")
    group.addoption("--submission", type=Path, metavar="PATH", help="check this work instead")
    group.addoption(
        "--graded", type=Path, metavar="DIR", help="use the private cases of `grade --out DIR`"
    )
    group.addoption("--course", type=Path, metavar="DIR", help="use your own course")


def pytest_configure(config: pytest.Config) -> None:
    """With a submission and no path to test, go straight to its key."""
    if (submission := config.getoption("submission")) and not config.option.file_or_dir:
        from autograder.student.workspace import find_key

        try:
            config.args = [str(find_key(submission, config.getoption("course")))]
        except UsageError as error:
            raise pytest.UsageError(error) from error


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return Workbook.from_parent(parent, path=file_path) if file_path.name == KEY_FILE else None


class Workbook(pytest.File):
    key: Key

    def collect(self) -> Iterator[pytest.Item]:
        try:
            self.key = Key.load(self.path)
        except UsageError as error:
            raise self.CollectError(str(error)) from error
        for name, exercise in self.key.exercises.items():
            item = ExerciseItem.from_parent(self, name=name)
            item.extra_keyword_matches |= {exercise.chapter}
            item.extra_keyword_matches |= {s for s, names in self.key.sets.items() if name in names}
            yield item

    @cached_property
    def result(self) -> Result:
        """Grade the selected exercises together, when the first one is asked for."""
        from autograder.grading import grade
        from autograder.sandbox.spawn import SpawnRunner
        from autograder.submission import read_path

        names = [item.name for item in self.session.items if item.parent is self]
        option = self.config.getoption
        work = option("submission") or self.path.parent
        try:
            if not work.exists():
                raise UsageError(f"{work} does not exist; give a folder, .py, .ipynb or .zip.")
            with SpawnRunner() as runner:
                return grade(read_path(work), self.key, names, runner)
        except UsageError as error:
            pytest.exit(str(error), returncode=2)


class ExerciseItem(pytest.Item):
    def runtest(self) -> None:
        from autograder.render import text

        assert isinstance(self.parent, Workbook)
        result = self.parent.result
        mark: Mark = next(mark for mark in result.exercises if mark.name == self.name)
        # Properties reach --junitxml, and the summary even from another process.
        self.user_properties += [(n, getattr(mark, n)) for n in ("status", "score", "max_score")]
        if mark.mistake:
            self.user_properties.append(("mistake", mark.mistake))
        if remarks := text.remarks(result):
            self.user_properties.append(("remarks", remarks))
        if mark.status != "passed":
            pytest.fail(text.feedback(mark), pytrace=False)
        if feedback := text.feedback(mark):
            self.user_properties.append(("remarks", f"{self.name}: {feedback}"))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def pytest_terminal_summary(terminalreporter: TerminalReporter) -> None:
    reports = [r for state in ("passed", "failed") for r in terminalreporter.stats.get(state, ())]
    marks: list[list[tuple[str, Any]]] = [
        r.user_properties for r in reports if KEY_FILE in r.nodeid
    ]
    if marks := [mark for mark in marks if "score" in dict(mark)]:
        terminalreporter.section("workbook")
        for remark in dict.fromkeys(text for mark in marks for n, text in mark if n == "remarks"):
            terminalreporter.line(remark)
        score, most = (sum(dict(mark)[n] for mark in marks) for n in ("score", "max_score"))
        terminalreporter.line(f"Score: {score:g}/{most:g}")
