"""Compile a file statement by statement, noting what each one binds, uses and imports."""

import __future__

import ast
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from autograder.model import Statement
from autograder.submission.parse import PARSE_ERRORS, Broken, broken, parse

# Annotations are never evaluated, so a deleted or reordered cell cannot break a `def`.
FLAGS = __future__.annotations.compiler_flag
LONGEST_REMEMBERED = 20_000  # characters


class Compiled(NamedTuple):
    statement: Statement
    function: ast.FunctionDef | None  # when the statement is a `def`
    binds: frozenset[str]
    uses: frozenset[str]
    imports: frozenset[str]


def compile_piece(label: str, text: str) -> list[Compiled | Broken]:
    # A class shares its untouched cells, and `watch` its unchanged files.
    return (_remembered if len(text) < LONGEST_REMEMBERED else _compile_piece)(label, text)


def _compile_piece(label: str, text: str) -> list[Compiled | Broken]:
    pieces: list[Compiled | Broken] = []
    with warnings.catch_warnings(action="ignore"):
        for node in parse(text):
            try:
                pieces.append(node if isinstance(node, Broken) else _compile(label, node, text))
            except PARSE_ERRORS as error:
                assert not isinstance(node, Broken)
                name = node.name if isinstance(node, ast.FunctionDef) else None
                found = broken(error, name, node.lineno)
                if isinstance(node, ast.Return):
                    reason = "this `return` is outside its function; indent it"
                    found = found._replace(name=_take_last_function(pieces), reason=reason)
                pieces.append(found)
    return pieces


_remembered = lru_cache(maxsize=256)(_compile_piece)


def _take_last_function(pieces: list[Compiled | Broken]) -> str | None:
    """A `return` at the margin fell out of the function above, so that one is what is broken."""
    for piece in reversed(pieces):
        if isinstance(piece, Compiled) and piece.function:
            pieces.remove(piece)
            return piece.function.name
    return None


def _compile(label: str, node: ast.stmt, text: str) -> Compiled:
    code = compile(ast.Module([node], []), label, "exec", FLAGS, dont_inherit=True)
    place = f"{label}, line {node.lineno}"
    uses = frozenset(_names(code))
    if isinstance(node, ast.FunctionDef):
        lines = text.split("\n", node.end_lineno or -1)[node.lineno - 1 : node.end_lineno]
        inner = _imports(node) if any("import" in line for line in lines) else ()
        statement = Statement(code, place, (node.name,), acts=False)
        return Compiled(statement, node, frozenset([node.name]), uses, frozenset(inner))
    binds, defines, calls = set(), [], False
    for part in ast.walk(node):
        match part:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                defines.append(name)
            case ast.Assign(targets, ast.Lambda() | ast.Call() | ast.Name() | ast.Attribute()):
                defines += [target.id for target in targets if isinstance(target, ast.Name)]
            case ast.Name(id=name, ctx=ast.Store()):
                binds.add(name)
            case ast.alias(name=name, asname=alias):
                binds.add(alias or name.partition(".")[0])
                defines += [alias] if alias else []
            case ast.Call() | ast.While() | ast.For():
                calls = True
    acts = calls and not (defines and isinstance(node, ast.ClassDef))
    statement = Statement(code, place, tuple(defines), acts)
    return Compiled(statement, None, frozenset([*binds, *defines]), uses, frozenset(_imports(node)))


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


def _is_filler(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.Name(id=name) | ast.Call(ast.Name(id=name))):
            return name == "NotImplementedError"
    return False
