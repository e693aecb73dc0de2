"""Judge numbers worked by hand, and quizzes. No message gives the right answer away."""

import math
import zlib
from typing import Any

from autograder.grading.typed import letters_in, numbers_in
from autograder.model import Exercise, Plain, Verdict

SEALED = "Your answer has the right form. It is marked when you hand in."


def judge_value(exercise: Exercise, value: Plain) -> Verdict:
    form, got = exercise.spec["form"], numbers_in(value)
    parts = form["parts"]
    if got is None or len(got) != len(parts):
        wanted = "one number" if len(parts) == 1 else f"{len(parts)} numbers"
        fault = "Something in your answer is not a number. " * (got is None)
        return Verdict(0, f"{fault}Return {wanted}: {', '.join(parts)}.", "wrong_form")
    if exercise.sealed:
        places = 0 if form["power_of_ten"] else max(form["decimals"])
        return Verdict(1, SEALED + f" It needs up to {places} decimal places." * bool(places))
    answer = exercise.spec["answer"]
    if not (off := _parts_off(got, answer, form)):
        return Verdict(1)
    for mistake in exercise.mistakes:
        if not _parts_off(got, exercise.spec["wrong"][mistake.name], form):
            return Verdict(mistake.credit, mistake.message, mistake.name)
    message = f"Not right: {', '.join(parts[i] for i in off)}."
    if len(off) < len(parts):
        message += " The rest is right."
    if not _parts_off([-v if i in off else v for i, v in enumerate(got)], answer, form):
        return Verdict(0, f"{message} Your sign is wrong there.", "wrong_sign")
    if len(parts) > 1 and not _parts_off(sorted(got), sorted(answer), form):
        return Verdict(
            0, f"Return the numbers in the order asked: {', '.join(parts)}.", "swapped_parts"
        )
    if not form["power_of_ten"] and all(
        abs(got[i] - answer[i]) < 0.01 * abs(answer[i])
        or any(got[i] == round(answer[i], places) != 0 for places in range(1, 6))
        for i in off
    ):
        return Verdict(
            0, f"{message} You are close: work with, and give, more digits.", "imprecise"
        )
    return Verdict(0, message, fingerprint=f"{zlib.crc32(repr(got).encode()):08x}")


def _parts_off(got: list[float], answer: list[float], form: dict[str, Any]) -> list[int]:
    def near(a: float, b: float, places: int) -> bool:
        if form["power_of_ten"]:
            return 0 < a < math.inf and b > 0 and round(math.log10(a)) == round(math.log10(b))
        # One unit in the last place is forgiven, as rounding along the way can cost that.
        return abs(a - round(b, places)) <= 1.000001 * 10**-places or round(a, places) == round(
            b, places
        )

    if len(got) != len(answer):
        return list(range(len(got)))
    rows = zip(got, answer, form["decimals"], strict=True)
    return [position for position, row in enumerate(rows) if not near(*row)]


def judge_quiz(exercise: Exercise, value: Plain) -> Verdict:
    letters = exercise.spec["form"]["letters"]
    chosen = letters_in(value, exercise.stub)
    if not chosen or not chosen <= set(letters):
        message = f"Return your choice as a string of letters from {letters[0]} to {letters[-1]}."
        return Verdict(0, message, "wrong_form")
    if len(chosen) > 1 and exercise.spec["form"]["single"]:
        return Verdict(0, "Only one option is wanted here: return a single letter.", "wrong_form")
    if exercise.sealed:
        return Verdict(1, SEALED)
    answer = set(exercise.spec["answer"])
    if chosen == answer:
        return Verdict(1)
    if not (wrong := sorted(chosen - answer)):
        return Verdict(0, "What you chose is right, but it is not all that is.", "incomplete")
    # Only the first: refuting every wrong letter at once would give the answer by elimination.
    reason = next(m for m in exercise.mistakes if m.name == f"option_{wrong[0].lower()}")
    return Verdict(0, f"Not {wrong[0]}. {reason.message}", reason.name)
