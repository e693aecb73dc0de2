"""Run a submission's answers and turn the verdicts into marks, so that a mistake costs once."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from autograder.grading.code import earns_nothing, judge_code, trials_of, wrong_trials
from autograder.grading.quirks import Caller
from autograder.grading.written import judge_written
from autograder.model import Case, Exercise, Key, Line, Mark, Outcome, Result, Status, Verdict
from autograder.model.result import tidy
from autograder.sandbox.runner import Runner
from autograder.sandbox.session import Session
from autograder.submission import Answers, Submission

MOST_NOTES = 10
# Control codes could drive a terminal, and a lone surrogate cannot be saved.
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Private:
    """What an instructor has and a student does not."""

    key: Key
    reference: Callable[[str], str]  # an exercise's name -> source that defines it


def grade(
    submission: Submission,
    key: Key,
    names: Sequence[str],
    runner: Runner,
    *,
    student: str = "",
    private: Private | None = None,
) -> Result:
    """Mark the named exercises: a self-check, or with `private` the real thing."""
    return grade_answers(Answers(submission, key), names, runner, student=student, private=private)


def grade_answers(
    answers: Answers,
    names: Sequence[str],
    runner: Runner,
    *,
    student: str = "",
    private: Private | None = None,
) -> Result:
    """The same, for a caller that has read the submission already."""
    program = answers.program(names)
    with Session(runner, program, answers.key.limits) as session:
        marking = _Marking(answers, names, session, private)
        marks = marking.marks()
    notes = [note for module in program.modules for note in answers.notes.get(module.path, ())]
    notes += [f"Skipped {place}: {why.rstrip('.')}." for place, why in marking.skipped.items()]
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"{len(notes) - MOST_NOTES} more statements were skipped."]
    attention = [*answers.attention, *answers.conflicts(names)]
    return Result(student, marks, list(map(_printable, notes)), list(map(_printable, attention)))


class _Marking:
    def __init__(
        self, answers: Answers, names: Sequence[str], session: Session, private: Private | None
    ) -> None:
        self.answers, self.names, self.session, self.private = answers, names, session, private
        self.caller = Caller(session)
        self.exercises = answers.key.exercises
        self.position = {name: index for index, name in enumerate(self.exercises)}
        self.needs = {name: self._prerequisites(name) for name in names}
        for name in {other for needed in self.needs.values() for other in needed} - set(names):
            self.needs[name] = self._prerequisites(name)
        self.unseen = {name: self._private_cases(name) for name in self.needs}
        self.verdicts: dict[str, Verdict] = {}
        self.errors: dict[str, str] = {}  # our own failures, by exercise
        self.skipped: dict[str, str] = {}

    def marks(self) -> list[Mark]:
        self._first_run()
        wrong = {name for name in self.needs if not self._passed(name)}
        carried = {name: [other for other in self.needs[name] if other in wrong] for name in wrong}
        if self.private:
            self._second_run(self.private, carried)
        return [self._mark(name, carried.get(name, [])) for name in self.names]

    def _prerequisites(self, name: str) -> list[str]:
        """The exercises that this answer calls. Only earlier ones: a later one may contain it."""
        if self.exercises[name].kind not in ("code", "value"):
            return []
        called = sorted(self.answers.reach(name), key=self.position.__getitem__)
        earlier = [other for other in called if self.position[other] < self.position[name]]
        return [other for other in earlier if self.exercises[other].kind == "code"]

    def _first_run(self) -> None:
        """All public cases run before any private one, so what they return is safe to show."""
        public: dict[str, list[Outcome]] = {}
        lost: set[str] = set()
        for name in sorted(self.needs.keys() & self.answers.homes, key=self.position.__getitem__):
            # Calling a prerequisite that hangs would only hang again.
            if lost.isdisjoint(self.needs[name]):
                public[name] = self._run(name, self.exercises[name].cases)
                if public[name] and public[name][-1].fault:
                    lost.add(name)
        self.skipped = dict(self.session.skipped)  # later processes may see private values
        for name in self._blocked(public):
            del public[name]
        unseen = {name: self.unseen[name] for name in public if name not in lost}
        hidden = {name: self._run(name, cases) for name, cases in unseen.items() if cases}
        self.session.restart()  # nobody meters the process while we judge
        for name, outcomes in public.items():
            self._judge(name, outcomes, hidden.get(name, []), quote=True)

    def _blocked(self, public: dict[str, list[Outcome]]) -> list[str]:
        """The answers that earn nothing while a prerequisite fails: only a second run can tell."""
        wrong = {
            name: wrong_trials(trials_of(exercise, exercise.cases, outcomes))
            for name, outcomes in public.items()
            if (exercise := self.exercises[name]).kind == "code"
        }
        return [
            name
            for name, trials in wrong.items()
            if any(wrong.get(other, True) for other in self.needs[name])
            and earns_nothing(self.exercises[name], trials)
        ]

    def _second_run(self, private: Private, carried: dict[str, list[str]]) -> None:
        """Give failed answers the reference prerequisites, in course order and in a new process.

        That order means that no answer ever shares a process with its own reference.
        """
        references = {
            name: {other: private.reference(other) for other in carried[name]}
            for name in sorted(self.names, key=self.position.__getitem__)
            if carried.get(name) and name in self.answers.homes
        }
        again = {}
        for name, supplied in references.items():
            self.session.substitute(supplied)
            again[name] = self._run(name, self.exercises[name].cases + self.unseen[name])
        self.session.restart()
        for name, outcomes in again.items():
            first, shown = self.verdicts.get(name), len(self.exercises[name].cases) or 1
            self._judge(name, outcomes[:shown], outcomes[shown:], quote=False)
            if second := self.verdicts.get(name):
                better = first if first and first.credit > second.credit else second
                # Not those that failed only through a mistake further back.
                faulty = [
                    other
                    for other in carried[name]
                    if not (self._passed(other) or (carried[other] and other not in self.names))
                ]
                note = f"Marked with a correct {_listed(faulty)}: a mistake costs once."
                if better is second and second.credit < 1 and self.exercises[name].cases:
                    note += " Once that is right, `workbook check` shows what this one returns."
                self.verdicts[name] = replace(better, notes=[*better.notes, note])

    def _private_exercise(self, name: str) -> Exercise | None:
        return self.private.key.exercises.get(name) if self.private else None

    def _private_cases(self, name: str) -> list[Case]:
        """Leave out the fixed cases, which the public key has too."""
        private = self._private_exercise(name)
        public = [case.args for case in self.exercises[name].cases]
        return [case for case in private.cases if case.args not in public] if private else []

    def _run(self, name: str, cases: list[Case]) -> list[Outcome]:
        try:
            return self.caller.call(self.exercises[name], cases, self.needs[name])
        except OSError as error:
            self.errors[name] = f"{type(error).__name__}: {error}"
            return []

    def _judge(self, name: str, public: list[Outcome], hidden: list[Outcome], quote: bool) -> None:
        if name in self.errors:
            return
        exercise, find_line = self.exercises[name], self.answers.line if quote else None
        try:
            if exercise.kind == "code":
                shown = trials_of(exercise, exercise.cases, public)
                unseen = trials_of(exercise, self.unseen[name], hidden)
                verdict = judge_code(exercise, shown, unseen, find_line)
            else:
                verdict = judge_written(
                    exercise, self._private_exercise(name), public[0], find_line
                )
            if verdict.credit == 1 and (quirky := self.caller.excused.get(name)):
                note = (
                    f"This is right, but will not work for you until {_listed(quirky)} is tidier: "
                    "it returns a list or a column for a vector, or changes an argument."
                )
                verdict = replace(verdict, notes=[*verdict.notes, note])
            self.verdicts[name] = verdict
        except Exception as error:  # our fault, which must not pass for the student's
            self.errors[name] = f"{type(error).__name__}: {error}"

    def _passed(self, name: str) -> bool:
        return name in self.verdicts and self.verdicts[name].credit == 1

    def _mark(self, name: str, carried: list[str]) -> Mark:
        exercise = self.exercises[name]
        status, verdict = self._status(exercise, carried)
        points = 0 if exercise.sealed else exercise.points
        message = verdict.message + (self._advice(exercise, verdict) if status == "failed" else "")
        return Mark(
            name,
            status,
            tidy(points * verdict.credit),
            tidy(points),
            verdict.mistake,
            _printable(message),
            verdict.notes,
            [Line(_printable(line.text), line.state) for line in verdict.working],
            verdict.curve,
            verdict.fingerprint,
        )

    def _status(self, exercise: Exercise, carried: list[str]) -> tuple[Status, Verdict]:
        name = exercise.name
        if name in self.errors:
            message = f"The grader failed here, through no fault of yours ({self.errors[name]})."
            return "grader_error", Verdict(0, message)
        if name not in self.answers.homes:
            if name in self.answers.syntax_errors:
                return "failed", Verdict(0, self.answers.syntax_errors[name], "syntax_error")
            found = name in self.answers.stubs
            message = "Not started." if found else f"No `def {name}` was found."
            typo = self.answers.misspelling(name)
            notes = [f"If `{typo}` is meant for this, name it `{name}`."] if typo else []
            return "not_started", Verdict(0, message, notes=[*map(_printable, notes)])
        if self._passed(name):
            return "passed", self.verdicts[name]
        if carried and not self.private:
            return "blocked", Verdict(0, f"It calls `{carried[0]}`, so get that right first.")
        return "failed", self.verdicts[name]

    def _advice(self, exercise: Exercise, verdict: Verdict) -> str:
        """Add what the judge could not see: how the answer was typed, and the other answers."""
        wrong = {line.text for line in verdict.working if line.state == "wrong"}
        if wrong and wrong & self.answers.run_together(exercise.name):
            return "\nPython joined two of your strings into that line. Is a comma missing?"
        if verdict.working and not wrong:  # every line is true
            return ""
        # Where a student both derived and coded something, point from the right to the wrong.
        if exercise.twin and self._passed(exercise.twin):
            return f"\nYour `{exercise.twin}` is right: compare this code with its result."
        for other in self.exercises.values():
            if other.twin == exercise.name and self._passed(other.name):
                return (
                    f"\nYour code for `{other.name}` is right: compare this with what it computes."
                )
        return ""


def _listed(names: list[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)


def _printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
