"""Copies a tensor, array or PIL image, with what the manifest says about it, and leaves the original as it was."""

from __future__ import annotations

import io
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._libraries import is_pil, is_tensor, is_tv_tensor, loaded

_ORIENTATION_TAG = 0x0112


def snapshot(value: Any) -> tuple[NDArray[Any], dict[str, Any]]:
    """A little-endian copy in C order, and the stage's fields."""
    if is_tensor(value):
        return _of_tensor(value)
    if is_pil(value):
        return _of_pil(_decodable(value))
    return _stored(np.asarray(value), copy=True), {"kind": "ndarray"}


def _stored(array: NDArray[Any], copy: bool) -> NDArray[Any]:
    if array.dtype == np.bool_:
        # Pillow's true is the byte 255.
        return np.ascontiguousarray(array.view(np.uint8) != 0)
    return array.astype(array.dtype.newbyteorder("<"), order="C", copy=copy)


def _of_tensor(value: Any) -> tuple[NDArray[Any], dict[str, Any]]:
    torch = loaded("torch")
    fields = {"kind": "tensor"}
    for name in ("Image", "Mask"):
        if is_tv_tensor(value, name):
            fields["tensor_type"] = name
    tensor = value.detach()
    if tensor.layout != torch.strided:
        tensor = tensor.to_dense()
    if tensor.is_quantized:
        tensor = tensor.dequantize()
    dtype = tensor.dtype
    if dtype == torch.bfloat16:
        fields["dtype"] = "bfloat16"
    if dtype.is_floating_point and dtype not in (torch.float16, torch.float64):
        dtype = torch.float32
    # torch makes the copy, since numpy() would forbid resizing the user's tensor from then on.
    copy = tensor.as_subclass(torch.Tensor).to("cpu", dtype, copy=True, memory_format=torch.contiguous_format)
    return _stored(copy.resolve_neg().numpy(), copy=False), fields


def _decodable(image: Any) -> Any:
    """The image, or a second one from its file if it is not decoded yet.

    Decoding the user's own would disable a later draft(), and use up the exception of a damaged file.
    """
    file = getattr(image, "fp", None)
    if not getattr(image, "tile", None) or file is None:
        return image
    position = file.tell()
    try:
        file.seek(0)
        second = loaded("PIL.Image").open(io.BytesIO(file.read()))
    finally:
        file.seek(position)
    second.seek(image.tell())
    if (second.mode, second.size) != (image.mode, image.size):
        second.draft(image.mode, image.size)
    second.info.update(image.info)
    return second if (second.mode, second.size) == (image.mode, image.size) else image


def _of_pil(image: Any) -> tuple[NDArray[Any], dict[str, Any]]:
    image.load()
    array = _stored(np.asarray(image), copy=False)
    fields: dict[str, Any] = {"kind": "pil", "mode": image.mode}
    if image.mode in ("P", "PA"):
        fields["palette"] = list(image.getpalette("RGBA") or [])
    if image.info.get("transparency") is not None:
        fields["transparency"] = _transparency(image, len(fields.get("palette", [])) // 4)
    with suppress(Exception):  # Damaged EXIF data does not spoil the pixels.
        orientation = image.getexif().get(_ORIENTATION_TAG)
        if orientation in range(2, 9):
            fields["orientation"] = int(orientation)
    if image.format:
        fields["format"] = image.format
    return array, fields


def _transparency(image: Any, colours: int) -> list[int]:
    given = image.info["transparency"]
    numbers = [int(number) for number in (given if isinstance(given, (bytes, tuple, list)) else [given])]
    if image.mode != "P":
        return numbers
    alphas = numbers if isinstance(given, bytes) else [255] * numbers[0] + [0]
    return alphas + [255] * (colours - len(alphas))
