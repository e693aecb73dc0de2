"""The one grading path: a key and a submission in, a Result out."""

from autograder.grading.marking import Private, grade

__all__ = ["Private", "grade"]
