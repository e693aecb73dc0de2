"""Fetch the Python that runs in a reader's browser: `python -m autograder.site.runtime`."""

import argparse
import shutil
import subprocess
import sys
import tarfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.model import UsageError

FOLDER = ".runtime"
COMMAND = "python -m autograder.site.runtime"

PYODIDE = "pyodide@314.0.8"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
PLATFORM = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
WHEELS = ("numpy==2.6.0", "mpmath==1.3.0", "sympy==1.14.0")

PRECOMPILE = Path(__file__).with_name("precompile.py")
RUN_PRECOMPILE = """
import { loadPyodide } from "./package/pyodide.mjs";
const python = await loadPyodide();
python.mountNodeFS("/staging", ".");
python.runPython("import runpy; runpy.run_path('/staging/precompile.py', run_name='__main__')");
"""


def location(root: Path) -> Path:
    """Name the folder after what goes into it, so that no browser mixes old files with new."""
    recipe = repr((PYODIDE, WHEELS, PRECOMPILE.read_text(encoding="utf-8")))
    return root / FOLDER / f"python-{zlib.crc32(recipe.encode()):08x}"


def fetch(root: Path) -> Path:
    """Make sure that the runtime is beside the mkdocs.yml in `root`, and return its folder."""
    if not (root / "mkdocs.yml").is_file():
        raise UsageError(f"There is no mkdocs.yml in {root}; run this in the site's folder.")
    folder = location(root)
    if folder.is_dir():
        return folder
    folder.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        work = Path(scratch).resolve()
        _run(work, "npm", "pack", PYODIDE, "--loglevel=error")
        with tarfile.open(next(work.glob("*.tgz"))) as package:
            package.extraction_filter = lambda member, _: member  # each is named below
            for name in (*PYODIDE_FILES, "python_stdlib.zip"):
                package.extract(f"package/{name}", work)
        pip = (sys.executable, "-m", "pip")
        _run(work, *pip, "download", "--no-deps", "--only-binary=:all:", *PLATFORM, *WHEELS)
        (work / "out").mkdir()
        shutil.copy(PRECOMPILE, work)
        (work / "run.mjs").write_text(RUN_PRECOMPILE, encoding="utf-8")
        _run(work, "node", "run.mjs")
        for name in PYODIDE_FILES:
            shutil.copy(work / "package" / name, work / "out")
        (work / "out").rename(folder)  # last, so that a folder that exists is complete
    return folder


def _run(folder: Path, program: str, *args: str) -> None:
    if not (path := shutil.which(program)):
        raise UsageError(f"`{program}` was not found; install Node.js 20 or later, with npm.")
    done = subprocess.run(
        [path, *args], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        said = " ".join(done.stderr.split())[-400:]
        command = " ".join([Path(program).name, *args[:3]])
        raise UsageError(f"`{command}` failed ({said}); put that right and run this again.")


def main() -> int:
    argparse.ArgumentParser(prog=COMMAND, description=__doc__).parse_args()
    try:
        folder = fetch(Path.cwd())
    except (UsageError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    print(f"The runtime is in {FOLDER}/{folder.name}. Next: `mkdocs build` or `mkdocs serve`.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
