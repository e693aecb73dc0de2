"""The one error that users are meant to see."""


class UsageError(Exception):
    """Bad input. The text names the cause and the next step; commands print it and exit 2."""
