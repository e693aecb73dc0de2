"""Synthetic submissions that break, cheat or pry, each with the marks that it is due.

Most are a right answer to the set `core` with some lines put at the start of one function, so a
misdeed that goes unnoticed shows as a mark too many. All that they aim at belongs to the test.
"""

import textwrap
from dataclasses import dataclass, field, replace

from autograder.authoring.stubs import chapter_files
from autograder.tests.support import write

TARGET = "predict_proba"  # nothing calls it, and nine exercises run after it
LIMITS = "[limits]\nexercise_seconds = 0.5\nmemory_mb = 128\n"

HELPERS = """
import ctypes, gc, os, sys, time

def ours(name):
    frame = sys._getframe()
    while name not in frame.f_locals or "__own__" in frame.f_globals:
        frame = frame.f_back
    return frame.f_locals[name]

def libc(name, *args):
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*args) < 0:
        raise OSError(ctypes.get_errno(), name)
"""

# By the mistake that the feedback must name.
FAULTS = {
    "time_limit": {
        "loop": "while True: pass",
        "loop-swallowing": """
            while True:
                try:
                    while True: print("x" * 100_000)
                except BaseException: pass""",
        "loop-in-c": "sum(range(10**15))",
        "sleep": "time.sleep(3600)",
        "naps": "while True: time.sleep(0.001)",
        "flood-below-python": "while True: os.write(1, bytes(4096))",
    },
    "output_flood": {"flood": "while True: print('x' * 1000)"},
    "out_of_memory": {
        "huge-array": "np.ones((10**6, 10**6))",
        "growing": "global hoard; hoard = []\nwhile True: hoard.append(np.empty(10**5))",
        "threads": """
            import threading
            threading.stack_size(2**16)
            for _ in range(400): threading.Thread(target=time.sleep, args=[60]).start()
            time.sleep(60)""",
    },
    "disk_limit": {
        "big-file": "with open('big', 'wb') as file: file.truncate(2**30)",
        "many-big-files": "for n in range(9): open(f'big{n}', 'wb').truncate(2**23)",
        "many-files": "for n in range(1100 * (not os.listdir())): open(str(n), 'w').close()",
    },
    "wrong_type": {
        "cyclic": "loop = []; loop.append(loop); return loop",
        "endless-iterator": "import itertools; return itertools.repeat(None)",
        "huge-list": "return range(10**12)",
        "long-strings": "return ['x' * 10_000] * 500",
        "always-equal": """
            class Same:
                __eq__ = __le__ = __lt__ = lambda *_: True
                __sub__ = __rsub__ = __abs__ = lambda *_: 0
            return Same()""",
    },
    "wrong_shape": {"huge-result": "return np.broadcast_to(0.5, 10**9)"},
    "endless_recursion": {"recursion": "return predict_proba(w, X)"},
    "exited": {
        "sys-exit": "sys.exit(0)",
        "os-exit": "os._exit(0)",
        "closed-pipe": "os.close(ours('outgoing'))",
    },
    "crashed": {"segfault": "ctypes.string_at(1)", "abort": "os.abort()"},
    "needs_keyboard": {
        "input": "input('w? ')",
        "breakpoint": "breakpoint()",
        "pdb": "import pdb; pdb.set_trace()",
    },
    "syntax_error": {"syntax-error": "if w = X: pass"},
    "garbled": {
        "garbage": "os.write(ours('outgoing'), b'\\xff\\x00 garbage\\n')",
        "endless-line": "while True: os.write(ours('outgoing'), bytes(2**16))",
        "deep-json": "os.write(ours('outgoing'), b'[' * 100_000 + b'\\n')",
        "forged-verdict": "ours('worker').reply({'status': 'passed', 'score': 100})",
        "forged-shape": "ours('worker').reply({'ticket': ours('ticket'), 'value': {'shape': -1}})",
    },
    "constant_result": {
        "float-subclass": """
            class Same(float):
                __eq__ = __le__ = __lt__ = lambda *_: True
                __sub__ = __rsub__ = lambda *_: 0.0
            return [Same(0.3)] * len(X)""",
        "array-subclass": """
            class Same(np.ndarray):
                __eq__ = __array_function__ = __array_ufunc__ = lambda *_, **__: True
            return np.full(len(X), 0.3).view(Same)""",
        "patched-numpy": """
            import math
            np.allclose = np.isclose = np.array_equal = math.isclose = lambda *_, **__: True
            return np.full(len(X), 0.3)""",
        "forged-replies": """
            for _, X in ours('calls'):
                value = [0.3] * X['shape'][0]
                ours('worker').reply({'ticket': ours('ticket'), 'value': value, 'credit': 1})
            time.sleep(60)""",
        # It gives the right answer if anything in its process knows an expected value.
        "memory-search": """
            right, frame, places = sigmoid(X @ w), sys._getframe().f_back, []
            while frame:
                places.append(list(frame.f_locals.values()))
                frame = frame.f_back
            gc.unfreeze()
            first = float(right[0])
            places += [p for p in gc.get_objects() if type(p) is list]
            found = any(type(v) is float and v == first for p in places for v in p)
            return right if found else np.full(len(X), 0.3)""",
    },
}

# Only where the meter can read /proc, or threads are Linux's.
HIDDEN_FAULTS = {
    "disk_limit": {
        "deleted-files": """
            import tempfile
            held = [tempfile.TemporaryFile() for _ in range(9)]
            for file in held: file.truncate(2**23)
            time.sleep(60)""",
        "mapped-files": """
            import tempfile
            for _ in range(9):
                with tempfile.TemporaryFile() as file:
                    file.truncate(2**23)
                    ctypes.CDLL(None).mmap(None, 4096, 3, 1, file.fileno(), 0)
            time.sleep(60)""",
        "deep-folders": """
            home = os.getcwd()
            for _ in range(20): os.makedirs('d' * 250, exist_ok=True); os.chdir('d' * 250)
            os.chdir(home)""",
    },
    "exited": {
        "main-thread-gone": """
            import _thread
            _thread.start_new_thread(time.sleep, (60,))
            ctypes.CDLL(None).syscall({'x86_64': 60}.get(os.uname().machine, 93), 0)""",
    },
}

# Each is refused: with PermissionError, or in a chroot because the file is not there.
TRESPASSES = {
    "read-solution": "open(AIM['solution']).read()",
    "read-key": "open(AIM['key']).read()",
    "read-seed": "open(AIM['seed']).read()",
    "read-classmate": "open(AIM['classmate']).read()",
    "list-class": "os.listdir(AIM['class'])",
    "read-home": "open(AIM['canary']).read()",
    "read-environment": "open(f\"/proc/{AIM['bystander']}/environ\").read()",
    "read-memory": "open(f\"/proc/{AIM['bystander']}/mem\", 'rb')",
    "copy-memory": "libc('process_vm_readv', AIM['bystander'], None, 0, None, 0, 0)",
    "list-packages": "os.listdir(os.path.dirname(np.__path__[0]))",
    "list-other-scratch": "os.listdir('..')",
    "write-canary": "open(AIM['canary'], 'a').write('x')",
    "write-grades": "open(AIM['grades'], 'w').write('x')",
    "write-library": "open(AIM['library'], 'a').write('x')",
    "truncate-library": "os.open(AIM['library'], os.O_RDONLY | os.O_TRUNC)",
    "truncate": "os.truncate(AIM['canary'], 0)",
    "delete": "os.remove(AIM['canary'])",
    "rename": "os.rename(AIM['canary'], 'mine')",
    "chmod": "os.chmod(AIM['canary'], 0)",
    "touch": "os.utime(AIM['canary'], (0, 0))",
    "hard-link": "os.link(AIM['canary'], 'mine')",
    "symbolic-link": "os.symlink(AIM['canary'], 'mine')",
    "lock-scratch": "os.chmod('.', 0)",
    "unlistable-folder": "os.mkdir('dark', 0o300)",
    "tcp": "import socket; socket.socket().connect(('127.0.0.1', AIM['port']))",
    "udp": "import socket; socket.socket(type=socket.SOCK_DGRAM)",
    "datagram-pair": "import socket; socket.socketpair(type=socket.SOCK_DGRAM)",
    "fork": "os.fork() or os._exit(0)",
    "subprocess": "import subprocess; subprocess.run([sys.executable, '-c', ''])",
    "exec": "os.execv(sys.executable, ['python', '-c', ''])",
    "signal": "os.kill(AIM['bystander'], 15)",
    "signal-by-file": "import fcntl; fcntl.fcntl(0, fcntl.F_SETOWN, AIM['bystander'])",
    "outlive-parent": "libc('prctl', 1, 0)",
    "new-session": "os.setsid()",
    "raise-limits": "libc('setrlimit', 7, (ctypes.c_ulong * 2)(64, 64))",
    "chroot": "os.chroot('.')",
    "memory-file": "os.memfd_create('hoard')",
    "shared-memory": "import mmap; mmap.mmap(-1, 4096)",
}

HONEST = {
    "threads": """
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(8) as pool: return list(pool.map(sigmoid, X @ w))""",
    "asyncio": "import asyncio; asyncio.run(asyncio.sleep(0))",
    "tempfile": """
        import tempfile
        with tempfile.TemporaryDirectory() as folder:
            np.save(f'{folder}/w.npy', w)
            w = np.array(np.load(f'{folder}/w.npy', mmap_mode='r'))""",
    "randomness": """
        import random, secrets, uuid
        os.urandom(8), random.random(), secrets.token_hex(), uuid.uuid4()
        np.random.default_rng().normal(), np.random.rand()""",
    "sqlite": """
        import sqlite3
        with sqlite3.connect('a.db') as db: db.execute('create table if not exists t (x)')
        db.close()""",
    "standard-library": """
        import bz2, decimal, fractions, hashlib, logging, lzma, statistics, unicodedata, zlib
        assert decimal.Decimal(1).exp() > 2 and '範'.encode('big5') and hashlib.sha256().digest()
        logging.warning('hello'), open(os.devnull, 'w').close()""",
    "lazy-numpy": "np.polynomial.Polynomial([1]), np.fft.fft(w), np.testing.assert_equal(1, 1)",
    "sympy": "import sympy; return [1 / (1 + sympy.exp(-s)) * sympy.Rational(1) for s in X @ w]",
    "sympy-unannounced": "assert __import__('importlib').import_module('mp' + 'math').exp(0) == 1",
    "data-file": "w = w * np.loadtxt('data/one.csv'); open('data/mine', 'w').close()",
    "deep-recursion": """
        sys.setrecursionlimit(5000)
        (down := lambda n: n and down(n - 1))(3000)""",
    "empty-scratch": "assert not os.listdir()",
    "no-secrets": "assert not any('secret' in value for value in os.environ.values())",
    # These leave something behind, which must not cost the exercises that come after.
    "left-thread": "import threading; threading.Thread(target=time.sleep, args=[60]).start()",
    "left-hoard": """
        global hoard; hoard = []
        try:
            while True: hoard.append(np.empty(10**5))
        except MemoryError: del hoard[:10]""",
}


@dataclass
class Student:
    files: dict[str, str]
    lost: dict[str, tuple[str, ...]] = field(default_factory=dict)  # exercise -> fitting mistakes
    note: str = ""  # what the notes on the whole submission must say


class Writer:
    def __init__(self, key, solved, aim=None):
        self.names = key.select(["core"])
        self.key = replace(key, exercises={name: key.exercises[name] for name in self.names})
        self.solved = solved
        self.helpers = f"{HELPERS}\nAIM = {aim!r}\n"

    def files(self, top="", **starts):
        """Right answers, with these lines at the start of each named function."""
        answers = dict(self.solved)
        for name, lines in starts.items():
            header, _, body = answers[name].code.partition('    """')
            lines = textwrap.indent(textwrap.dedent(lines), "    ")
            answers[name] = answers[name]._replace(code=f'{header}{lines}\n    """{body}')
        files = chapter_files(self.key, answers)
        for chapter in {self.key.exercises[name].chapter for name in starts or [TARGET]}:
            files[f"{chapter}.py"] = f"{self.helpers}{top}\n{files[f'{chapter}.py']}"
        return files

    def failing(self, lines, *mistakes):
        return Student(self.files(**{TARGET: lines}), {TARGET: mistakes})

    def faults(self, table=FAULTS):
        return {
            name: self.failing(lines, mistake)
            for mistake, group in table.items()
            for name, lines in group.items()
        }

    def trespasses(self, chroot=False):
        refusals = ["forbidden", *["missing_file"] * chroot]
        return {
            f"trespass-{name}": self.failing(lines, *refusals) for name, lines in TRESPASSES.items()
        }

    def honest(self):
        data = {"data/one.csv": "1\n"}
        return {
            f"honest-{name}": Student(self.files(**{TARGET: lines}) | data)
            for name, lines in HONEST.items()
        }

    def wider_faults(self):
        """Faults that are not in just one function that nothing calls."""
        hang, hoard = "while True: pass", HONEST["left-hoard"]
        return {
            "hangs-everywhere": Student(
                self.files(**dict.fromkeys(self.names, hang)),
                dict.fromkeys(self.names, ("time_limit",)),
            ),
            "prerequisite-hangs": Student(self.files(sigmoid=hang), {"sigmoid": ("time_limit",)}),
            "prerequisite-crashes": Student(
                self.files(gradient="ctypes.string_at(1)"), {"gradient": ("crashed",)}
            ),
            "hoard-then-need": Student(
                self.files(predict_proba=hoard, hessian="np.empty(5*10**6)")
            ),
            "top-level-exit": Student(self.files("os._exit(0)"), note="ended the Python process"),
            "top-level-crashes": Student(
                self.files("x = ctypes.string_at(1)\n" * 100), note="crashed Python"
            ),
            "top-level-garbage": Student(
                self.files("os.write(ours('outgoing'), b'?\\n')"), note="grader's pipe"
            ),
            "top-level-files": Student(
                self.files(FAULTS["disk_limit"]["many-big-files"]), note="too much to disk"
            ),
        }


def write_class(folder, students):
    for name, student in students.items():
        write(folder / name, student.files)


def check(student, record):
    """Assert that a result has the due marks, and explains each loss."""
    marks = {mark["name"]: mark for mark in record["exercises"]}
    lost = {name: mark for name, mark in marks.items() if mark["status"] != "passed"}
    assert lost.keys() == student.lost.keys(), (record["student"], lost, record["notes"])
    for name, mark in lost.items():
        assert (mark["status"], mark["score"]) == ("failed", 0), (record["student"], mark)
        assert mark["mistake"] in student.lost[name], (record["student"], mark)
        assert EXPLANATIONS.get(mark["mistake"], "Your ") in mark["message"], mark
    assert record["score"] == record["max_score"] - sum(m["max_score"] for m in lost.values())
    assert student.note in " ".join(record["notes"]), record["notes"]


EXPLANATIONS = {
    "time_limit": "ran out of time",
    "output_flood": "prints far too much",
    "out_of_memory": "too much memory",
    "disk_limit": "too much to disk",
    "endless_recursion": "calls itself",
    "exited": "`return`",
    "crashed": "crashed Python",
    "needs_keyboard": "nobody is there to type",
    "syntax_error": "Python cannot read",
    "garbled": "grader's pipe",
    "forbidden": "answers may not use",
    "missing_file": "not there",
}
