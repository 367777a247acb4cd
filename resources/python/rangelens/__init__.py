"""Show tensors, arrays, PIL images and each step of a real pipeline in RangeLens."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

from ._calling import run_pipeline
from ._delivery import deliver
from ._leaves import given_leaves
from ._notes import harmless
from ._recording import Recording
from ._tracer import Tracer

__all__ = ["show", "trace"]


def show(*values: object, mask: object = None, save: str | os.PathLike[str] | None = None) -> None:
    """Show tensors, arrays or PIL images, also inside tuples, lists and dicts, and return without waiting.

    `mask` holds class ids. With `save`, the values are only written to that .npz file.
    """
    leaves = given_leaves(values, mask, split_complex=True)
    if not leaves:
        given = ", ".join(_summary(value) for value in (*values, mask) if value is not None) or "nothing"
        raise TypeError(f"rangelens.show needs a PIL image, or a tensor or array with 2 or more axes. It got {given}.")
    recording = Recording(_origin())
    for leaf in leaves:
        with harmless(f"could not record {leaf.name}", unless=save is not None):
            recording.add_stage(leaf.value, leaf.source, name=leaf.name)
    deliver(recording, save)


def trace(transform: Any, image: object, mask: object = None, save: str | os.PathLike[str] | None = None) -> Any:
    """Run `transform` on `image`, and on `mask` if given, show every step, and return what the transform returns.

    `transform` is a Compose, an nn.Sequential, an albumentations pipeline, any callable, or a list of callables.
    With `save`, the steps are only written to that .npz file.
    """
    if not all(map(callable, transform if isinstance(transform, (list, tuple)) else [transform])):
        raise TypeError(f"rangelens.trace needs a transform or a list of them first. It got {_summary(transform)}.")
    recording = Recording(_origin())
    tracer = Tracer(recording, image, mask)
    try:
        result = run_pipeline(tracer, transform, image, mask)
    except Exception as error:
        with harmless("could not deliver the steps before the exception"):
            tracer.record_error(error)
            deliver(recording, save)
        raise
    deliver(recording, save)
    return result


def _origin() -> str:
    caller = sys._getframe(2)
    return f"{Path(caller.f_code.co_filename).name}:{caller.f_lineno}"


def _summary(value: object) -> str:
    shape = getattr(value, "shape", None)
    return type(value).__name__ + (f" of shape {tuple(shape)}" if isinstance(shape, tuple) else "")
