"""The student's commands."""

import json
from argparse import Namespace
from pathlib import Path

from autograder.cli.options import Commands, add_command
from autograder.model import Course, Key


def register(commands: Commands) -> None:
    parser = add_command(commands, "init", init)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--solved", action="store_true", help="fill in the answers")
    parser = add_command(commands, "check", check)
    parser.add_argument("names", nargs="*", metavar="NAME", help="exercises, chapters or sets")
    parser.add_argument("--work", type=Path, metavar="PATH", help="a folder, .py, .ipynb or .zip")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def init(args: Namespace) -> int:
    """make a workspace of stubs and notebooks"""
    from autograder.student.workspace import create

    written = create(args.folder, Course.find(args.course), solved=args.solved)
    print(f"Wrote {len(written)} files. Next: cd {args.folder}, then `workbook check`.")
    return 0


def check(args: Namespace) -> int:
    """check your answers"""
    from autograder.sandbox.spawn import SpawnRunner

    with SpawnRunner() as runner:  # first, so that it loads NumPy while we load the rest
        from autograder.grading import grade
        from autograder.render import text
        from autograder.student.workspace import find_key, find_work
        from autograder.submission import read_path

        work = find_work(args.work)
        key = Key.load(find_key(work, args.course))
        result = grade(read_path(work), key, key.select(args.names), runner, student=work.stem)
    print(json.dumps(result.to_json(), indent=1) if args.json else text.report(result))
    return 0 if all(mark.status == "passed" for mark in result.exercises) else 1
