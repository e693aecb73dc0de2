"""Compile a file statement by statement, noting what each one binds, uses and imports."""

import __future__

import ast
import re
import warnings
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from autograder.model import Statement
from autograder.submission.parse import PARSE_ERRORS, Broken, broken, parse

# Annotations are never evaluated, so a deleted or reordered cell cannot break a `def`.
FLAGS = __future__.annotations.compiler_flag
LONGEST_REMEMBERED = 20_000  # characters
HEADER = re.compile(r"(import [\w. ,]+|from [\w.]+ import [\w ,]+|\w+ = [\w.]+)( *#.*)?")
ALREADY_LOADED = re.compile(r"(import math|import numpy as np|\w+ = np\.ndarray)( *#.*)?")
MAY_BE_FUNCTION = (
    ast.Lambda,
    ast.Call,
    ast.Name,
    ast.Attribute,
    ast.Subscript,
    ast.IfExp,
    ast.BoolOp,
)
NO_CODE = Statement(compile("", "", "exec"), "", (), acts=False)
NONE: frozenset[str] = frozenset()


class Compiled(NamedTuple):
    statement: Statement
    function: ast.FunctionDef | None  # when the statement is a `def`
    binds: frozenset[str]
    uses: frozenset[str]
    imports: frozenset[str]


def compile_piece(
    label: str, text: str, exercises: frozenset[str] = frozenset()
) -> list[Compiled | Broken]:
    """A stub of one of `exercises` is never run, so it is given no code."""
    # A class shares its untouched cells, and `watch` its unchanged files.
    compile_all = _remembered if len(text) < LONGEST_REMEMBERED else _compile_all
    return compile_all(label, text, exercises)


def _compile_all(label: str, text: str, exercises: frozenset[str]) -> list[Compiled | Broken]:
    pieces: list[Compiled | Broken] = []
    lines = text.split("\n")
    importing = [number for number, line in enumerate(lines, 1) if "import" in line]
    with warnings.catch_warnings(action="ignore"):
        for node in parse(text):
            if isinstance(node, Broken):
                pieces.append(node)
            elif isinstance(node, ast.FunctionDef) and node.name in exercises and is_stub(node):
                pieces.append(Compiled(NO_CODE, node, frozenset([node.name]), NONE, NONE))
            elif not _is_docstring(node):
                try:
                    line = lines[node.lineno - 1]
                    if HEADER.fullmatch(line) and node.lineno == node.end_lineno:
                        pieces.append(_compile_header(label, node.lineno, line))
                    else:
                        pieces.append(_compile(label, node, importing))
                except PARSE_ERRORS as error:
                    pieces.append(_refused(node, error, pieces))
    return pieces


_remembered = lru_cache(maxsize=256)(_compile_all)


@lru_cache(maxsize=1024)
def _compile_header(label: str, number: int, line: str) -> Compiled:
    """The imports and aliases that head a chapter are the same for a whole class."""
    compiled = _compile(label, ast.increment_lineno(ast.parse(line), number - 1).body[0], [number])
    inert = bool(ALREADY_LOADED.fullmatch(line))
    return compiled._replace(statement=compiled.statement._replace(inert=inert))


def _refused(node: ast.stmt, error: Exception, above: list[Compiled | Broken]) -> Broken:
    found = broken(error, node.name if isinstance(node, ast.FunctionDef) else None, node.lineno)
    if not isinstance(node, ast.Return):
        return found
    reason = "this `return` is outside its function; indent it."
    return found._replace(name=_take_last_function(above), reason=reason)


def _take_last_function(pieces: list[Compiled | Broken]) -> str | None:
    """A `return` at the margin fell out of the function above, so that one is what is broken."""
    for piece in reversed(pieces):
        if isinstance(piece, Compiled) and piece.function:
            pieces.remove(piece)
            return piece.function.name
    return None


def _compile(label: str, node: ast.stmt, importing: list[int]) -> Compiled:
    code = compile(ast.Module([node], []), label, "exec", FLAGS, dont_inherit=True)
    place = f"{label}, line {node.lineno}"
    uses = frozenset(_names(code))
    # Walking a tree is slow, and the text shows whether there is an import to find.
    has_import = bisect(importing, node.lineno - 1) < bisect(importing, node.end_lineno or 0)
    imports = frozenset(_imports(node)) if has_import else NONE
    if isinstance(node, ast.FunctionDef):
        inert = not (node.decorator_list or node.args.defaults or any(node.args.kw_defaults))
        statement = Statement(code, place, (node.name,), acts=False, inert=inert)
        return Compiled(statement, node, frozenset([node.name]), uses, imports)
    binds, defines, calls = set(), [], False
    for part in ast.walk(node):
        match part:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                defines.append(name)
            case ast.Assign(targets, value):
                defines += [name for target in targets for name in _may_define(target, value)]
            case ast.AnnAssign(target, _, ast.expr() as value):
                defines += _may_define(target, value)
            case ast.Name(id=name, ctx=ast.Store()):
                binds.add(name)
            case ast.alias(name=name, asname=alias):
                binds.add(alias or name.partition(".")[0])
                defines += [alias] if alias else []
            case ast.Call() | ast.While() | ast.For():
                calls = True
    acts = calls and not (defines and isinstance(node, ast.ClassDef))
    statement = Statement(code, place, tuple(defines), acts)
    return Compiled(statement, None, frozenset([*binds, *defines]), uses, imports)


def _may_define(target: ast.expr, value: ast.expr) -> list[str]:
    """Return the names that an assignment could make into functions."""
    if isinstance(target, ast.Tuple | ast.List):
        return [part.id for part in target.elts if isinstance(part, ast.Name)]
    return (
        [target.id] if isinstance(target, ast.Name) and isinstance(value, MAY_BE_FUNCTION) else []
    )


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _imports(node: ast.stmt) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.Import):
            yield from (alias.name for alias in part.names)
        elif isinstance(part, ast.ImportFrom):
            yield part.module or ""
            # In `from package import name`, the name may be a file too.
            yield from (f"{part.module or ''}.{alias.name}" for alias in part.names)


def is_stub(function: ast.FunctionDef) -> bool:
    """Is there nothing in it but a docstring, `pass`, `...` or `raise NotImplementedError`?"""
    return all(_is_filler(statement) for statement in function.body)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _is_filler(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.Name(id=name) | ast.Call(ast.Name(id=name))):
            return name == "NotImplementedError"
    return False
