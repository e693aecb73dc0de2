"""The rows of the lessons' tables, as Markdown. Any words are handed in by the page."""

import math
from collections.abc import Iterable

import numpy as np

from autograder.authoring import Vector
from solutions.ch1_sigmoid.sigmoid import sigmoid
from solutions.ch2_likelihood.cross_entropy import cross_entropy
from solutions.ch2_likelihood.likelihood import likelihood
from solutions.ch2_likelihood.pointwise_error import pointwise_error
from solutions.ch3_gradient.gradient import gradient
from solutions.ch3_gradient.gradient_weights import gradient_weights
from solutions.ch4_descent.gradient_descent import gradient_descent
from solutions.ch5_least_squares.gaussian_log_likelihood import gaussian_log_likelihood
from solutions.ch5_least_squares.squared_error import squared_error
from solutions.ch6_labels.ascent_step import ascent_step
from solutions.ch6_labels.log_likelihood_gradient import log_likelihood_gradient
from solutions.ch7_newton.hessian import hessian
from solutions.ch7_newton.newton_intercept import newton_intercept
from solutions.ch8_practice.adagrad import adagrad
from solutions.ch8_practice.stable_cross_entropy import stable_cross_entropy

from . import examples, shuttle
from .examples import X, after, line_X, line_y, slope_at, start, ten_X, ten_y, vector, y
from .numerals import n, power, significant

POINTS = vector(-4, -2, -1, 0, 1, 2, 4)


def rows(table: Iterable[Iterable[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in table)


def across(argument: str, function: str, values: Vector) -> str:
    """A whole table, laid on its side, of a function's values at POINTS."""
    head = [argument, *(n(point, 0) for point in POINTS)]
    return rows([head, [":-:"] * len(head), [function, *map(n, values)]])


def sigmoid_values() -> str:
    return across("$s$", "$g(s)$", np.asarray(sigmoid(POINTS)))


def margin_errors() -> str:
    return across("$m$", r"$\ln(1 + e^{-m})$", np.asarray(pointwise_error(POINTS)))


def likelihoods(*names: str) -> str:
    return rows(
        [name, n(h, 1), n(likelihood(h, examples.three_labels))]
        for name, h in zip(names, examples.hypotheses, strict=True)
    )


def pulls(w: Vector) -> str:
    return rows(
        [
            n(x[1], 0),
            "+1" if label > 0 else "−1",
            n(label * x @ w, 2),
            n(strength),
            n(label * x, 0),
            n(strength * label * x),
        ]
        for x, label, strength in zip(X, y, gradient_weights(w, X, y), strict=True)
    )


def descent(eta: float, steps: list[int]) -> str:
    path = {step: after(eta, step) for step in steps}
    return rows(
        [step, n(w), n(cross_entropy(w, X, y), 4), significant(slope_at(w), 2)]
        for step, w in path.items()
    )


def rates(etas: list[float], never: str, cap: int = 5000) -> str:
    needed = {eta: gradient_descent(start, X, y, eta, 1e-3, cap)[1] for eta in etas}
    return rows(
        [eta, n(cross_entropy(after(eta, 1), X, y), 4), f"{steps:,}" if steps < cap else never]
        for eta, steps in needed.items()
    )


def slopes(candidates: list[float]) -> str:
    return rows(
        [w[0], n(line_y - line_X @ w, 1), n(squared_error(w, line_X, line_y), 2)]
        + [n(gaussian_log_likelihood(w, line_X, line_y, sigma)) for sigma in (1, 2)]
        for w in map(vector, candidates)
    )


def ascent(w: Vector, x: Vector, alpha: float) -> str:
    def update(label: int) -> list[object]:
        pull = log_likelihood_gradient(w, x[None], vector(label))
        moved = ascent_step(w, x, label, alpha)
        return [label, n(label - sigmoid(w @ x)), n(pull), n(moved), n(sigmoid(moved @ x))]

    return rows(map(update, (1, 0)))


def newton_iterates(steps: int) -> str:
    path = [vector(newton_intercept(9, 10, step)) for step in range(steps + 1)]
    return rows(
        [
            step,
            n(w[0], 6),
            n(gradient(w, ten_X, ten_y)[0], 6),
            n(hessian(w, ten_X)[0, 0], 4),
            significant(abs(w[0] - math.log(9)), 2),
        ]
        for step, w in enumerate(path)
    )


def costs(*names: str) -> str:
    formulas = ["d", "Bd", "Nd", "Nd^2 + d^3"]
    counts = [(d, 100 * d, N * d, N * d**2 + d**3) for N, d in [(1e3, 10), (1e6, 1e4)]]
    return rows(
        [name, f"${formula}$", f"${power(small)}$", f"${power(large)}$"]
        for name, formula, small, large in zip(names, formulas, *counts, strict=True)
    )


@np.errstate(over="ignore")
def stable_errors(margins: list[float]) -> str:
    def both(margin: float) -> list[str]:
        stable = stable_cross_entropy(vector(margin), np.ones((1, 1)), vector(1))
        return [n(margin, 0), f"`{np.log(1 + np.exp(-margin)):.6g}`", f"`{stable:.6g}`"]

    return rows(map(both, margins))


@np.errstate(over="ignore")
def badly_scaled(descent_name: str, adagrad_name: str) -> str:
    wide = X * [1, 100]
    runs = [
        (descent_name, eta, gradient_descent(start, wide, y, eta, 0, 100)[0])
        for eta in (0.0005, 0.1)
    ]
    runs.append((adagrad_name, 0.1, adagrad(start, wide, y, 0.1, 100)))
    return rows([name, eta, n(stable_cross_entropy(w, wide, y), 4)] for name, eta, w in runs)


def launch_risks(temperatures: list[float]) -> str:
    return rows([t, n(shuttle.risk(t), 4), n(shuttle.gentle_risk(t), 4)] for t in temperatures)
