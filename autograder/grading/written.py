"""Judge an exercise whose function takes no arguments and just returns the student's answer."""

from dataclasses import replace

from autograder.grading.by_hand import judge_quiz, judge_value
from autograder.grading.failures import LineFinder, explain, raised, traceback
from autograder.model import Exercise, Outcome, Plain, Verdict


def judge_written(
    exercise: Exercise, private: Exercise | None, outcome: Outcome, find_line: LineFinder | None
) -> Verdict:
    if outcome.fault or outcome.error:
        mistake = explain(outcome)
        lines = [mistake.message if mistake else raised(outcome)]
        if exercise.kind != "value" and mistake and mistake.name == "undefined_name":
            lines[0] = "Python tried to run your answer. Is it missing its quotation marks?"
        if find_line and outcome.error:
            lines += traceback(outcome, find_line)
        return Verdict(0, "\n".join(lines), mistake.name if mistake else None)
    if outcome.value is None:
        if outcome.printed:
            return Verdict(
                0, "You print your answer, but must `return` it.", "printed_not_returned"
            )
        return Verdict(0, "Your function returns None: it needs a `return` line.", "returned_none")
    if exercise.kind == "value":
        verdict = judge_value(private or exercise, outcome.value)
        return verdict if find_line else replace(verdict, fingerprint=None)
    if exercise.kind == "quiz":
        return judge_quiz(private or exercise, outcome.value)
    return _judge_maths(exercise, private, outcome.value)


def _judge_maths(exercise: Exercise, private: Exercise | None, value: Plain) -> Verdict:
    from autograder import symbolic  # slow to load, and most checks never need it

    texts = [_text(member) for member in (value if type(value) is list else [value])]
    lines = [
        line.strip(" \t\r") for text in texts for line in (text or "").split("\n") if line.strip()
    ]
    if exercise.kind == "derivation":
        if None in texts or not lines:
            return Verdict(
                0, "Return a list of strings, one for each line of working.", "wrong_form"
            )
        return symbolic.judge_derivation(exercise, lines, private)
    if None in texts or len(lines) != 1:
        return Verdict(0, "Return one formula, as a string.", "wrong_form")
    return symbolic.judge_formula(exercise, lines[0], private)


def _text(value: Plain) -> str | None:
    if type(value) in (str, int, float):
        return str(value)
    return value.get("text") if type(value) is dict else None
