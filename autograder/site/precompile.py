"""Repack the runtime's libraries for a quick start. It runs inside Pyodide, for its bytecode.

A browser keeps no bytecode between visits, so compiling would be most of every start. The modules
that load at the start are stored compiled, the rest as source, and tests and headers not at all.
"""

import marshal
import re
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

WORK = Path("/staging")
LIBRARIES = Path("/libraries")
STANDARD_LIBRARY = "python_stdlib"
UNUSED = re.compile(r"/(tests|benchmarks|f2py|include)/|\.(pyi|pxd|a)$|\.data/|/$")
# Besides each library itself: what it, or the engine, imports a moment later.
ALSO_LOADED = (
    *("dataclasses", "difflib", "fractions", "html", "json", "pkgutil", "random", "textwrap"),
    *("numpy.ma", "numpy.random", "sympy.tensor.tensor", "sympy.assumptions.wrapper"),
)


def repack(source: Path, target: Path, loaded: set[str]) -> None:
    with ZipFile(source) as old, ZipFile(target, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            if name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in loaded:
                if name.endswith(".py"):
                    code = compile(old.read(name), name, "exec", dont_inherit=True)
                    new.writestr(f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            elif ".dist-info/" in name or not UNUSED.search(name):  # licences stay
                new.writestr(name, old.read(name))


def main() -> None:
    wheels = {wheel.name.partition("-")[0]: wheel for wheel in WORK.glob("*.whl")}
    for wheel in wheels.values():
        with ZipFile(wheel) as archive:
            archive.extractall(LIBRARIES)
    sys.path.append(str(LIBRARIES))
    for name in (*wheels, *ALSO_LOADED):
        import_module(name)
    archives = wheels | {STANDARD_LIBRARY: WORK / "package" / f"{STANDARD_LIBRARY}.zip"}
    for name, source in archives.items():
        repack(source, WORK / "out" / f"{name}.zip", set(sys.modules))


if __name__ == "__main__":
    main()
