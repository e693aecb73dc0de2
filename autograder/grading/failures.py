"""Explain a call that never returned: it raised, or its process was lost."""

import builtins
import re
from collections.abc import Callable

from autograder.model import Mistake, Outcome
from autograder.model.program import FAULTS

LineFinder = Callable[[str, int], str | None]

ADVICE = {
    "time_limit": "Look for a loop that never ends, or a wait.",
    "out_of_memory": "Look for an array or list that is far larger than it need be.",
    "disk_limit": "An answer needs no files.",
    "crashed": "Look for very deep recursion or low-level calls.",
    "exited": "Hand back the result with `return`.",
    "garbled": "Hand back the result with `return`.",
}

# The start of an error's text, and what it means for a beginner.
KNOWN_ERRORS = [
    (
        "NotImplementedError",
        "unfinished",
        "It still reaches `raise NotImplementedError`: delete that line.",
    ),
    ("NotWrittenError", "missing_function", "It needs a function that has no working definition."),
    (
        "NameError: name '(e|exp|ln|log|sqrt|pi)'|AttributeError: module '(numpy|math)' .* 'ln'",
        "undefined_name",
        "In code, write `np.exp(x)` for e^x, `np.log` for ln, `np.sqrt` and `np.pi`.",
    ),
    (
        "NameError: name '(math|numpy|sympy)'",
        "undefined_name",
        "It uses a module that needs an `import` line at the top of the file.",
    ),
    (
        "TypeError: exceptions must derive",
        "raised_not_returned",
        "It says `raise` where it should say `return`.",
    ),
    (
        "NameError|UnboundLocalError",
        "undefined_name",
        "It uses a name that has no value. The task's symbols are not all names in Python.",
    ),
    (
        "ImportError|ModuleNotFoundError",
        "unavailable_module",
        "It imports something that is not available.",
    ),
    (
        "MemoryError|OSError: .*Cannot allocate memory|RuntimeError: can't start new thread",
        "out_of_memory",
        f"It {FAULTS['out_of_memory']}. {ADVICE['out_of_memory']}",
    ),
    ("RecursionError", "endless_recursion", "It calls itself without end."),
    ("SystemExit", "exited", f"It calls `exit()`. {ADVICE['exited']}"),
    (
        "OutputFlood",
        "output_flood",
        "It prints far too much. Look for a `print` in an endless loop.",
    ),
    (
        "NeedsKeyboard|EOFError|BdbQuit",
        "needs_keyboard",
        "Remove `input()` and `breakpoint()`: nobody is there to type.",
    ),
    ("OverflowError", "overflow", "A number grew too large for a float."),
    (
        "PermissionError",
        "forbidden",
        "It reaches for a file, process or network, which answers may not use.",
    ),
    (
        "FileNotFoundError",
        "missing_file",
        "It opens a file that is not there. Hand in a data file with your work, and name it "
        "in quotes, as in `open('data.csv')`.",
    ),
    (
        "OSError: .*(File too large|Too many open files)",
        "disk_limit",
        f"It {FAULTS['disk_limit']}. {ADVICE['disk_limit']}",
    ),
    (
        "TypeError: only .*arrays can be converted|ValueError: The truth value of an array",
        "number_only",
        "It treats an array as one number. `math` functions and `if` take a single number; "
        "`np.exp`, `np.log` and `np.where` take arrays.",
    ),
    (
        "ValueError: (operands could not|matmul|shapes |non-broadcastable|solve)",
        "shape_mismatch",
        "It combines arrays whose shapes do not fit. `*` works entry by entry; `@` is the "
        "matrix product, and needs the inner sizes to agree.",
    ),
    (
        "TypeError: .*(bitwise_xor|for \\^)",
        "caret_for_power",
        "In Python a power is `**`; `^` means something else.",
    ),
    (
        "UFuncTypeError: Cannot cast|_?UFuncOutputCastingError",
        "integer_array",
        "It adds fractions into an array of integers. Start from `np.zeros`, which holds floats.",
    ),
]


def explain(outcome: Outcome) -> Mistake | None:
    """Name the kind of failure, in words that the student's code had no say in."""
    if outcome.fault:
        return Mistake(
            outcome.fault, f"Your function {FAULTS[outcome.fault]}. {ADVICE[outcome.fault]}"
        )
    if not outcome.trace and re.match(r"TypeError: .*\(\) (takes|missing)", outcome.error):
        return Mistake(
            "wrong_signature", "Keep the parameters of the `def` line as they were given."
        )
    for pattern, name, meaning in KNOWN_ERRORS:
        if re.match(pattern, outcome.error):
            return Mistake(name, f"Your function stopped. {meaning}")
    return None


def raised(outcome: Outcome) -> str:
    name = outcome.error.partition(":")[0]
    standard = isinstance(getattr(builtins, name, None), type) and name.endswith("Error")
    return f"Your function raised {name if standard else 'an error'}."


def traceback(outcome: Outcome, find_line: LineFinder) -> list[str]:
    """Return verbatim lines: the student's own, then the error."""
    lines = []
    for file, number in outcome.trace[-2:]:
        if (line := find_line(file, number)) is not None:
            lines += [f"    {file}, line {number}:", f"      {line.strip()[:200]}"]
    error = " ".join(outcome.error.split()).removesuffix(":")
    return [*lines, *(f"    {line}" for line in _wrap(error))]


def _wrap(text: str) -> list[str]:
    from textwrap import wrap

    return wrap(text, 74, max_lines=3, placeholder=" ...")
