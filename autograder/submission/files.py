"""Gather a submission's code and data files from folders and zips, within limits."""

import io
import os
import re
import stat
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

MB = 2**20
MOST_FILES = 20_000
LARGEST_FILE = 100 * MB
LARGEST_TOTAL = 200 * MB
LARGEST_DATA = 10 * MB
DEEPEST_ZIP = 3
DEEPEST_FOLDER = 30

HAND_IN = "submission.zip"  # what `workbook submit` writes beside the work

# Mail and browsers add ".txt" or ".json" to the files that they save.
CODE = re.compile(r"\.(py|ipynb)(\.txt|\.json)?$", re.IGNORECASE)
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "autograder"}


@dataclass(frozen=True)
class Submission:
    code: dict[str, str]  # path -> text, of each Python file and notebook
    data: dict[str, bytes] = field(default_factory=dict)  # by the name that the code uses
    refused: list[str] = field(default_factory=list)  # a sentence for each file left unread
    others: list[str] = field(default_factory=list)  # the paths of the files that are not code


def read_path(path: Path) -> Submission:
    """Read a folder, a `.py`, an `.ipynb` or a `.zip`."""
    return read_files({"" if path.is_dir() else path.name: path})


def read_files(paths: Mapping[str, Path]) -> Submission:
    """Read files and folders as one submission, each under the name that the student gave it."""
    gatherer = _Gatherer()
    try:
        for name, path in sorted(paths.items()):
            gatherer.add_path(name, path)
    except _TooManyError:
        gatherer.refused.append(f"Only the first {MOST_FILES:,} files were read.")
    data = gatherer.named_data()
    return Submission(gatherer.code, data, gatherer.refused[:20], list(gatherer.others)[:20])


class _TooManyError(Exception):
    pass


def _is_clutter(name: str) -> bool:
    return name in CLUTTER or name.startswith(".")


class _Gatherer:
    def __init__(self) -> None:
        self.code: dict[str, str] = {}
        self.others: dict[str, tuple[int, Callable[[], bytes]]] = {}
        self.refused: list[str] = []
        self.files_left = MOST_FILES
        self.bytes_left = LARGEST_TOTAL

    def add_path(self, name: str, path: Path) -> None:
        self._count()
        try:
            status = path.lstat()
            if stat.S_ISREG(status.st_mode):
                self._add_file(name, status.st_size, path.read_bytes, zips=0)
            elif not stat.S_ISDIR(status.st_mode):
                self._refuse(name or path.name, "it is a link or a device, not a file")
            elif name.count("/") >= DEEPEST_FOLDER:
                self._refuse(name, f"it is over {DEEPEST_FOLDER} folders deep")
            else:
                self._add_folder(name, path)
        except OSError as error:
            self._refuse(name or path.name, str(error.strerror).lower())

    def _add_folder(self, name: str, path: Path) -> None:
        children = sorted(os.listdir(path))  # noqa: PTH208
        if name and "pyvenv.cfg" in children:
            return
        # Beside the work itself, an earlier hand-in would bring old answers back.
        stale = HAND_IN if any(CODE.search(child) for child in children) else None
        for child in children:
            if not _is_clutter(child) and child != stale:
                self.add_path(f"{name}/{child}" if name else child, path / child)

    def _add_file(self, name: str, size: int, read: Callable[[], bytes], zips: int) -> None:
        if CODE.search(name):
            if (content := self._read(name, size, read)) is not None:
                self.code[name] = content.decode("utf-8-sig", errors="replace")
        elif not name.lower().endswith(".zip"):
            self.others[name] = (size, read)
        elif zips >= DEEPEST_ZIP:
            self._refuse(name, f"zips may be nested only {DEEPEST_ZIP} deep")
        elif (content := self._read(name, size, read)) is not None:
            self._add_zip(name, content, zips + 1)

    def _add_zip(self, name: str, content: bytes, zips: int) -> None:
        import zipfile

        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except Exception:  # a damaged zip raises nearly anything
            self._refuse(name, "it is damaged, or not a zip")
            return

        def read(member: zipfile.ZipInfo) -> bytes:
            with archive.open(member) as file:
                return file.read(member.file_size)  # never inflates more than was declared

        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            parts = [p for p in member.filename.replace("\\", "/").split("/") if p != "."]
            inner = "/".join([name, *parts])
            if member.is_dir() or any(_is_clutter(part) and part != ".." for part in parts):
                continue
            self._count()
            if ".." in parts or "" in parts:
                self._refuse(inner, "its path leads outside the zip")
            elif stat.S_ISLNK(member.external_attr >> 16):
                self._refuse(inner, "it is a link, not a file")
            elif member.flag_bits & 1:
                self._refuse(inner, "it needs a password")
            elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                self._refuse(inner, "it is not compressed in the standard way (deflate)")
            else:
                self._add_file(inner, member.file_size, partial(read, member), zips)

    def _read(self, name: str, size: int, read: Callable[[], bytes]) -> bytes | None:
        if size > LARGEST_FILE:
            self._refuse(name, f"it is over {LARGEST_FILE // MB} MB")
        elif size > self.bytes_left:
            self._refuse(name, f"the submission is over {LARGEST_TOTAL // MB} MB unpacked")
        else:
            self.bytes_left -= size
            try:
                return read()
            except Exception:  # as for a damaged zip
                self._refuse(name, "it is damaged or unreadable")
        return None

    def named_data(self) -> dict[str, bytes]:
        """Read the other files that the code mentions, under the longest path that it uses."""
        data: dict[str, bytes] = {}
        text = "\n".join(self.code.values()) if self.others else ""
        quoted = set(re.findall(r"""['"](?:\./)?([\w ./-]{1,200}\.\w+)(?=\\?['"])""", text))
        room = LARGEST_DATA
        for name, (size, read) in self.others.items():
            parts = name.split("/")
            endings = ("/".join(parts[start:]) for start in range(len(parts)))
            if (used := next((e for e in endings if e in quoted), None)) is None:
                continue
            if size > room:
                self._refuse(name, f"data files may total {LARGEST_DATA // MB} MB")
            elif (content := self._read(name, size, read)) is not None:
                data[used] = content
                room -= size
        return data

    def _count(self) -> None:
        self.files_left -= 1
        if self.files_left < 0:
            raise _TooManyError

    def _refuse(self, name: str, reason: str) -> None:
        self.refused.append(f"{name[:200]} was not read: {reason}.")
