"""A worked explanation for a terminal: its TeX is spelt as students type formulas."""

import re
import textwrap

from autograder.render.text import WIDTH

# What is not listed keeps its name, which suits Greek letters, `ln` and `sum`.
SPELLINGS = {
    **dict.fromkeys(("left", "right", "big", "Big", "bigl", "bigr", "Bigl", "Bigr", "!"), ""),
    **dict.fromkeys(("text", "mathrm", "mathbf", "mathsf", "mathbb", "operatorname"), ""),
    **dict.fromkeys((",", ";", ":", " ", "quad", "qquad", "\\"), " "),
    **dict.fromkeys(("lVert", "rVert", "|"), "||"),
    **dict.fromkeys(("lvert", "rvert", "mid"), "|"),
    **dict.fromkeys(("dots", "ldots", "cdots"), "..."),
    **dict.fromkeys(("iff", "Leftrightarrow", "Longleftrightarrow"), "<=>"),
    **dict.fromkeys(("implies", "Rightarrow", "Longrightarrow"), "=>"),
    **dict.fromkeys(("cdot", "times"), "*"),
    **dict.fromkeys(("le", "leq"), "<="),
    **dict.fromkeys(("ge", "geq"), ">="),
    **dict.fromkeys(("ne", "neq"), "!="),
    **dict.fromkeys(("leftarrow", "gets"), "<-"),
    "to": "->",
    "approx": "~=",
    "pm": "+/-",
    "infty": "infinity",
    "top": "T",
    "nabla": "grad",
    "partial": "d",
    "varepsilon": "epsilon",
    "ell": "l",
    "{": "{",
    "}": "}",
}
TOKEN = re.compile(r"\\(?:begin|end)\{\w+\}|\\[A-Za-z]+|\\.|.", re.DOTALL)


def plain(markdown: str) -> str:
    """Fill the paragraphs, and set displayed formulas and code apart."""
    blocks = []
    for block in re.split(r"\n\s*\n", markdown.strip()):
        if block.startswith("$$"):
            blocks.append(_fill(_spell(block.replace("$$", "")), "    "))
        elif block.startswith(("    ", "```")):
            blocks.append(block)
        else:
            prose = re.sub(r"\$+([^$]+)\$+", lambda found: _spell(found[1]), block)
            blocks.append("\n".join(_fill(item) for item in re.split(r"\n(?=- |\d\. |\|)", prose)))
    return "\n\n".join(blocks)


def _fill(words: str, indent: str = "") -> str:
    lines = textwrap.fill(" ".join(words.split()), WIDTH - len(indent), break_on_hyphens=False)
    return textwrap.indent(lines, indent)


def _spell(tex: str) -> str:
    tokens = TOKEN.findall(tex)[::-1]
    spelt = ""
    while tokens:
        spelt += _next(tokens)
    return re.sub(r"(?<=[(\[]) | (?=[)\],.^_']|$)|(?<=[a-z]) (?=\()", "", " ".join(spelt.split()))


def _next(tokens: list[str]) -> str:
    """Spell one token or braced group, with whatever it takes as arguments."""
    token = tokens.pop() if tokens else ""
    if token == "{":
        group = ""
        while tokens and tokens[-1] != "}":
            group += _next(tokens)
        del tokens[-1:]
        return group
    if token in ("^", "_"):
        return f"{token}{_operand(tokens)}{' ' if tokens and tokens[-1].isalpha() else ''}"
    if token in (r"\frac", r"\tfrac", r"\dfrac"):
        fraction = f"{_operand(tokens)}/{_operand(tokens)}"
        following = next((t for t in reversed(tokens) if t.strip()), "")
        ends = following in (*"=+-,.;)}<>", "", r"\approx", r"\right", r"\qquad", r"\quad")
        return fraction if ends else f"({fraction}) "
    if token == r"\sqrt":
        return f" sqrt({_next(tokens).strip()})"
    if token == "&" or token.startswith((r"\begin", r"\end")):
        return " "
    return SPELLINGS.get(token[1:], f" {token[1:]} ") if token.startswith("\\") else token


def _operand(tokens: list[str]) -> str:
    while tokens and tokens[-1].isspace():
        tokens.pop()
    spelt = _next(tokens).strip()
    return spelt if re.fullmatch(r"[\d.]+|[A-Za-z]+(_\w)?", spelt) else f"({spelt})"
