"""Draw with Matplotlib, for a page: colours come from its theme, and words from its Markdown."""

import re
from collections.abc import Callable
from functools import cache
from io import StringIO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from mkdocs.exceptions import BuildError

# Stand-ins, which `draw` swaps for the CSS variables in assets/lessons.css.
COLOURS = {
    name: f"#00000{index}"
    for index, name in enumerate(["ink", "grey", "faint", "blue", "orange", "green"], start=1)
}
INK, GREY, FAINT, BLUE, ORANGE, GREEN = COLOURS.values()

WIDTH, HEIGHT = 360, 240  # small, so that the words can still be read when a phone shrinks them

Drawing = Callable[[Axes], None]
DRAWINGS: dict[str, Drawing] = {}


def figure(drawing: Drawing) -> Drawing:
    """Offer a drawing to the lessons, under its function's name."""
    DRAWINGS[drawing.__name__] = drawing
    return drawing


@cache
def draw(name: str) -> str:
    """Return a figure as inline SVG. Its axes are labelled `{x}` and `{y}`."""
    if name not in DRAWINGS:
        raise BuildError(f"There is no figure named {name}; choose from {', '.join(DRAWINGS)}.")
    with rc_context(
        {
            "svg.fonttype": "none",
            "svg.hashsalt": name,  # ids that repeat between builds, but not between figures
            "font.size": 10.5,
            "text.color": INK,
            "axes.labelcolor": INK,
            "axes.edgecolor": GREY,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "xtick.color": GREY,
            "ytick.color": GREY,
            "lines.linewidth": 1.8,
            "lines.markersize": 5,
        }
    ):
        page = Figure(figsize=(WIDTH / 72, HEIGHT / 72), dpi=72)
        axes = page.add_axes((0.15, 0.17, 0.82, 0.8), xlabel="{x}", ylabel="{y}")
        DRAWINGS[name](axes)
        page.savefig(text := StringIO(), format="svg", transparent=True)
    shapes = text.getvalue().partition("</defs>")[2]  # drop the header and its page-wide style
    shapes = " ".join(re.sub(r'<g id="[^"]*"', "<g", shapes).split())
    for variable, colour in COLOURS.items():
        shapes = shapes.replace(colour, f"var(--figure-{variable})")
    (left, bottom), (right, top) = axes.transData.transform([(0, 0), (1, 1)])
    scale = f"{left} {right - left} {HEIGHT - bottom} {bottom - top}"  # for the toys to draw by
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" data-scale="{scale}">{shapes}'


def guide(axes: Axes, height: float) -> None:
    """Rule a faint horizontal line behind the data."""
    axes.axhline(height, color=FAINT, linewidth=1, zorder=0)
