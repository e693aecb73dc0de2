"""Helpers for testing through the real command."""

import json
import subprocess
import sys


def workbook(*args, cwd=None, exits=None, **options):
    """Run the command. It must never end in a traceback."""
    command = [sys.executable, "-m", "autograder", *map(str, args)]
    done = subprocess.run(
        command, cwd=cwd, capture_output=True, encoding="utf-8", check=False, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert exits in (None, done.returncode), done.stdout + done.stderr
    return done


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def marks(record):
    """Index a result, given as JSON text, by exercise."""
    return {mark["name"]: mark for mark in json.loads(record)["exercises"]}
