"""One submission's conversation with its process, which is replaced whenever it is lost."""

from collections.abc import Mapping
from typing import Any, Self

from autograder.model import Limits, Outcome, Plain, Program
from autograder.model.program import FAULTS
from autograder.sandbox.replies import to_outcome
from autograder.sandbox.runner import LostError, Process, Runner

START_SECONDS = 120  # for our own imports, which may have no bytecode cache yet
PATIENCE = 3  # time-outs, or lost top-level statements, before a submission is hurried


class Session:
    def __init__(self, runner: Runner, program: Program, limits: Limits) -> None:
        self.runner = runner
        self.program = program
        self.limits = limits
        self.skipped: dict[str, str] = {}  # a top-level statement's place -> why
        self._fatal: set[str] = set()  # the places that lose the process
        self._references: dict[str, str] = {}
        self._process: Process | None = None
        self._ticket = 0
        self._spent = 0.0
        self._timeouts = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.restart()

    def restart(self) -> None:
        """End the process; the next call gets a fresh one."""
        if process := self._process:
            self._process = None
            self._spent += process.spent
            process.close()

    def substitute(self, references: Mapping[str, str]) -> None:
        """From now on, these exercises are answered by the given source."""
        fresh = {name: code for name, code in references.items() if name not in self._references}
        self._references |= fresh
        if self._process and fresh:
            self._process.send(("substitute", fresh))

    def call(self, name: str, calls: list[list[Plain]], seconds: float = 0) -> list[Outcome]:
        """Make each call. If the process is lost, the outcomes stop at the one with the fault."""
        outcomes: list[Outcome] = []
        tainted = False
        try:
            process = self._process or self._start()
            self._ticket += 1
            process.allow(seconds or self._allowance())
            process.send(("call", self._ticket, name, calls))
            while len(outcomes) < len(calls):
                reply = _receive(process)
                if reply.get("ticket") == self._ticket:  # any other is left over from a forgery
                    outcomes.append(to_outcome(reply))
                    tainted |= "busy" in reply or outcomes[-1].error.startswith("MemoryError")
        except LostError as lost:
            outcomes.append(Outcome(fault=self._lose(lost)))
        if tainted:  # its threads or its hoard would cost the next exercise
            self.restart()
        return outcomes

    def _allowance(self) -> float:
        """A submission that keeps hanging gets a tenth of the time, still ample for right code."""
        spent = self._spent + (self._process.spent if self._process else 0)
        if spent > 2 * self.limits.submission_seconds:
            raise LostError("time_limit")
        hurried = self._timeouts >= PATIENCE or spent > self.limits.submission_seconds
        return self.limits.exercise_seconds / (10 if hurried else 1)

    def _lose(self, lost: LostError) -> str:
        self.restart()
        self._timeouts += str(lost) == "time_limit"
        return str(lost)

    def _start(self) -> Process:
        while True:
            self._allowance()
            process = self._process = self.runner.start(self.program, self.limits)
            process.allow(START_SECONDS)
            process.send(("preload", self.program.libraries))
            try:
                if refusal := process.receive().get("refused"):
                    self.restart()
                    raise ChildProcessError(refusal)
            except LostError as lost:
                self.restart()
                raise ChildProcessError(f"a new Python process {FAULTS[str(lost)]}") from None
            process.spent = 0
            if self._load(process):
                if self._references:
                    process.send(("substitute", self._references))
                return process

    def _load(self, process: Process) -> bool:
        """Run the top-level statements. If one loses the process, strike it out and say no."""
        only_definitions = len(self._fatal) >= PATIENCE
        modules, places = [], {}
        for path, statements, imports in self.program.modules:
            kept = [
                tuple(s)
                for s in statements
                if s.place not in self._fatal
                and not (only_definitions and s.acts and not s.defines)
            ]
            modules.append((path, kept, imports))
            places |= {s.place: 2 * len(statements) for s in statements}
        program = self.program
        process.send(("load", modules, program.homes, program.exercises, self.limits.modules))
        place = None
        try:
            while "failures" not in (reply := _receive(process)):
                if not places.get(at := str(reply.get("at"))):
                    raise LostError("garbled")
                place, places[at] = at, places[at] - 1
                process.allow(self._allowance() / 2)
            if type(reply["failures"]) is not dict:
                raise LostError("garbled")
        except LostError as lost:
            if place is None or place in self._fatal:
                raise
            self._fatal.add(place)
            self.skipped[place] = f"it {FAULTS[self._lose(lost)]}"
            return False
        self.skipped |= {p: str(why)[:300] for p, why in reply["failures"].items() if p in places}
        return True


def _receive(process: Process) -> dict[str, Any]:
    if type(reply := process.receive()) is not dict:
        raise LostError("garbled")
    return reply
