r"""A score can be any real number, and a probability must lie between 0 and 1. The sigmoid

$$g(s) = \frac{1}{1 + e^{-s}}$$

joins the two. A large score makes $e^{-s}$ vanish, so $g$ nears 1; a very negative one makes it
huge, so $g$ nears 0; and $g(0) = 1/2$. NumPy applies the exponential and the arithmetic to each
entry, so one expression serves a number and an array of any shape.
"""

import math

import numpy as np

from autograder.authoring import Code, Vector

from ..data import nonzero


def sigmoid(s: float | Vector) -> Vector:
    """Return g(s) = 1 / (1 + e^-s), the sigmoid of a score.

    s is a number or an array of any shape; the result has the same shape.

    >>> sigmoid(np.array([-2.0, 0.0, 2.0])).round(4)
    array([0.1192, 0.5   , 0.8808])
    """
    ### BEGIN SOLUTION
    return 1 / (1 + np.exp(-s))
    ### END SOLUTION


exercise = Code(
    sigmoid,
    hints=[
        "`np.exp` takes a number or a whole array; `math.exp` takes only a number.",
        "Mind the minus sign in the exponent, and put the whole denominator in brackets.",
    ],
)


@exercise.case
def one_score(rng):
    """works on a single number"""
    return nonzero(rng, 1, 0.3, 4)[0]


@exercise.case
def several_scores(rng):
    """works on each entry of an array"""
    return np.append(nonzero(rng, 3, 0.3, 6), 0)


@exercise.case(draws=1)
def table_of_scores(rng):
    """keeps the shape of a table"""
    return nonzero(rng, (2, 3), 0.3, 6)


@exercise.mistake
def exponent_sign(s):
    """The sign in your exponent is wrong: you computed g(-s), which falls as the score rises."""
    return 1 / (1 + np.exp(s))


@exercise.mistake
def missing_brackets(s):
    """Python reads `1 / 1 + x` as `(1 / 1) + x`. Put the whole denominator in brackets."""
    return 1 + np.exp(-s)


@exercise.mistake
def minus_in_denominator(s):
    """Your denominator subtracts the exponential. It must add it, to keep g between 0 and 1."""
    return 1 / (1 - np.exp(-s))


@exercise.mistake
def plain_tanh(s):
    """That is tanh, which runs from -1 to 1. The sigmoid runs from 0 to 1."""
    return np.tanh(s)


@exercise.alternative
def through_tanh(s):
    return (1 + np.tanh(s / 2)) / 2


@exercise.alternative
def entry_by_entry(s):
    return np.vectorize(lambda score: math.exp(score) / (1 + math.exp(score)))(s)
