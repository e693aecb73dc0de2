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
STATES = {"right": "ok", "wrong": "wrong", "unchecked": ""}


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
    points = f" ({mark.score}/{mark.max_score})" if mark.max_score else ""
    return f"{mark.name}: {LABELS[mark.status]}{points}"


def working(mark: Mark) -> list[str]:
    """Return a failed derivation's lines, numbered as its message numbers them."""
    if mark.status == "passed" or len(mark.working) < 2:
        return []
    return [
        f"    {STATES[line.state]:>5} {number:>2}  {line.text}"
        for number, line in enumerate(mark.working, 1)
    ]


def feedback(mark: Mark, indent: str = "") -> str:
    lines = [mark.message, *working(mark), *(f"Note: {note}" for note in mark.notes)]
    return wrap("\n".join(lines).strip("\n"), indent)


def remarks(result: Result) -> str:
    """What was noticed about the files, rather than about one exercise."""
    return wrap("\n".join(f"Note: {note}" for note in [*result.attention, *result.notes]))


def score(result: Result) -> str:
    passed = sum(mark.status == "passed" for mark in result.exercises)
    return f"Score: {result.score}/{result.max_score} ({passed} of {len(result.exercises)} passed)"


def printable(words: str) -> str:
    """Spell out the control codes in a file's name or line, which could drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in words)
