"""Pictures of gradient descent and Newton's method at work."""

import numpy as np
from matplotlib.axes import Axes

from solutions.ch2_likelihood.cross_entropy import cross_entropy
from solutions.ch3_gradient.gradient import gradient
from solutions.ch4_descent.error_curve import error_curve
from solutions.ch7_newton.newton import newton
from solutions.ch7_newton.newton_intercept import newton_intercept

from .canvas import BLUE, FAINT, GREEN, GREY, INK, ORANGE, figure, guide
from .examples import X, after, best, slope_at, start, ten_X, ten_y, vector, y

RATES = {0.1: GREEN, 3: BLUE, 10: ORANGE}


@figure
def error_surface(axes: Axes) -> None:
    intercepts, slopes = np.linspace(-2.6, 1.2, 30), np.linspace(-0.4, 4.4, 40)
    errors = [[cross_entropy(vector(a, b), X, y) for a in intercepts] for b in slopes]
    levels = cross_entropy(best, X, y) + np.linspace(0.08, 0.98, 10) ** 2
    axes.contour(intercepts, slopes, errors, levels, colors=FAINT, linewidths=1.2)
    axes.plot(*best, "+", color=INK, markersize=9, zorder=3)
    axes.set(xticks=range(-2, 2))


@figure
def descent_paths(axes: Axes) -> None:
    error_surface(axes)
    places = [(0.05, 0.1), (-0.5, 0.5), (-0.8, 3.75)]
    for (eta, colour), place in zip(RATES.items(), places, strict=True):
        path = np.array([after(eta, step) for step in range(13)])
        axes.plot(*path.T, "o-", color=colour, linewidth=1, markersize=3, zorder=3 - eta / 10)
        axes.text(*place, f"η = {eta}", color=colour)
    axes.set(xlim=(-1.6, 0.5), xticks=[-1.5, -1, -0.5, 0])


@figure
def rate_curves(axes: Axes) -> None:
    guide(axes, cross_entropy(best, X, y))
    places = [(2.5, 0.665), (0.2, 0.455), (2.2, 0.85)]
    for (eta, colour), place in zip(RATES.items(), places, strict=True):
        axes.plot(error_curve(start, X, y, eta, 20), "o-", color=colour, linewidth=1.2, ms=3)
        axes.text(*place, f"η = {eta}", color=colour)
    axes.set(xticks=range(0, 21, 5), ylim=(0.44, 0.9), yticks=[0.5, 0.6, 0.7, 0.8])


def derivative(w: float) -> float:
    return float(gradient(vector(w), ten_X, ten_y)[0])


@figure
def tangent_stage(axes: Axes) -> None:
    w = np.linspace(-4, 8, 121)
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.plot(w, list(map(derivative, w)), color=BLUE)
    axes.set(xlim=(-4, 8), ylim=(-0.95, 0.2))


@figure
def tangents(axes: Axes) -> None:
    tangent_stage(axes)
    for step in range(3):
        here, there = newton_intercept(9, 10, step), newton_intercept(9, 10, step + 1)
        axes.plot([here, here], [0, derivative(here)], ":", color=GREY, linewidth=1)
        axes.plot([here, there], [derivative(here), 0], "o-", color=ORANGE, linewidth=1.3, ms=3.5)
        axes.text(here, 0.02, f"{here:.3g}", color=ORANGE, ha="center")
    axes.set(xlim=(-0.4, 3), ylim=(-0.48, 0.1), xticks=range(4), yticks=[-0.4, -0.2, 0])


@figure
def race(axes: Axes) -> None:
    runs = [
        ("η = 0.5", GREEN, (16, -2.6), [after(0.5, step) for step in range(21)]),
        ("η = 4", BLUE, (16, -6), [after(4, step) for step in range(21)]),
        ("{newton}", ORANGE, (5.4, -11), [newton(start, X, y, 0, step)[0] for step in range(6)]),
    ]
    for name, colour, place, path in runs:
        axes.plot(np.log10(list(map(slope_at, path))), "o-", color=colour, linewidth=1.2, ms=3)
        axes.text(*place, name, color=colour)
    axes.set_yticks([0, -4, -8, -12], ["1", "10⁻⁴", "10⁻⁸", "10⁻¹²"])
    axes.set(xticks=range(0, 21, 5))
