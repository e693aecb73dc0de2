"""The folder that student code runs in: its own data files, and whatever it writes."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

MOST_BYTES = 64 * 2**20
MOST_FILES = 1000


class Scratch:
    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="workbook-", ignore_cleanup_errors=True)
        self.path = Path(self._folder.name).resolve()

    def fill(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content)

    def is_overfull(self) -> bool:
        size = count = 0
        for folder, folders, files in os.walk(self.path):
            count += len(folders) + len(files)
            if count > MOST_FILES:
                return True
            for name in files:
                try:
                    size += Path(folder, name).lstat().st_size
                except OSError:  # deleted since it was listed
                    continue
        return size > MOST_BYTES

    def empty(self) -> None:
        """Leave nothing for the next student, but keep the folder: rules may be tied to it."""
        for entry in self.path.iterdir():
            with tempfile.TemporaryDirectory(prefix="workbook-", ignore_cleanup_errors=True) as bin:
                entry.rename(Path(bin, "entry"))

    def remove(self) -> None:
        self._folder.cleanup()
