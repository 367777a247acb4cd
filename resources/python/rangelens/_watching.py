"""Lets a pipeline's own code run while its steps are watched.

The code runs on a shallow twin of the pipeline, so other threads and pickling never meet a watched step.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ._libraries import is_a, loaded

Runner = Callable[[Any, tuple[Any, ...], dict[str, Any]], Any]


def is_sequential(step: Any) -> bool:
    return is_a(step, "torch.nn", "Sequential") and type(step).forward is loaded("torch.nn").Sequential.forward


def steps_of(pipeline: Any) -> list[Any] | None:
    """The steps of a Compose or the like. None for anything else, and for what cannot have a twin."""
    kind: Any = type(pipeline)
    if kind.__new__ is not object.__new__ or hasattr(kind, "__del__") or getattr(kind, "__slots__", None):
        return None
    if is_sequential(pipeline):
        return list(pipeline)
    own = getattr(pipeline, "__dict__", {})
    modules = own.get("_modules")
    steps: Any = own.get("transforms", modules.get("transforms") if isinstance(modules, dict) else None)
    is_list = type(steps) in (list, tuple) or is_a(steps, "torch.nn", "ModuleList")
    return list(steps) if is_list and all(map(callable, steps)) else None


@contextmanager
def watched(pipeline: Any, steps: list[Any], run: Runner) -> Iterator[Any]:
    """A twin of `pipeline` whose steps are called through `run`. What it changes in itself is handed back."""
    stand_ins = [_stand_in_type(type(step).__name__)(step, run) for step in steps]
    twin = object.__new__(type(pipeline))
    own = vars(pipeline)
    if is_sequential(pipeline):
        before = {**own, "_modules": dict(zip(own["_modules"], stand_ins))}
    else:
        before = {**own, "transforms": tuple(stand_ins) if type(own.get("transforms")) is tuple else list(stand_ins)}
    vars(twin).update(before)
    try:
        yield twin
    finally:
        after = vars(twin)
        own.update({key: _bare(value) for key, value in after.items() if before.get(key, twin) is not value})
        if type(own.get("transforms")) is list and after.get("transforms") is before["transforms"]:
            reordered = list(map(id, after["transforms"])) != list(map(id, stand_ins))
            if reordered:
                own["transforms"][:] = _bare(after["transforms"])


def _bare(value: Any) -> Any:
    if isinstance(value, _StandIn):
        return value._rangelens_step
    if type(value) in (list, tuple) and any(isinstance(item, _StandIn) for item in value):
        return type(value)(map(_bare, value))
    return value


class _StandIn:
    """Passes for a step, also to isinstance."""

    def __init__(self, step: Any, run: Runner) -> None:
        object.__setattr__(self, "_rangelens_step", step)
        object.__setattr__(self, "_rangelens_run", run)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._rangelens_run(self._rangelens_step, arguments, keywords)

    def __getattribute__(self, name: str) -> Any:
        if name in ("_rangelens_step", "_rangelens_run", "__call__"):
            return object.__getattribute__(self, name)
        if name == "__signature__":
            return inspect.signature(self._rangelens_step)
        return getattr(self._rangelens_step, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._rangelens_step, name, value)

    def __eq__(self, other: object) -> bool:
        return bool(self._rangelens_step == _bare(other))

    def __hash__(self) -> int:
        return hash(self._rangelens_step)

    def __repr__(self) -> str:
        return repr(self._rangelens_step)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rangelens_step)


@functools.lru_cache(maxsize=256)
def _stand_in_type(name: str) -> type:
    """Some pipelines tell their steps apart by type(step).__name__."""
    return type(name, (_StandIn,), {})
