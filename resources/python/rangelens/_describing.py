"""Writes a step as the one line of Python that would build it."""

from __future__ import annotations

import enum
import functools
import inspect
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ._libraries import is_a, is_tensor, package_of
from ._source import defined_at, lambda_text

_MAX_LENGTH = 300
_MAX_ITEMS = 32
_MAX_DEPTH = 4
_TYPE_PREFIXES = {"torchvision": "tv_tensors.", "torch": "torch.", "numpy": "np.", "PIL": "Image."}


def describe(step: Any) -> dict[str, Any]:
    """The fields of the step's entry in the manifest."""
    package = package_of(type(step))
    library = package if package in ("torchvision", "albumentations") else None
    name = _name(step)
    try:
        code = _code(step)
        place = defined_at(vars(step).get("lambd", step) if library else step)
    except Exception:  # The user's objects can do anything when looked at, and the values matter more.
        code, place = f"{name}(...)", None
    if len(code) > _MAX_LENGTH:
        code = code[: _MAX_LENGTH - 3] + "..."
    return {"name": name, "code": " ".join(code.splitlines()), "library": library, "defined_at": place}


def _is_function(step: object) -> bool:
    return inspect.isroutine(step) or isinstance(step, (type, np.ufunc))


def _name(step: Any) -> str:
    if isinstance(step, functools.partial):
        return _name(step.func)
    named = step if _is_function(step) else type(step)
    return str(getattr(named, "__name__", "function")).strip("<>")


def _code(step: Any) -> str:
    if isinstance(step, functools.partial):
        arguments = [("", _literal(value)) for value in (step.func, *step.args)]
        return _call("partial", arguments + [(f"{key}=", _literal(value)) for key, value in step.keywords.items()])
    if _is_function(step):
        return lambda_text(step.__code__) if _name(step) == "lambda" else _name(step)
    module = f"{type(step).__module__}."
    prefix = ""
    if module.startswith("torchvision.transforms."):
        prefix = "v2." if ".v2." in module else "transforms."
    return _call(prefix + _name(step), list(_arguments(step, must_rebuild=bool(prefix))))


def _call(name: str, arguments: list[tuple[str, str]]) -> str:
    """The call, with its longest arguments given up until it fits."""
    texts = [keyword + value for keyword, value in arguments]
    for index in sorted(range(len(texts)), key=lambda index: -len(texts[index])):
        if len(name) + sum(len(text) + 2 for text in texts) > _MAX_LENGTH:
            texts[index] = arguments[index][0] + "..."
    return f"{name}({', '.join(texts)})"


@functools.lru_cache(maxsize=256)
def _parameters(constructor: Any) -> list[inspect.Parameter]:
    parameters = list(inspect.signature(constructor).parameters.values())[1:]
    return [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def _arguments(step: Any, must_rebuild: bool) -> Iterator[tuple[str, str]]:
    # Only stored attributes are read, since a property could have effects.
    own = getattr(step, "__dict__", {})
    stored = {**own.get("_buffers", {}), **own.get("_parameters", {}), **own}
    if must_rebuild and _name(step) == "Lambda":
        yield from (("", _literal(value)) for value in (step.lambd, *stored.get("types", ())) if value is not object)
        return
    for parameter in _parameters(type(step).__init__):
        value = stored.get(parameter.name, stored.get(f"_{parameter.name}", ...))
        if must_rebuild:
            value = _as_given(step, parameter, value)
        if value is ... and not must_rebuild and parameter.default is not parameter.empty:
            continue
        text = _literal(value)
        if parameter.default is parameter.empty or text == "..." or text != _literal(parameter.default):
            yield f"{parameter.name}=", text


def _as_given(step: Any, parameter: inspect.Parameter, stored: Any) -> Any:
    """The argument of a torchvision constructor, where it is stored in a form that the constructor would misread."""
    argument = (_name(step), parameter.name)
    if stored is None and _name(step) == "ColorJitter":
        return parameter.default
    if stored is None and argument == ("RandomErasing", "value"):
        return "random"
    if argument == ("RandomCrop", "padding") and stored and is_a(step, "torchvision.transforms.v2", "RandomCrop"):
        left, right, top, bottom = stored
        return [left, top, right, bottom]
    return stored


def _literal(value: Any, depth: int = 0) -> str:
    if isinstance(value, (np.ndarray, np.generic)) or is_tensor(value):
        value = value.tolist() if math.prod(value.shape) <= _MAX_ITEMS else ...
    if not isinstance(value, (list, tuple, dict)):
        return _single_literal(value)
    if len(value) > _MAX_ITEMS or depth > _MAX_DEPTH:
        return "..."
    if isinstance(value, dict):
        pairs = (f"{_literal(key, depth + 1)}: {_literal(item, depth + 1)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    items = ", ".join(_literal(item, depth + 1) for item in value)
    return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"


def _single_literal(value: Any) -> str:
    if isinstance(value, enum.Enum):
        prefix = "Image." if package_of(type(value)) == "PIL" else ""
        return f"{prefix}{type(value).__name__}.{value.name}"
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if value is None or type(value) in (bool, int, float, str) or is_a(value, "torch", "dtype"):
        return repr(value)
    if isinstance(value, np.dtype):
        return f"np.{value.name}"
    if isinstance(value, type):
        return _TYPE_PREFIXES.get(package_of(value), "") + value.__name__
    return _code(value) if inspect.isroutine(value) else "..."
