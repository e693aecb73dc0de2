"""Single key presses, without waiting for Enter."""

import os
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import msvcrt

    def _read() -> str:
        return msvcrt.getwch() if sys.stdin.isatty() else os.read(0, 1).decode("latin-1")

    @contextmanager
    def _unbuffered() -> Iterator[None]:
        yield

else:
    import termios
    import tty

    def _read() -> str:
        return os.read(0, 1).decode("latin-1")

    @contextmanager
    def _unbuffered() -> Iterator[None]:
        settings = termios.tcgetattr(0) if os.isatty(0) else None
        try:
            if settings:
                tty.setcbreak(0)
            yield
        finally:
            if settings:
                with suppress(termios.error):  # the terminal has been closed
                    termios.tcsetattr(0, termios.TCSADRAIN, settings)


@contextmanager
def key_presses() -> Iterator["queue.SimpleQueue[str]"]:
    """A thread does the waiting, because Windows cannot poll its input."""
    presses: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        with suppress(OSError):
            while pressed := _read():
                presses.put(pressed)  # case matters: arrow and function keys send capitals

    with _unbuffered():
        threading.Thread(target=listen, daemon=True).start()
        yield presses
