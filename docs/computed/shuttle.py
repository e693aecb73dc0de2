"""The 23 shuttle flights before Challenger (NASA's public record), in degrees Fahrenheit."""

import math

import numpy as np

from solutions.ch1_sigmoid.sigmoid import sigmoid
from solutions.ch2_likelihood.cross_entropy import cross_entropy
from solutions.ch3_gradient.gradient import gradient
from solutions.ch7_newton.hessian import hessian
from solutions.ch7_newton.newton import newton

from .examples import vector, with_ones

DAMAGED = [53, 57, 58, 63, 70, 70, 75]
SOUND = [66, 67, 67, 67, 68, 69, 70, 70, 72, 73, 75, 76, 76, 78, 79, 81]

X = with_ones(vector(*DAMAGED, *SOUND))
y = np.repeat([1, -1], [len(DAMAGED), len(SOUND)])
w, steps = newton(vector(0, 0), X, y, 1e-8, 100)

# A rival fit: the slope is held at -0.1, and Newton's method moves the intercept alone.
gentle = vector(6, -0.1)
for _ in range(10):
    gentle[0] -= gradient(gentle, X, y)[0] / hessian(gentle, X)[0, 0]
likelihood_ratio = math.exp(len(y) * (cross_entropy(gentle, X, y) - cross_entropy(w, X, y)))


def risk(temperature: float) -> float:
    return float(sigmoid(w @ vector(1, temperature)))


def gentle_risk(temperature: float) -> float:
    return float(sigmoid(gentle @ vector(1, temperature)))
