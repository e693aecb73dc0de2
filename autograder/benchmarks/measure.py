"""Time commands, as a user would start them."""

import os
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

CORES = 2


def prepare() -> None:
    """Give everyone the same two cores, this environment's commands and the bytecode cache."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def run(*command: object, cwd: Path | None = None, exits: Sequence[int] = (0,)) -> float:
    """Return the seconds that a command takes. One that fails has no time."""
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, check=False)
    if done.returncode not in exits:
        raise ChildProcessError(
            f"{command} failed:\n{(done.stdout + done.stderr).decode()[-3000:]}"
        )
    return time.perf_counter() - start


def typical(action: Callable[[], float], times: int = 7) -> float:
    """Return the median time, after one run to warm the caches."""
    return statistics.median([action() for _ in range(times + 1)][1:])


def side_by_side(actions: Sequence[Callable[[], object]]) -> float:
    """Return the seconds until all are done, with one running on each core."""
    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(lambda action: action(), actions))
    return time.perf_counter() - start


def with_peak_memory(action: Callable[[], float]) -> tuple[float, float]:
    """Also return the most megabytes resident in all the processes that an action starts."""
    peak, finished = 0, threading.Event()

    def sample() -> None:
        nonlocal peak
        while not finished.wait(0.25):
            total = 0
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    total += process.memory_info().rss
            peak = max(peak, total)

    threading.Thread(target=sample, daemon=True).start()
    try:
        return action(), peak / 2**20
    finally:
        finished.set()
