"""`workbook grade`."""

from autograder.cli.options import Commands


def register(commands: Commands) -> None:
    pass
