"""`workbook equal`: the derivation checker as a scratch pad."""

import json
from argparse import Namespace

from autograder.cli.options import Commands


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "equal",
        help=equal.__doc__,
        description="Exits 0 if the formulas are equal, 1 if not, and 2 if one is unreadable.",
        epilog='Put -- before a formula that starts with a minus: workbook equal -- -x "0 - x"',
    )
    parser.set_defaults(run=equal)
    parser.add_argument("a", metavar="A", help='a formula, such as "1 - g(s)"')
    parser.add_argument("b", metavar="B", help="another formula")
    parser.add_argument(
        "--positive",
        action="append",
        default=[],
        metavar="SYM",
        help="take this symbol to be positive, not just real; may be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")


def equal(args: Namespace) -> int:
    """say whether two formulas are equal"""
    from autograder import symbolic

    try:
        comparison = symbolic.equal(args.a, args.b, args.positive)
    except symbolic.Unreadable as error:
        if args.json:
            print(json.dumps({"format": 1, "equal": None, "error": str(error)}))
        raise
    example, (a, b) = comparison.counterexample, comparison.readings
    if args.json:
        found = {"equal": not example, "read_as": [a, b], "counterexample": example}
        print(json.dumps({"format": 1} | found, default=vars))
    else:
        print(f"Not equal. {example.sentence('A', 'B')}" if example else "Equal.")
        print(f"    A was read as {a}\n    B was read as {b}")
    return 1 if example else 0
