"""Curves as an SVG picture, so that a notebook needs no plotting library."""

import math
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from autograder.model import Plain, UsageError
from autograder.numeric.compare import as_numbers

COLOURS = ("#3b82d6", "#dd4b3e", "#23935a", "#c98500")
GREY = "#8886"
LEFT, RIGHT, TOP, BOTTOM = 60, 505, 34, 290  # the plot's edges, in a picture of 520 by 335
MOST_DOTS = 40
HUGE = 1e100  # past this, as for NaN, a curve has a gap


class _Curve(NamedTuple):
    label: str  # a curve with none is background, such as a contour
    points: list[tuple[float, float]]


class _Axis:
    def __init__(self, values: list[float], start: int, end: int) -> None:
        low, high = min(values), max(values)
        margin = 0.04 * max(high - low, 1e-6 * abs(high), 1e-12)
        self.low, self.high, self.start, self.end = low - margin, high + margin, start, end

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self) -> list[float]:
        span = self.high - self.low
        unit = 10 ** math.floor(math.log10(span / 7))
        step = next(unit * factor for factor in (1, 2, 5, 10) if span / (unit * factor) <= 7)
        return [
            n * step for n in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        ]


def chart(value: Plain, caption: str) -> str:
    """Draw `(x_name, y_name), [(label, xs, ys), ...]`, given as plain data."""
    try:
        (x_name, y_name), rows = value
        curves = [_Curve(str(label), _points(xs, ys)) for label, xs, ys in rows]
        xs, ys = zip(*(p for curve in curves for p in curve.points if _fits(p)), strict=True)
    except (TypeError, ValueError):
        raise UsageError(
            "Nothing could be drawn: each curve needs as many finite heights as positions. "
            "Do the checks above pass?"
        ) from None
    x, y = _Axis(list(xs), LEFT, RIGHT), _Axis(list(ys), BOTTOM, TOP)
    parts = [*_frame(x, y, escape(str(x_name)), escape(str(y_name))), *_lines(curves, x, y)]
    return (
        f'<svg viewBox="0 0 520 335" role="img" aria-label="{escape(caption)}" width="520" '
        f'style="max-width:100%;height:auto" font-size="12" fill="currentColor">'
        f"{''.join(parts)}</svg>"
    )


def _points(xs: Plain, ys: Plain) -> list[tuple[float, float]]:
    across, up = as_numbers(xs), as_numbers(ys)
    if not (across and up):
        raise ValueError
    return list(zip(across.values, up.values, strict=True))


def _fits(point: tuple[float, float]) -> bool:
    return all(abs(number) < HUGE for number in point)


def _frame(x: _Axis, y: _Axis, x_name: str, y_name: str) -> Iterator[str]:
    for tick in x.ticks():
        yield f'<path d="M{x(tick)} {TOP}V{BOTTOM}" stroke="#8882"/>'
        yield f'<text x="{x(tick)}" y="{BOTTOM + 17}" text-anchor="middle">{tick:g}</text>'
    for tick in y.ticks():
        yield f'<path d="M{LEFT} {y(tick)}H{RIGHT}" stroke="#8882"/>'
        yield f'<text x="{LEFT - 7}" y="{y(tick) + 4}" text-anchor="end">{tick:g}</text>'
    yield f'<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" stroke="#888" fill="none"/>'
    yield f'<text x="{(LEFT + RIGHT) // 2}" y="328" text-anchor="middle">{x_name}</text>'
    turned = f"translate(14 {(TOP + BOTTOM) // 2}) rotate(-90)"
    yield f'<text transform="{turned}" text-anchor="middle">{y_name}</text>'


def _lines(curves: list[_Curve], x: _Axis, y: _Axis) -> Iterator[str]:
    named, legend = 0, LEFT
    for label, points in curves:
        steps, pen = "", "M"
        for point in points:
            steps += f"{pen}{x(point[0])} {y(point[1])}" if _fits(point) else ""
            pen = "L" if _fits(point) else "M"
        if not label:
            yield f'<path d="{steps}" stroke="{GREY}" fill="none"/>'
            continue
        colour = COLOURS[named % len(COLOURS)]
        yield f'<path d="M{legend} 14h20{steps}" stroke="{colour}" stroke-width="2" fill="none"/>'
        yield f'<text x="{legend + 25}" y="18">{escape(label)}</text>'
        for across, up in filter(_fits, points) if len(points) <= MOST_DOTS else ():
            yield f'<circle cx="{x(across)}" cy="{y(up)}" r="2.6" fill="{colour}"/>'
        named, legend = named + 1, legend + 42 + 7 * len(label)
