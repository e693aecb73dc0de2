"""Pictures of the models and their errors."""

from collections import Counter

import numpy as np
from matplotlib.axes import Axes
from mpmath import exp, mpf, workdps

from solutions.ch1_sigmoid.logit import logit
from solutions.ch1_sigmoid.predict_proba import predict_proba
from solutions.ch1_sigmoid.sigmoid import sigmoid
from solutions.ch2_likelihood.pointwise_error import pointwise_error
from solutions.ch5_least_squares.gaussian_log_likelihood import gaussian_log_likelihood
from solutions.ch8_practice.stable_sigmoid import stable_sigmoid

from . import shuttle
from .canvas import BLUE, FAINT, GREEN, GREY, INK, ORANGE, figure, guide
from .examples import X, best_slope, line_at, line_boundary, line_X, line_y, six_points, vector, y


@figure
def sigmoid_curve(axes: Axes) -> None:
    s = np.linspace(-6, 6, 121)
    for height in (0, 0.5, 1):
        guide(axes, height)
    axes.plot(s, sigmoid(s), color=BLUE)
    marked = vector(-2, 0, 2)
    axes.plot(marked, sigmoid(marked), "o", color=BLUE, zorder=3)
    axes.vlines([-2, 2], [0, 1], sigmoid(vector(-2, 2)), color=ORANGE, linewidth=3)
    axes.text(-1.6, 0.04, "g(−2)", color=ORANGE)
    axes.text(1.6, 0.92, "1 − g(2)", color=ORANGE, ha="right")
    axes.set(xlim=(-6, 6), yticks=[0, 0.5, 1])


@figure
def boundary(axes: Axes) -> None:
    w, ends = vector(-1, 2, 1), vector(-2.9, 3)  # of the second feature
    for risk in (0.01, 0.1, 0.5, 0.9, 0.99):
        first = (logit(risk) - w[0] - w[2] * ends) / w[1]
        colour = INK if risk == 0.5 else BLUE if risk > 0.5 else ORANGE
        axes.plot(first, ends, color=colour, linewidth=2.2 if risk == 0.5 else 1.2)
        axes.text(first[1], 3.2, str(risk), color=colour, ha="center")
    axes.plot(0.5, 2, "o", color=GREEN)
    axes.annotate(
        "{point}",
        (0.5, 2),
        (2.6, 1.85),
        color=GREEN,
        arrowprops={"arrowstyle": "-", "color": GREEN, "relpos": (0, 0.5), "patchA": None},
    )
    axes.set(xlim=(-4, 5), ylim=(-3, 3.8))


@figure
def three_errors(axes: Axes) -> None:
    m = np.linspace(-3, 3.5, 131)
    axes.plot([-3, 0, 0, 3.5], [1, 1, 0, 0], color=GREY)
    axes.plot(m, (m - 1) ** 2, color=ORANGE)
    axes.plot(m, pointwise_error(m), color=BLUE)
    axes.plot(0, pointwise_error(vector(0)), "o", color=BLUE)
    axes.text(-0.15, 0.45, "ln 2", color=BLUE, ha="right")
    axes.text(-2.9, 1.1, "{zero_one}", color=GREY)
    axes.text(2.65, 3.3, "{squared}", color=ORANGE, ha="right")
    axes.text(-2.9, 3.15, "{cross_entropy}", color=BLUE)
    axes.set(xlim=(-3, 3.5), ylim=(-0.1, 4), yticks=range(5))


@figure
def pulls(axes: Axes) -> None:
    x = np.linspace(-3, 3, 61)
    risks, heights = predict_proba(vector(0, 1), X), (y + 1) / 2
    axes.plot(x, sigmoid(x), color=BLUE)
    axes.vlines(X[:, 1], heights, risks, color=ORANGE, linewidth=3)
    axes.plot(X[:, 1], heights, "o", color=INK)
    for result, height, risk in zip(X[:, 1], heights, risks, strict=True):
        place = (result + 0.1, (2 * height + risk) / 3)
        axes.text(*place, f"{abs(height - risk):.2f}", color=ORANGE, va="center")
    axes.set(xlim=(-3, 3), yticks=[0, 0.5, 1])


@figure
def separable(axes: Axes) -> None:
    x = np.linspace(-2, 2, 161)
    for c, colour, height in [(1, BLUE, 0.3), (3, GREEN, 0.2), (10, ORANGE, 0.1)]:
        axes.plot(x, sigmoid(c * x), color=colour)
        axes.text(1.2, height, f"c = {c}", color=colour)
    axes.plot([-1, 1], [0, 1], "o", color=INK, markersize=7)
    axes.set(xlim=(-2, 2), xticks=range(-2, 3), yticks=[0, 0.5, 1])


@figure
def gaussian_noise(axes: Axes) -> None:
    def bell(x: float, label: float) -> float:
        """The density at a label, drawn sideways from x."""
        one_point = vector(best_slope), np.array([[x]]), vector(label)
        return float(x + 1.5 * np.exp(gaussian_log_likelihood(*one_point, 1)))

    axes.plot([0, 4], [0, 4 * best_slope], color=BLUE)
    for x, label in zip(line_X[:, 0], line_y, strict=True):
        span = best_slope * x + np.linspace(-3, 3, 41)
        outline = [bell(x, height) for height in span]
        axes.fill_betweenx(span, x, outline, facecolor=FAINT, edgecolor=GREY, linewidth=0.8)
        axes.plot([x, bell(x, label)], [label, label], color=ORANGE, linewidth=2.5)
    axes.plot(line_X, line_y, "o", color=INK)
    axes.set(xlim=(0, 4), xticks=range(5))


@figure
def noise_scales(axes: Axes) -> None:
    slopes = np.linspace(0.5, 3.6, 63)
    for sigma, colour, place in [(1, BLUE, (2.45, -4)), (2, ORANGE, (3.2, -6.3))]:
        curve = [gaussian_log_likelihood(vector(w), line_X, line_y, sigma) for w in slopes]
        axes.plot(slopes, curve, color=colour)
        axes.text(*place, f"σ = {sigma}", color=colour)
    axes.axvline(best_slope, color=GREY, linewidth=1, linestyle=":")
    axes.set(xlim=(0.5, 3.7), ylim=(-12, -3), xticks=[1, 2, 3])


@figure
def outlier_stage(axes: Axes) -> None:
    guide(axes, 0.5)
    axes.plot(*six_points(), "o", color=INK, zorder=3)
    axes.set(xlim=(-27, 12), ylim=(-0.35, 1.3), yticks=[0, 0.5, 1])


@figure
def outlier(axes: Axes) -> None:
    outlier_stage(axes)
    x = np.linspace(-27, 12, 186)
    axes.plot(-23, 0, "o", color=INK, zorder=3)
    axes.plot(x[[0, -1]], [line_at(end) for end in x[[0, -1]]], "--", color=GREY, linewidth=1.2)
    axes.plot(x[[0, -1]], [line_at(end, -23) for end in x[[0, -1]]], color=ORANGE)
    axes.plot(x, sigmoid(2 * x - 7), color=BLUE)
    for extra, colour, shift in [((), BLUE, (5, -12)), ((-23,), ORANGE, (-20, 4))]:
        crossing = (line_boundary(*extra), 0.5)
        axes.plot(*crossing, "o", color=colour, markersize=4)
        axes.annotate(f"{crossing[0]:.1f}", crossing, shift, textcoords="offset points", c=colour)
    axes.text(5.2, 1.17, "{before}", color=GREY, ha="right")
    axes.text(-7, 0.32, "{after}", color=ORANGE, ha="right")
    axes.text(-7, -0.13, "{logistic}", color=BLUE, ha="center")


@figure
def cancellation(axes: Axes) -> None:
    s = np.arange(1.0, 46.0)
    with workdps(40):
        exact = np.array([1 / (1 + exp(mpf(score))) for score in s])
        for computed, colour in [(1 - sigmoid(s), ORANGE), (stable_sigmoid(-s), BLUE)]:
            relative_error = abs(computed / exact - 1).astype(float)
            axes.plot(s, -np.log10(relative_error.clip(1e-16, 1)), color=colour)
    axes.text(38, 14.2, "g(−s)", color=BLUE)
    axes.text(25, 7.5, "1 − g(s)", color=ORANGE)
    axes.set(xlim=(0, 45), yticks=range(0, 17, 4))


@figure
def o_rings(axes: Axes) -> None:
    degrees = range(28, 86)
    axes.axvspan(28, min(shuttle.DAMAGED), facecolor=FAINT, alpha=0.5)
    axes.plot(degrees, list(map(shuttle.risk, degrees)), color=BLUE)
    axes.plot(degrees, list(map(shuttle.gentle_risk, degrees)), "--", color=GREEN, linewidth=1.4)
    for height, flights in enumerate([shuttle.SOUND, shuttle.DAMAGED]):
        for temperature, count in Counter(flights).items():
            axes.plot(temperature, height, "o", color=INK, markersize=3.5 * count**0.5)
    axes.axvline(31, color=ORANGE, linewidth=1.4)
    axes.text(32, 0.6, "{launch}", color=ORANGE)
    axes.text(42, 0.1, "{no_data}", ha="center")
    axes.set(xlim=(28, 85), yticks=[0, 0.5, 1])
