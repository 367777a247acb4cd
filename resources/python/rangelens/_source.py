"""Finds where the user's own steps are defined, and the text of lambdas."""

from __future__ import annotations

import ast
import functools
import inspect
import linecache
import sysconfig
from pathlib import Path
from types import CodeType
from typing import Any

# The methods that do a step's work, the most specific first.
_WORKING_METHODS = ("forward", "__call__", "transform", "_transform", "apply", "__init__")


def defined_at(step: Any) -> str | None:
    if isinstance(step, functools.partial):
        return defined_at(step.func)
    methods = [step] if inspect.isroutine(step) else [getattr(type(step), name, None) for name in _WORKING_METHODS]
    for method in filter(None, methods):
        code = getattr(inspect.unwrap(method), "__code__", None)
        if code and _is_users(code.co_filename):
            return f"{Path(code.co_filename).name}:{code.co_firstlineno}"
    return None


@functools.lru_cache(maxsize=256)
def _is_users(file: str) -> bool:
    path = Path(file)
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    return not installed and not path.is_relative_to(sysconfig.get_path("stdlib"))


def lambda_text(code: CodeType) -> str:
    """The lambda's source on one line, or `lambda: ...` if it is not certain."""
    candidates = [node for node in _lambdas_in(code.co_filename) if node.lineno == code.co_firstlineno]
    if len(candidates) > 1 and hasattr(code, "co_positions"):
        spans = {(line, start, end) for line, _, start, end in code.co_positions()}
        candidates = [node for node in candidates if _spans(node.body) & spans][-1:]
    if len(candidates) == 1:
        return ast.unparse(candidates[0])
    return f"lambda {', '.join(code.co_varnames[: code.co_argcount])}: ..."


def _spans(body: ast.expr) -> set[tuple[int, int, int | None]]:
    return {
        (node.lineno, node.col_offset, node.end_col_offset) for node in ast.walk(body) if isinstance(node, ast.expr)
    }


@functools.lru_cache(maxsize=32)
def _lambdas_in(file: str) -> list[ast.Lambda]:
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):
        return []
    return [node for node in ast.walk(tree) if isinstance(node, ast.Lambda)]
