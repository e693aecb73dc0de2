"""The judge's end of a student's process: it meters the process and believes nothing it says."""

import json
import marshal
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Self

from autograder.model import Limits
from autograder.sandbox.runner import LostError
from autograder.sandbox.scratch import Scratch

POLL_SECONDS = 0.05
LONGEST_REPLY = 4 * 2**20
# However busy the machine, a process is ended after this many times its allowance, plus a minute.
WALL_FACTOR = 30

# An integer too long for a float would overflow in the judge.
_decode = json.JSONDecoder(parse_int=lambda s: int(s) if len(s) < 18 else float(s)).decode


class MeteredProcess(ABC):
    def __init__(self, pid: int, scratch: Scratch, limits: Limits) -> None:
        self.pid = pid
        self.scratch = scratch
        self.limits = limits
        self.spent = 0.0
        self._lines: list[bytes] = []
        self._partial = b""
        self._polled = time.monotonic()
        self.allow(limits.exercise_seconds)

    @abstractmethod
    def _write(self, data: bytes) -> None:
        """Send without waiting for the process to read."""

    @abstractmethod
    def _read(self) -> bytes | None:
        """Return some bytes, none at the end of the stream, or None after POLL_SECONDS."""

    @abstractmethod
    def _end(self) -> int:
        """Kill the process if it is running, and return its exit code."""

    def given(self, files: Mapping[str, bytes]) -> Self:
        """Put the student's data files where this process will find them."""
        try:
            self.scratch.fill(files)
        except OSError:
            self.close()
            raise
        return self

    def allow(self, seconds: float) -> None:
        self._until = self.spent + seconds
        self._deadline = time.monotonic() + WALL_FACTOR * seconds + 60
        self._cpu: float | None = None  # read at the first poll, which a quick answer never meets

    def send(self, request: tuple[Any, ...]) -> None:
        data = marshal.dumps(request)
        self._write(len(data).to_bytes(4) + data)

    def receive(self) -> Any:
        while not self._lines:
            chunk = self._read()
            if chunk == b"":
                crashed = self._end() not in range(256)
                raise LostError("crashed" if crashed else "exited")
            if chunk:
                *lines, self._partial = (self._partial + chunk).split(b"\n")
                self._lines = lines[::-1]
            if len(self._partial) > LONGEST_REPLY:
                raise LostError("garbled")
            if time.monotonic() - self._polled >= POLL_SECONDS:
                self._poll()
        try:
            return _decode(self._lines.pop().decode())
        except (ValueError, RecursionError):
            raise LostError("garbled") from None

    def close(self) -> None:
        self._end()
        self.scratch.empty()

    def _poll(self) -> None:
        import psutil

        self._polled = time.monotonic()
        try:
            process = psutil.Process(self.pid)
            cpu, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
            # Only Linux tells a sleeping process from one that is waiting for a core.
            waiting = sys.platform == "linux" and process.status() in ("running", "disk-sleep")
        except psutil.Error:  # it has ended, as the next read will show
            cpu, memory, waiting = self._cpu or 0, 0, False
        if self._cpu is not None:
            self.spent += (cpu - self._cpu) or (0 if waiting else POLL_SECONDS)
        self._cpu = cpu
        if memory > self.limits.memory_mb * 2**20:
            raise LostError("out_of_memory")
        if self.scratch.is_overfull():
            raise LostError("disk_limit")
        if self.spent > self._until or self._polled > self._deadline:
            raise LostError("time_limit")
