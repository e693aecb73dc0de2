"""The commands for whoever writes a course."""

from argparse import Namespace

from autograder.cli.options import Commands, add_command, positive
from autograder.model import Course


def register(commands: Commands) -> None:
    add_command(commands, "build", build)
    parser = add_command(commands, "verify", verify)
    parser.add_argument("names", nargs="*", metavar="NAME", help="exercises, chapters or sets")
    parser.add_argument("--seeds", type=positive, default=10, metavar="N", help="default: 10")


def build(args: Namespace) -> int:
    """derive the stubs, notebooks and public key from the solutions"""
    from autograder.authoring.build import build

    written = build(Course.find(args.course))
    print(f"Wrote {', '.join(written)}." if written else "Everything is up to date.")
    return 0


def verify(args: Namespace) -> int:
    """prove that right answers pass and each known mistake is named"""
    from autograder.authoring.verify import verify

    count = 0
    for problem in verify(Course.find(args.course), args.names, args.seeds):
        print(problem, flush=True)
        count += 1
    print(f"Problems: {count}." if count else f"Verified on {args.seeds} seeds.")
    return 1 if count else 0
