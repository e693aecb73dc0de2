"""Judge a code exercise from the outcomes of its cases."""

import re
import zlib
from collections.abc import Sequence

from autograder.grading.failures import LineFinder, explain, raised, traceback
from autograder.model import Case, Curve, Exercise, Mistake, Outcome, Verdict
from autograder.model.plain import show_argument, show_result
from autograder.numeric.compare import as_numbers, as_parts, is_right, repeats
from autograder.numeric.diagnose import Trial, diagnose

WIDTH = 76


def trials_of(
    exercise: Exercise, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> list[Trial]:
    """Pair cases with outcomes, which stop early if the process was lost."""
    checks = {check.name: check for check in exercise.checks}
    return [Trial(c, checks[c.check], outcome) for c, outcome in zip(cases, outcomes, strict=False)]


def judge_code(
    exercise: Exercise, public: list[Trial], private: list[Trial], find_line: LineFinder | None
) -> Verdict:
    """Only public cases are ever quoted. Without `find_line`, not even what they returned is."""
    wrong_public, wrong_private = wrong_trials(public), wrong_trials(private)
    wrong, trials = wrong_public + wrong_private, public + private
    notes = _notes(public) if find_line else []
    if not wrong:
        return Verdict(1, notes=notes)
    first = wrong[0]
    mistake = _declared(exercise, trials) or _general(exercise, trials, wrong)
    cut_short = any(trial.outcome.fault for trial in wrong)
    credit = max(_earned(exercise, wrong) / exercise.points, mistake.credit if mistake else 0)

    lines = [mistake.message if mistake else _plainly(first)]
    if not wrong_public:
        lines.append(
            "It passes the self-check's examples, but not the other inputs that test whether it "
            f"{first.check.description}."
        )
    else:
        if not mistake or len(wrong_public) < len(public) or cut_short:
            lines[0] += f" This call tests whether it {first.check.description}:"
        lines += _example(exercise, first, find_line)
    shown = wrong_public and find_line
    return Verdict(
        credit,
        "\n".join(lines),
        mistake.name if mistake else None,
        curve=_curve(exercise, wrong_public) if shown else None,
        fingerprint=_fingerprint(public) if shown and not mistake else None,
    )


def wrong_trials(trials: list[Trial]) -> list[Trial]:
    return [t for t in trials if not is_right(t.outcome, t.case.expected, t.check)]


def earns_nothing(exercise: Exercise, wrong: list[Trial]) -> bool:
    """Do these failures rule out all credit, whatever the other cases return?"""
    return bool(wrong) and not (
        _earned(exercise, wrong) or any(m.credit and _fits(m, wrong) for m in exercise.mistakes)
    )


def _earned(exercise: Exercise, wrong: list[Trial]) -> float:
    """Return the points of the checks that have no failure."""
    if any(trial.outcome.fault for trial in wrong):  # the later cases were never run
        return 0
    failed = {trial.check.name for trial in wrong}
    return sum(check.points for check in exercise.checks if check.name not in failed)


def _fits(mistake: Mistake, trials: list[Trial]) -> bool:
    return all(
        repeats(outcome, case.mistakes.get(mistake.name, case.expected), check)
        for case, check, outcome in trials
    )


def _declared(exercise: Exercise, trials: list[Trial]) -> Mistake | None:
    if any(trial.outcome.fault for trial in trials):
        return None
    for mistake in exercise.mistakes:
        # It must explain a failure, and not merely agree wherever the answer is right.
        if _fits(mistake, trials) and any(
            mistake.name in case.mistakes and not repeats(outcome, case.expected, check)
            for case, check, outcome in trials
        ):
            return mistake
    return None


def _general(exercise: Exercise, trials: list[Trial], wrong: list[Trial]) -> Mistake | None:
    if wrong[0].outcome.fault or wrong[0].outcome.error:
        return explain(wrong[0].outcome)
    if any(trial.outcome.fault or trial.outcome.error for trial in wrong):
        return None
    return diagnose(exercise, trials)


def _plainly(trial: Trial) -> str:
    return raised(trial.outcome) if trial.outcome.error else "Your result is not right."


def _example(exercise: Exercise, trial: Trial, find_line: LineFinder | None) -> list[str]:
    case, _, outcome = trial
    lines = _fold(f"    {exercise.name}({', '.join(map(show_argument, case.args))})", 8)
    if find_line and outcome.error:
        return lines + traceback(outcome, find_line)
    # Enough digits to show the difference.
    digits = next(
        (d for d in (6, 10) if show_result(case.expected, d) != show_result(outcome.value, d)), 6
    )
    lines += _fold(f"    expected {show_result(case.expected, digits)}", 13)
    if find_line and not outcome.fault:
        warned = f", with a warning: {outcome.warning}" if outcome.warning else ""
        lines += _fold(f"    got      {show_result(outcome.value, digits)[:1000]}{warned}", 13)
    return lines


def _fold(line: str, indent: int) -> list[str]:
    """Break a long line after commas, between rows if possible, so that it still runs."""
    lines = []
    while len(line) > WIDTH:
        gaps = [
            gap
            for gap in re.finditer(r"(\)?\]?\)?), ", line[: WIDTH + 1])
            if gap.end() > indent + 2
        ]
        if not gaps:
            break
        late = [gap for gap in gaps if gap.end() > WIDTH // 3] or gaps
        cut = max(late, key=lambda gap: (")" in gap[1], "]" in gap[1], gap.end())).end()
        lines.append(line[: cut - 1])
        line = " " * indent + line[cut:]
    return [*lines, line]


def _notes(trials: list[Trial]) -> list[str]:
    notes = []
    if any(trial.outcome.mutated for trial in trials):
        notes.append(
            "Your function changes an argument in place, which will surprise its caller. "
            "`a = a - b` makes a new array, where `a -= b` changes the old one."
        )
    for case, _, outcome in trials:
        if outcome.value != case.expected and type(case.expected) is not float:
            got, due = (
                as_parts(outcome.value, case.expected),
                as_parts(case.expected, case.expected),
            )
            for a, b in zip(got or (), due or (), strict=False):
                if len(b.shape) == 1 and b.axes and a.shape != b.shape:
                    note = f"You returned shape {a.shape} for {b.shape}. That is accepted, but "
                    return [
                        *notes,
                        f"{note}it broadcasts in surprising ways: `np.ravel` flattens it.",
                    ]
    return notes


def _curve(exercise: Exercise, wrong: list[Trial]) -> Curve | None:
    for case, _, outcome in wrong if exercise.spec["curve"] else ():
        got, expected = as_numbers(outcome.value), as_numbers(case.expected)
        if got and expected and len(got.axes) == 1 and len(expected.values) > 2:
            finite = [value if abs(value) < 1e300 else None for value in got.values]
            return Curve(exercise.spec["curve"], expected.values, finite)
    return None


def _fingerprint(public: list[Trial]) -> str | None:
    if any(trial.outcome.error or trial.outcome.fault for trial in public):
        return None
    numbers = [as_parts(outcome.value, case.expected) or () for case, _, outcome in public]
    text = " ".join(f"{v:.4e}" for parts in numbers for part in parts for v in part.values)
    return f"{zlib.crc32(text.encode()):08x}"
