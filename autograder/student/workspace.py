"""A folder of stubs, known by the public key in it."""

from pathlib import Path

from autograder.model import KEY_FILE, Course, UsageError


def find_work(work: Path | None) -> Path:
    """Return the work to check: the path given, or else the workspace that we are in."""
    if work is not None:
        if not work.exists():
            raise UsageError(f"{work} does not exist; give a folder, .py, .ipynb or .zip.")
        return work.resolve()
    if home := _enclosing(Path.cwd()) or _enclosing(Path.cwd() / "exercises"):
        return home
    raise UsageError("This is not a workspace: make one with `workbook init DIR`, or use --work.")


def find_key(work: Path, course: Path | None) -> Path:
    """Return the named course's key, or else the work's own, or else the built-in course's."""
    home = None if course else _enclosing(work.resolve())
    return (home or Course.find(course).exercises) / KEY_FILE


def _enclosing(path: Path) -> Path | None:
    return next((p for p in (path, *path.parents) if (p / KEY_FILE).is_file()), None)


def create(folder: Path, course: Course, *, solved: bool) -> list[str]:
    """Write the files that the workspace lacks, and return their names."""
    from autograder.authoring.build import student_files
    from autograder.authoring.stubs import chapter_files, solutions

    key = course.public_key()
    files = student_files(key)
    if solved:
        files |= chapter_files(key, solutions(course, key))
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file; choose a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    new = [name for name in files if not (folder / name).exists()]
    for name in new:
        (folder / name).write_text(files[name], encoding="utf-8")
    return new
