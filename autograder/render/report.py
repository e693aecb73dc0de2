"""report.html: the page that an instructor plans the next lecture from."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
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
    return report_template().generate(class_=summary)


@cache
def report_template() -> Template:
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
    fixed = {"states": STATES, "style": style, "script": script}
    return environment.get_template("report.html", globals=fixed)
