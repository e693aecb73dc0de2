r"""One point's error is $\ln(1 + e^{-y s})$ with $s = w \cdot x$. By the chain rule its derivative
in $s$ is $-y\,g(-ys)$, and the derivative of $s$ in $w$ is $x$. The error is a mean over the
points, so its gradient is the mean of theirs:

$$\nabla E(w) = -\frac{1}{N} \sum_{n=1}^{N} g(-y_n s_n)\, y_n x_n.$$

Each point pulls along $y_n x_n$ with the probability that the model gives to the other label.
"""

import math

import numpy as np

from autograder.authoring import Code, Matrix, Vector

from ..ch1_sigmoid.sigmoid import sigmoid
from ..data import labelled_data


def gradient(w: Vector, X: Matrix, y: Vector) -> Vector:
    """Return the gradient of the mean cross-entropy error at w.

    w is (d,), X is (N, d) and already has its column of ones, and y is (N,)
    with labels -1 or +1. The result is (d,).

    >>> X = np.array([[1.0, -2.0], [1.0, 1.0], [1.0, 2.0]])
    >>> gradient(np.array([0.5, 1.0]), X, np.array([-1, -1, 1])).round(4)
    array([0.308 , 0.1003])
    """
    ### BEGIN SOLUTION
    return -(sigmoid(-y * (X @ w)) * y) @ X / len(y)
    ### END SOLUTION


exercise = Code(
    gradient,
    points=2,
    twin="error_derivative",
    hints=[
        "Start with one point: `error_derivative` gives its gradient, a number times its row x.",
        "That number is -y * g(-y * s). Compute all N of them at once from the scores `X @ w`.",
        "A vector of N numbers, `@ X`, adds up the rows with those weights. Then take the mean.",
    ],
)


@exercise.case
def three_points(rng):
    """is right on three points"""
    return labelled_data(rng, n=3, d=2)


@exercise.case
def several_points(rng):
    """averages over the data, in any dimension"""
    return labelled_data(rng, n=7, d=4)


@exercise.mistake
def wrong_sign(w, X, y):
    """Your sign is wrong: this points downhill, and a gradient points uphill."""
    return -gradient(w, X, y)


@exercise.mistake(credit=0.5)
def sum_not_mean(w, X, y):
    """You summed over the points. The error is a mean, so its gradient is one too."""
    return gradient(w, X, y) * len(y)


@exercise.mistake
def zero_one_formula(w, X, y):
    """(g(s) - y) * x is the gradient for labels 0 and 1. These labels are -1 and +1."""
    return (sigmoid(X @ w) - y) @ X / len(y)


@exercise.mistake
def weight_sign(w, X, y):
    """You weighted each point by g(y*s). The sign inside is wrong: a misfit must weigh most."""
    return -(sigmoid(y * (X @ w)) * y) @ X / len(y)


@exercise.mistake
def label_left_out(w, X, y):
    """The chain rule brings a factor y out of the exponent -y*s, and yours has lost it."""
    return -sigmoid(-y * (X @ w)) @ X / len(y)


@exercise.mistake
def mean_without_axis(w, X, y):
    """You averaged every entry into one number. Average over the points only: `axis=0`."""
    return np.mean(-(sigmoid(-y * (X @ w)) * y)[:, None] * X)


@exercise.alternative
def with_loops(w, X, y):
    total = [0.0] * len(w)
    for x, label in zip(X, y, strict=True):
        pull = label / (1 + math.exp(label * sum(w * x)))
        total = [t - pull * entry for t, entry in zip(total, x, strict=True)]
    return [t / len(y) for t in total]


@exercise.alternative
def as_a_column(w, X, y):
    return X.T @ (sigmoid(X @ w) - (y + 1) / 2)[:, None] / len(y)
