"""The data of the worked examples, and what the solutions make of them."""

import math
from functools import cache

import numpy as np

from autograder.authoring import Matrix, Vector
from solutions.ch2_likelihood.likelihood import likelihood
from solutions.ch3_gradient.gradient import gradient
from solutions.ch4_descent.gradient_descent import gradient_descent
from solutions.ch4_descent.unit_descent import unit_descent
from solutions.ch5_least_squares.least_squares import least_squares
from solutions.ch6_labels.least_squares_boundary import least_squares_boundary
from solutions.ch7_newton.newton import newton


def vector(*entries: float) -> Vector:
    return np.array(entries, dtype=float)


def with_ones(feature: Vector) -> Matrix:
    return np.column_stack([np.ones(len(feature)), feature])


# Lesson 2: the truth, a near miss, a coin, the opposite and a memoriser, on three labels.
hypotheses = np.array([[0.9, 0.2, 0.6], [0.8, 0.3, 0.5], [0.5] * 3, [0.1, 0.8, 0.4], [1, 0, 0]])
three_labels = vector(1, -1, -1)


def mean_surprise(hypothesis: int) -> float:
    return -math.log(likelihood(hypotheses[hypothesis], three_labels)) / len(three_labels)


# Lessons 3, 4 and 7: the five patients.
X = with_ones(vector(-2, -1, 0, 1, 2))
y = vector(-1, -1, 1, -1, 1)
start = vector(0, 0)
best = newton(start, X, y, 1e-12, 100)[0]


@cache
def after(eta: float, steps: int) -> Vector:
    """The weights after that many steps of gradient descent."""
    return gradient_descent(start, X, y, eta, 0, steps)[0]


def slope_at(w: Vector) -> float:
    """The gradient's norm."""
    return float(np.linalg.norm(gradient(w, X, y)))


def unit_norm(steps: int) -> float:
    return slope_at(unit_descent(start, X, y, 0.05, steps))


# Lesson 5: a line through the origin.
line_X = vector(1, 2, 3)[:, None]
line_y = vector(2, 3, 7)
best_slope = least_squares(line_X, line_y)[0]


def within(deviations: float) -> float:
    """The share of a Gaussian that lies this near its centre."""
    return math.erf(deviations / math.sqrt(2))


# Lesson 6: six points, and any extra ones with the label 0.
def six_points(*extra: float) -> tuple[Vector, Vector]:
    return vector(1, 2, 3, 4, 5, 6, *extra), vector(0, 0, 0, 1, 1, 1, *[0] * len(extra))


def line_at(x: float, *extra: float) -> float:
    feature, labels = six_points(*extra)
    return float(least_squares(with_ones(feature), labels) @ vector(1, x))


def line_boundary(*extra: float) -> float:
    return least_squares_boundary(*six_points(*extra))


# Lesson 7: nine positives in ten, with an intercept alone.
ten_X = np.ones((10, 1))
ten_y = vector(*[1] * 9, -1)

# Lesson 8: where float64 gives out.
overflow_score = math.log(np.finfo(float).max)
saturation_score = -math.log(np.finfo(float).eps / 2)
