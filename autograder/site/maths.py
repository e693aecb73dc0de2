"""Render `$...$` and `$$...$$` to MathML at build time, so that a page needs no script for them."""

import re
from html import unescape
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor
from math_core import LatexError, LatexToMathML
from mkdocs.exceptions import BuildError
from pymdownx.arithmatex import ArithmatexExtension

CONVERTER = LatexToMathML(fancy_error=False)
PRIMED = re.compile("<msup>(<mi>[^<]+</mi>)<mo>([′″])</mo></msup>")
PUNCTUATION = re.compile(r"^[.,;:?)。，、；：？）]*")


def latex_to_mathml(latex: str, *, display: bool = False) -> str:
    """Return a `<math>` element, or stop the build at a typo."""
    try:
        mathml = CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise BuildError(f"The formula `{latex.strip()}` has a typo: {error}") from error
    # The font's prime is already raised, and Chromium would shrink and raise it again.
    return PRIMED.sub(r"<mrow>\1<mtext>\2</mtext></mrow>", mathml)


class RenderMaths(Treeprocessor):
    def run(self, root: Element) -> None:
        for element in root.iterfind(".//*[@class='arithmatex']"):
            mathml = latex_to_mathml(unescape(element.text or ""), display=element.tag == "div")
            # A browser may break the line after any formula, so its full stop goes inside.
            tail = element.tail or ""
            element.tail = PUNCTUATION.sub("", tail)
            element.text = self.md.htmlStash.store(mathml) + tail.removesuffix(element.tail)
            element.attrib = {"class": "maths", "data-search-exclude": ""}


class MathsExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        bare = ["", ""]
        finder = ArithmatexExtension(generic=True, tex_inline_wrap=bare, tex_block_wrap=bare)
        finder.extendMarkdown(md)
        md.treeprocessors.register(RenderMaths(md), "maths", 15)  # after the inline patterns


makeExtension = MathsExtension
