"""Work out which submitted file an import means, even after the files were renamed."""

import re
import sys
from collections.abc import Collection, Iterable
from functools import lru_cache

from autograder.model.program import ALWAYS_ALLOWED
from autograder.submission.files import CODE


@lru_cache(maxsize=1024)
def stem(path: str) -> str:
    folder, _, name = CODE.sub("", path).rpartition("/")
    return (folder.rpartition("/")[2] if name == "__init__" else name).lower()


def is_named(path: str, name: str) -> bool:
    """Is this file `name`, perhaps as `name-1`, `name (2)` or `s01_name`?"""
    return bool(re.search(rf"(?<![a-z]){re.escape(name.lower())}(?![a-z])", stem(path)))


def resolve(
    imports: Iterable[str], importer: str, paths: Collection[str], chapters: Collection[str]
) -> dict[str, str]:
    """Map each import of the student's own code to its file; a missing chapter maps to ""."""
    resolved = {}
    folder = importer.rpartition("/")[0]
    for dotted in imports:
        top, name = dotted.partition(".")[0], dotted.rpartition(".")[2]
        if top in (*ALWAYS_ALLOWED, "math") or not name:
            continue
        others = [path for path in paths if path != importer]
        found = [path for path in others if stem(path) == name.lower()]
        if top in sys.stdlib_module_names:
            found = found if dotted == top else []
        elif not found and (dotted == name or name in chapters):
            found = [path for path in others if is_named(path, name)]
        if found:
            resolved[dotted] = min(
                found, key=lambda p: (p.rpartition("/")[0] != folder, ".ipynb" in p.lower(), p)
            )
        elif name in chapters:
            resolved[dotted] = ""
    return resolved
