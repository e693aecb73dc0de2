"""Random inputs for the exercises' cases. Numbers are short, so a failing call is easy to read."""

import numpy as np
from numpy.random import Generator

from autograder.authoring import Matrix, Vector


def nonzero(rng: Generator, size: int | tuple[int, ...], low: float, high: float) -> Vector:
    """Numbers of either sign with one decimal, whose sizes lie between low and high."""
    return np.round(rng.uniform(low, high, size), 1) * rng.choice([-1, 1], size)


def inputs(rng: Generator, n: int, d: int) -> Matrix:
    """n rows that start with a one, far enough from collinear for `inv` and `solve` to agree."""
    while True:
        X = np.column_stack([np.ones(n), nonzero(rng, (n, d - 1), 0.2, 1.8)])
        if np.linalg.cond(X) < 10:
            return X


def weights(rng: Generator, X: Matrix) -> Vector:
    """Non-zero weights whose scores are neither on the boundary nor in a tail."""
    while True:
        w = nonzero(rng, X.shape[1], 0.2, 1.0)
        if np.all((abs(X @ w) > 0.05) & (abs(X @ w) < 2.5)):
            return w


def labels(rng: Generator, n: int) -> Vector:
    """-1 and +1, both present."""
    return rng.permutation([-1, 1, *rng.choice([-1, 1], n - 2)])


def labelled_data(rng: Generator, n: int, d: int) -> tuple[Vector, Matrix, Vector]:
    """The arguments `w, X, y`, with labels -1 and +1."""
    X = inputs(rng, n, d)
    return weights(rng, X), X, labels(rng, n)
