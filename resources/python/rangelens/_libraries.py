"""Recognises the objects of other libraries without importing them."""

from __future__ import annotations

import sys
from typing import Any


def loaded(module: str) -> Any:
    """The module if the user's process has imported it, else None."""
    return sys.modules.get(module)


def is_a(value: object, module: str, name: str) -> bool:
    kind = getattr(loaded(module), name, None)
    return isinstance(kind, type) and isinstance(value, kind)


def is_tensor(value: object) -> bool:
    return is_a(value, "torch", "Tensor")


def is_pil(value: object) -> bool:
    return is_a(value, "PIL.Image", "Image")


def is_tv_tensor(value: object, *names: str) -> bool:
    return any(is_a(value, "torchvision.tv_tensors", name) for name in names)


def package_of(kind: type) -> str:
    return str(kind.__module__).partition(".")[0]
