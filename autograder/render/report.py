"""report.html: the page that an instructor plans the next lecture from."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from autograder.render.html import message_html, prose_html
from autograder.render.summary import Summary, some

TEMPLATES = Path(__file__).with_name("templates")
STATES = {
    "p": "passed",
    "h": "part marks",
    "f": "wrong",
    "n": "not started",
    "e": "grader error",
}


def report_page(summary: Summary) -> Iterator[str]:
    """Yield the page in pieces."""
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "g": "{:g}".format,
        "url": quote,
        "some": some,
        "prose": lambda text: Markup(prose_html(text)),
        "message": lambda text: Markup(message_html(text)),
    }
    style, script = (
        Markup((TEMPLATES / name).read_text(encoding="utf-8"))
        for name in ("report.css", "report.js")
    )
    template = environment.get_template("report.html")
    return template.generate(class_=summary, states=STATES, style=style, script=script)
