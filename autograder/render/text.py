"""Feedback as plain text."""

import textwrap

from autograder.model import Mark, Result

WIDTH = 79
LABELS = {
    "passed": "passed",
    "failed": "FAILED",
    "not_started": "not started",
    "blocked": "blocked",
    "grader_error": "GRADER ERROR",
}


def wrap(message: str, indent: str = "") -> str:
    """Wrap a message's prose, and leave its indented lines as they are."""
    return "\n".join(
        line
        if line.startswith("    ")
        else textwrap.fill(
            line, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
        )
        for line in message.splitlines()
    )


def headline(mark: Mark) -> str:
    return f"{mark.name}: {LABELS[mark.status]} ({mark.score}/{mark.max_score})"


def feedback(mark: Mark, indent: str = "") -> str:
    return wrap("\n".join([mark.message, *(f"Note: {n}" for n in mark.notes)]).strip("\n"), indent)


def remarks(result: Result) -> str:
    """What was noticed about the files, rather than about one exercise."""
    return wrap("\n".join(f"Note: {note}" for note in [*result.attention, *result.notes]))


def score(result: Result) -> str:
    passed = sum(mark.status == "passed" for mark in result.exercises)
    return f"Score: {result.score}/{result.max_score} ({passed} of {len(result.exercises)} passed)"


def report(result: Result) -> str:
    blocks = [part for mark in result.exercises for part in (headline(mark), feedback(mark, "  "))]
    return "\n".join(filter(None, [*blocks, remarks(result), score(result)]))
