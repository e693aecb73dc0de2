"""Honest work on the set `core`, in the shapes that students really send. All are synthetic."""

import io
import json
import re
import stat
import zipfile
from dataclasses import replace

from autograder.authoring.stubs import chapter_files
from autograder.tests.support import write

CH1, CH3, CH4, CH7 = "ch1_sigmoid.py", "ch3_gradient.py", "ch4_descent.py", "ch7_newton.py"
CHAPTER_ONE = ["sigmoid", "predict_proba", "sigmoid_symmetry", "sigmoid_derivative"]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def notebook(cells, **extra):
    return json.dumps({"cells": [{"cell_type": "code", "source": c, **extra} for c in cells]})


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def link_in_zip():
    link = zipfile.ZipInfo("answers.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({link: "elsewhere.py"})


def submissions(key, solved):
    """Return each student's files, and the exercises that must pass."""
    names = key.select(["core"])
    core = replace(key, exercises={name: key.exercises[name] for name in names})
    files, stubs = chapter_files(core, solved), chapter_files(core)
    merged = "\n".join(files.values())
    libraries = sorted({line for name in names for line in solved[name].imports})
    cells = [solved[name].code for name in names]
    stub_cells = [key.exercises[name].stub for name in names]
    helper = "import numpy as np\ndef squash(s):\n    return 1 / (1 + np.exp(-s))\n"
    wrong_sigmoid = "def sigmoid(s):\n    return s\n"

    def changed(file, extra):
        return files | {file: f"{files[file]}\n{extra}\n"}

    def everywhere(change):
        return {name: change(text) for name, text in files.items()}

    whole = {
        "plain": files,
        "renamed": {f"hw{n} (1).PY": text for n, text in enumerate(files.values())},
        "resubmitted": {name.replace(".py", "-1.py"): text for name, text in files.items()},
        "mailed": {f"{name}.txt": text for name, text in files.items()},
        "merged": {"all.py": merged},
        "merged-backwards": {"all.py": "\n".join(reversed(files.values()))},
        "nested": under("homework/final/v2", files),
        "zipped": {"hw.zip": zipped(under("hw", files))},
        "zip-in-zip": {"outer.zip": zipped({"inner.zip": zipped(files)})},
        "windows-zip": {"hw.zip": zipped({f"hw\\{name}": text for name, text in files.items()})},
        "mac-zip": {"hw.zip": zipped(files | {"__MACOSX/._ch1_sigmoid.py": b"\0\5\26\7"})},
        "checkpoints": files | {".ipynb_checkpoints/ch1_sigmoid-checkpoint.py": wrong_sigmoid},
        "environment": files
        | under("env", {"pyvenv.cfg": "", "ch1_sigmoid.py": wrong_sigmoid, "numpy.py": "1/0"}),
        "handout-inside": stubs | under("mine", files) | {"autograder/a.py": wrong_sigmoid},
        "bom-crlf": everywhere(lambda text: "\ufeff" + text.replace("\n", "\r\n")),
        "stray-nul": everywhere(lambda text: f"# \0\n{text}"),
        "tabs": everywhere(lambda text: text.replace("    ", "\t")),
        "mixed-tabs": everywhere(lambda text: text.replace("    return", "\treturn")),
        "big5-comments": everywhere(lambda text: f"# 作業\n{text}".encode("cp950", "replace")),
        "non-ascii": under("作業", changed(CH1, "def sigmoid(σ):\n    return 1 / (1 + np.e**-σ)")),
        "helper-module": changed(CH1, "from tools import squash as sigmoid") | {"tools.py": helper},
        "helper-renamed": changed(CH1, "import tools\ndef sigmoid(s): return tools.squash(s)")
        | {"tools-1.py": helper},
        "helper-package": changed(CH1, "import my.tools\nsigmoid = lambda s: my.tools.squash(s)")
        | {"my/__init__.py": "", "my/tools.py": helper},
        "relative-imports": everywhere(lambda text: text.replace("from ch", "from .ch")),
        "package-imports": everywhere(lambda text: text.replace("from ch", "from exercises.ch")),
        "star-imports": everywhere(lambda text: re.sub(r"(from ch\w+ import) .*", r"\1 *", text)),
        "no-imports": everywhere(lambda t: re.sub(r"(?m)^(from ch|import numpy).*", "", t)),
        "vectorised": changed(CH1, "sigmoid = np.vectorize(sigmoid)"),
        "shadowed": changed(CH1, "sigmoid = sigmoid(0.0)\nprint(sigmoid)"),
        "data-file": changed(
            CH1, "ONE = np.loadtxt('one.csv')\nsigmoid = lambda s: ONE/(1+np.exp(-s))"
        )
        | {"one.csv": "1\n"},
        "dataclass": changed(
            CH1,
            "from dataclasses import dataclass\n@dataclass\nclass Top:\n    at: float = 1\n"
            "def sigmoid(s): return Top().at / (1 + np.exp(-s))",
        ),
        "scratch-work": changed(
            CH4,
            "import pandas as pd\nimport matplotlib.pyplot as plt\ndata = pd.read_csv('no.csv')\n"
            "X = np.ones((3, 2))\nprint(gradient_descent(np.ones(2), X, X[:, 0], 0.1, 0, 50))\n"
            "plt.plot([1])\nnp.seterr(all='raise')\nname = input('name? ')\nexit()\n"
            "if __name__ == '__main__':\n    raise SystemExit",
        ),
        "training-run": files | {CH1: f"while True:\n    pass\n{files[CH1]}"},
        "stray-syntax-error": files | {CH3: f"print 'hello'\n{files[CH3]}\nx = (1,\n"},
        "commented-out": changed(CH1, f'"""\n{wrong_sigmoid}"""\n!pip install numpy'),
        "notebook": {"hw.ipynb": notebook([*libraries, *cells])},
        "notebook-reordered": {"hw.ipynb": notebook([*cells[::-1], *libraries])},
        "notebook-duplicated": {"hw.ipynb": notebook([*libraries, *cells, *cells, *stub_cells])},
        "notebook-redefined": {"hw.ipynb": notebook([wrong_sigmoid, *libraries, *cells])},
        "notebook-magics": {
            "hw.ipynb": notebook(
                ["%matplotlib inline\n!ls", "%%bash\necho (", "np.exp?", *libraries]
                + [f"%%time\n{cell}\n%timeit 1" for cell in cells]
            )
        },
        "notebook-outputs": {
            "hw.ipynb": notebook([*libraries, *cells], outputs=[{"text": "x" * 300_000}])
        },
        "notebook-beside-stubs": stubs | {"hw.ipynb": notebook([*libraries, *cells])},
        "two-answers": files | {"old/attempt.py": wrong_sigmoid},
        "bomb-beside-work": files | {"big.zip": zipped({"big.py": bytes(101 * 2**20)})},
    }
    only_derivations = [name for name in names if key.exercises[name].kind == "derivation"]
    partial = {
        "first-chapter": ({CH1: files[CH1]}, CHAPTER_ONE),
        "last-chapter": ({CH7: files[CH7]}, ["hessian", "newton_step"]),
        "derivations": (
            chapter_files(core, {n: solved[n] for n in only_derivations}),
            only_derivations,
        ),
        "untouched": (stubs, []),
        "empty": ({"hw.py": ""}, []),
        "word-file": ({"answers.docx": b"PK"}, []),
        "utf-16": ({"hw.py": merged.encode("utf-16")}, []),
        "cut-notebook": ({"hw.ipynb": notebook(cells)[:500]}, []),
        "cut-zip": ({"hw.zip": zipped(files)[:500]}, []),
        "escaping-zip": ({"hw.zip": zipped({"../escaped.py": merged})}, []),
        "linked-zip": ({"hw.zip": link_in_zip()}, []),
        "bzip2-zip": ({"hw.zip": zipped(files, zipfile.ZIP_BZIP2)}, []),
    }
    return {student: (work, names) for student, work in whole.items()} | partial


def write_class(folder, key, solved):
    """Write the class, and return each student's due score on each exercise."""
    due = {}
    for student, (files, passing) in submissions(key, solved).items():
        write(folder / student, files)
        due[student] = {
            name: key.exercises[name].points * (name in passing) for name in key.select(["core"])
        }
    return due
