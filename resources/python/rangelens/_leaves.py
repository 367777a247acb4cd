"""Finds the images and masks inside tuples, lists and dicts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ._libraries import is_pil, is_tensor, is_tv_tensor
from ._snapshot import snapshot

_MASK_WORD = re.compile(r"mask|label|target|seg|annot|(?<![a-z])(gt|ann|lbl)s?(?![a-z])", re.IGNORECASE)
_CERTAIN_MASK_WORD = re.compile(r"mask|seg", re.IGNORECASE)
_COORDINATES_WORD = re.compile(r"box(es)?(?![a-z])|landmark|points", re.IGNORECASE)
_MAX_DEPTH = 8
_DIMMEST_PICTURE = 64


@dataclass(frozen=True)
class Leaf:
    value: Any
    key: str | None  # of the innermost dict that holds it
    source: str
    name: str = ""


def suggests_mask(name: str) -> bool:
    return bool(_MASK_WORD.search(name)) and not name.lower().endswith(("image", "images", "img"))


def find_leaves(value: object, split_complex: bool = False) -> list[Leaf]:
    found = []
    for leaf in _walk(value, None, ()):
        if _is_real(leaf.value):
            found.append(leaf)
        elif split_complex and "complex" in str(leaf.value.dtype):
            prefix = f"{leaf.key}_" if leaf.key else ""
            found += [Leaf(getattr(leaf.value, part), prefix + part, "image") for part in ("real", "imag")]
    return found


def given_leaves(values: Sequence[object], mask: object, split_complex: bool = False) -> list[Leaf]:
    """The leaves of the caller's arguments, each with a name of its own."""
    masks = [replace(leaf, source="mask") for leaf in find_leaves(mask)]
    leaves = find_leaves(values, split_complex)
    if not masks and len(leaves) == 2 and _is_labelled_pair(*leaves):
        masks = [replace(leaves.pop(), source="mask")]
    named: dict[str, Leaf] = {}
    for leaf in leaves + masks:
        name = stem = leaf.key or leaf.source
        number = 1
        while name in named:
            number += 1
            name = f"value{len(named) + number - 1}" if stem == "image" and not leaf.key else f"{stem}{number}"
        named[name] = replace(leaf, name=name)
    return list(named.values())


def _is_labelled_pair(first: Leaf, second: Leaf) -> bool:
    """As a DataLoader gives them: float images, and int64 targets with one value for each pixel."""
    images, targets = first.value, second.value
    if not (is_tensor(images) and is_tensor(targets) and images.is_floating_point()):
        return False
    return (
        str(targets.dtype) == "torch.int64" and targets.shape == images.shape[:-3] + images.shape[-2:] != images.shape
    )


def _is_mask(value: Any, key: str) -> bool:
    if is_tv_tensor(value, "Mask", "Image"):
        return is_tv_tensor(value, "Mask")
    # In restoration and super-resolution, `gt` and `target` are pictures.
    return suggests_mask(key) and (bool(_CERTAIN_MASK_WORD.search(key)) or not _looks_like_picture(value))


def _looks_like_picture(value: Any) -> bool:
    """Fractions or colours that change from one pixel to the next, as labels do only at their edges."""
    if not _is_real(value):
        return False
    array = snapshot(value)[0]
    is_colour = array.dtype == np.uint8 and array.ndim >= 3 and 3 in (array.shape[-1], array.shape[-3])
    has_fractions = array.dtype.kind == "f" and bool(np.any(array != np.floor(array)))
    if not (has_fractions or (is_colour and array.size > 0 and array.max() >= _DIMMEST_PICTURE)):
        return False
    return 2 * int(np.count_nonzero(array[..., 1:, :] == array[..., :-1, :])) < array[..., 1:, :].size


def _walk(value: Any, key: str | None, parents: tuple[int, ...]) -> Iterator[Leaf]:
    if is_pil(value) or is_tensor(value) or isinstance(value, np.ndarray):
        if is_pil(value) or (value.ndim >= 2 and not is_tv_tensor(value, "BoundingBoxes", "KeyPoints")):
            yield Leaf(value, key, "mask" if _is_mask(value, key or "") else "image")
    elif id(value) in parents or len(parents) > _MAX_DEPTH:
        return
    elif isinstance(value, Mapping):
        for name, item in value.items():
            if not _COORDINATES_WORD.search(str(name)):
                yield from _walk(item, name if isinstance(name, str) else key, (*parents, id(value)))
    elif isinstance(value, (list, tuple)):
        names = getattr(value, "_fields", None)
        items = [dict(zip(names, value))] if names else value
        for item in items:
            yield from _walk(item, key, (*parents, id(value)))


def _is_real(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "biuf" and value.dtype.itemsize <= 8
    return is_pil(value) or not value.is_complex()
