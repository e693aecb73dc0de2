r"""The two coordinate differences are the legs of a right triangle, so by Pythagoras

$$d = \sqrt{(p_1 - q_1)^2 + (p_2 - q_2)^2}.$$
"""

import math

import numpy as np

from autograder.authoring import Code, Vector


def distance(p: Vector, q: Vector) -> float:
    """Return the straight-line distance between the points p and q, each of shape (2,).

    >>> float(distance(np.array([1.0, 1.0]), np.array([4.0, 5.0])))
    5.0
    """
    ### BEGIN SOLUTION
    return np.sqrt(np.sum((p - q) ** 2))
    ### END SOLUTION


exercise = Code(
    distance,
    hints=["Draw the right triangle that has the two points as corners.", "Use Pythagoras."],
)


@exercise.case
def any_two_points(rng):
    """works anywhere in the plane"""
    return rng.normal(size=2), rng.normal(size=2)


@exercise.mistake
def root_forgotten(p, q):
    """That is the square of the distance. Take its root."""
    return np.sum((p - q) ** 2)


@exercise.alternative
def standard_library(p, q):
    return math.dist(p, q)
