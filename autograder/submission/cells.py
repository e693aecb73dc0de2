"""The pieces of Python in a file: all of a script, or each code cell of a notebook."""

import json
import re

# Cell magics whose body is still Python.
PYTHON_MAGIC = re.compile(r"%%(time|timeit|capture|prun|writefile|file)\b.*")


class UnreadableError(Exception):
    """Says why, as the end of a sentence."""


def cells(path: str, text: str) -> dict[str, str]:
    """Return each piece's text, under the name that a traceback should give it."""
    if text.count("\0") > len(text) // 10:
        raise UnreadableError("it is not UTF-8 text; save it again as UTF-8")
    text = text.replace("\0", "")
    if ".ipynb" not in path.lower() and not re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text):
        return {path: _newlines(text)}
    found = {}
    try:
        for number, cell in enumerate(json.loads(text)["cells"], 1):
            source = _newlines("".join(cell.get("source") or ""))
            if cell.get("cell_type", "code") != "code":
                continue
            if magic := PYTHON_MAGIC.match(source.lstrip()):
                source = source.replace(magic[0], "", 1)
            if not source.lstrip().startswith("%%"):
                found[f"{path}, cell {number}"] = source
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UnreadableError("it is not a whole notebook; save it again from Jupyter") from error
    return found


def _newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
