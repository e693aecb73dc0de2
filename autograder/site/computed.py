"""Put numbers, tables and figures into a page from the course's own code, at build time.

`{= expression =}` is a Jinja expression over the names in the course's module. The paragraph

    ::: figure NAME
    alt: what the picture shows
    caption: Markdown
    x: any further line fills a label of the drawing

shows the SVG that the module's `draw(NAME)` returns, in which a label is written `{x}`. All words
stay in the page, so a translation needs no code.
"""

import re
import sys
from html import escape
from importlib import import_module
from os import PathLike, fspath
from types import ModuleType
from xml.etree.ElementTree import Element, SubElement

from jinja2 import Environment, StrictUndefined, TemplateError
from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.preprocessors import Preprocessor
from mkdocs.exceptions import BuildError

VALUE = re.compile(r"\{= (.+?) =\}")
LABEL = re.compile(r"\{(\w+)\}")
FIGURE = "::: figure "
JINJA = Environment(undefined=StrictUndefined)


class FillValues(Preprocessor):
    def __init__(self, md: Markdown, course: ModuleType) -> None:
        super().__init__(md)
        self.course = course

    def run(self, lines: list[str]) -> list[str]:
        return VALUE.sub(self.evaluate, "\n".join(lines)).split("\n")

    def evaluate(self, match: re.Match[str]) -> str:
        try:
            expression = JINJA.compile_expression(match[1], undefined_to_none=False)
            return str(expression(vars(self.course)))
        except TemplateError as error:
            raise BuildError(f"`{match[0]}` cannot be computed: {error}.") from error


class DrawFigures(BlockProcessor):
    def __init__(self, md: Markdown, course: ModuleType) -> None:
        super().__init__(md.parser)
        self.course = course

    def test(self, parent: Element, block: str) -> bool:
        return block.lstrip().startswith(FIGURE)

    def run(self, parent: Element, blocks: list[str]) -> None:
        name, *lines = blocks.pop(0).strip().removeprefix(FIGURE).split("\n")
        words = {key: text for key, _, text in (line.partition(": ") for line in lines)}
        svg = self.course.draw(name).replace("<svg ", '<svg role="img" aria-label="{alt}" ', 1)
        wanted = {"caption", *LABEL.findall(svg)}
        if words.keys() != wanted:
            raise BuildError(f"The figure {name} needs these lines: {', '.join(sorted(wanted))}.")
        figure = SubElement(parent, "figure")
        picture = SubElement(figure, "div", {"class": "picture", "data-search-exclude": ""})
        picture.text = self.parser.md.htmlStash.store(LABEL.sub(lambda m: escape(words[m[1]]), svg))
        SubElement(figure, "figcaption").text = words["caption"]


class ComputedExtension(Extension):
    def __init__(self, root: PathLike[str], module: str) -> None:
        """`module` is the dotted name of the course's module, found from the folder `root`."""
        super().__init__()
        self.root = root
        self.module = module

    def extendMarkdown(self, md: Markdown) -> None:
        if fspath(self.root) not in sys.path:
            sys.path.insert(0, fspath(self.root))
        course = import_module(self.module)
        md.preprocessors.register(FillValues(md, course), "values", 22)  # after fenced code
        md.parser.blockprocessors.register(DrawFigures(md, course), "figures", 101)


makeExtension = ComputedExtension
