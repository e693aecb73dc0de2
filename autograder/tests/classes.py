"""Small classes for the tests of `workbook grade`."""

import csv
import json
import zipfile

from autograder.tests.support import workbook

RIGHT = "import numpy as np\ndef sigmoid(s):\n    return 1 / (1 + np.exp(-s))\n"
WRONG = RIGHT.replace("-s", "s")


def grade(folder, *args, subs="subs", only="sigmoid", exits=0, **options):
    """Grade into `out`, and return all that was printed."""
    args = [*args, "--only", only] if only else args
    done = workbook("grade", subs, "--out", "out", *args, cwd=folder, exits=exits, **options)
    return done.stdout + done.stderr


def rows(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def scores(folder):
    return {row[0]: row[1] for row in rows(folder / "out/grades.csv")[1:]}


def result(folder, student):
    return json.loads((folder / f"out/results/{student}.json").read_bytes())


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def notebook(source):
    cell = {"cell_type": "code", "metadata": {}, "source": source, "id": "a"}
    cell |= {"outputs": [], "execution_count": None}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
