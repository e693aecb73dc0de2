"""Run each session in a fork of a warm process, which costs milliseconds. Not for Windows."""

import json
import select
import socket
import subprocess
from contextlib import suppress

from autograder.model import Limits, Program
from autograder.sandbox.launch import launch
from autograder.sandbox.process import POLL_SECONDS, MeteredProcess
from autograder.sandbox.runner import Process, Runner
from autograder.sandbox.scratch import Scratch


class ForkRunner(Runner):
    def __init__(self, limits: Limits) -> None:
        self._scratch = Scratch()
        # One for each set of slow libraries, so that most students get the small, quick one.
        self._zygotes: dict[tuple[tuple[str, ...], Limits], _Zygote] = {
            ((), limits): _Zygote(self._scratch, (), limits)
        }

    def start(self, program: Program, limits: Limits) -> Process:
        kind = (program.libraries, limits)
        if kind not in self._zygotes or self._zygotes[kind].has_died():
            self._zygotes[kind] = _Zygote(self._scratch, *kind)
        self._scratch.fill(program.files)
        return _ForkedProcess(self._zygotes[kind], self._scratch, limits)

    def close(self) -> None:
        for zygote in self._zygotes.values():
            zygote.close()
        self._scratch.remove()


class _Zygote:
    def __init__(self, scratch: Scratch, libraries: tuple[str, ...], limits: Limits) -> None:
        self._socket, theirs = socket.socketpair()
        with theirs:
            settings = {"socket": theirs.fileno(), "libraries": libraries, **vars(limits)}
            self._process = launch(
                "zygote",
                json.dumps(settings),
                scratch=scratch.path,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
            )

    def fork(self, pipe: socket.socket) -> int:
        socket.send_fds(self._socket, [b"f"], [pipe.fileno()])
        return self._number()

    def reap(self) -> int:
        self._socket.sendall(b"k")
        return self._number()

    def has_died(self) -> bool:
        return self._process.poll() is not None

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
        self._process.wait()

    def _number(self) -> int:
        if len(data := self._socket.recv(4, socket.MSG_WAITALL)) < 4:
            raise ConnectionError("the process that starts student code has ended")
        return int.from_bytes(data, signed=True)


class _ForkedProcess(MeteredProcess):
    def __init__(self, zygote: _Zygote, scratch: Scratch, limits: Limits) -> None:
        self._zygote = zygote
        self._pipe, theirs = socket.socketpair()
        with theirs:
            super().__init__(zygote.fork(theirs), scratch, limits)
        self._pipe.setblocking(False)
        self._unsent = b""
        self._code: int | None = None

    def _write(self, data: bytes) -> None:
        self._unsent += data
        with suppress(OSError):  # full, or closed: reading will find out which
            self._unsent = self._unsent[self._pipe.send(self._unsent) :]

    def _read(self) -> bytes | None:
        writing = [self._pipe] if self._unsent else []
        readable, writable, _ = select.select([self._pipe], writing, [], POLL_SECONDS)
        if writable:
            self._write(b"")
        try:
            return self._pipe.recv(2**16) if readable else None
        except ConnectionError:
            return b""

    def _end(self) -> int:
        if self._code is None:
            with self._pipe:
                self._code = self._zygote.reap()
        return self._code
