"""`workbook export`."""

from autograder.cli.options import Commands


def register(commands: Commands) -> None:
    pass
