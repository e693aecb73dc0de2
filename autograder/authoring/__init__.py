"""Declare, record, build and verify a course. Exercise files import the names below."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

from autograder.authoring.by_hand import Quiz, Value
from autograder.authoring.code import Code
from autograder.authoring.maths import Derivation, Form, Formula
from autograder.model.codec import Tiled

Vector: TypeAlias = NDArray[Any]
Matrix: TypeAlias = NDArray[Any]

__all__ = ["Code", "Derivation", "Form", "Formula", "Matrix", "Quiz", "Tiled", "Value", "Vector"]
