"""A warm Python that forks a child for each session. It never sees a key or a student's code."""

import gc
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module

from autograder.sandbox.child import die_with_parent, limit_resources, serve


def main() -> None:
    settings = json.loads(sys.argv[1])
    judge = socket.socket(fileno=settings["socket"])
    for library in settings["libraries"]:
        with suppress(ImportError):
            import_module(library)
    gc.freeze()  # a collection in a child would copy every page that it touched
    with suppress(OSError):
        while pipes := socket.recv_fds(judge, 1, 1)[1]:
            if (pid := os.fork()) == 0:
                try:
                    judge.close()
                    die_with_parent()
                    os.dup2(0, 2)
                    limit_resources(settings["memory_mb"])
                    serve(pipes[0], pipes[0])
                finally:
                    os._exit(1)
            os.close(pipes[0])
            try:
                judge.sendall(pid.to_bytes(4))
                judge.recv(1)  # the judge is done with the child, or is gone
            finally:
                os.kill(pid, signal.SIGKILL)
                code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
            judge.sendall(code.to_bytes(4, signed=True))
    os._exit(0)
