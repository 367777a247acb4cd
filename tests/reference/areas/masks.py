"""Masks as datasets store them, for the tests of label tables and findings."""

import numpy as np
from PIL import Image

from case import Case
from inputs import encode, generator, write


def regions(ids, dtype=np.uint8):
    """A disc, a box and a stripe on a background, off-centre so that a flip shows."""
    y, x = np.mgrid[:64, :96]
    mask = np.full((64, 96), ids[0], dtype)
    mask[(x - 30) ** 2 + (y - 27) ** 2 < 300] = ids[1]
    mask[35:57, 55:86] = ids[2]
    mask[(abs(x - 2 * y - 45) < 6) & (y < 22)] = ids[3]
    return mask


def files():
    colours = np.array([[0, 0, 0], [128, 0, 0], [0, 128, 0], [128, 128, 64]], np.uint8)
    indexed = Image.fromarray(regions([0, 1, 2, 3]))
    indexed.putpalette(colours.tobytes())
    values = {
        "ids": [0, 1, 2, 4],
        "dense": [0, 1, 2, 2],
        "void": [0, 7, 15, 255],
        "01": [0, 1, 1, 0],
        "255": [0, 255, 255, 0],
        "trimap": [2, 1, 3, 3],
        "empty": [0, 0, 0, 0],
    }
    images = {name: Image.fromarray(regions(ids)) for name, ids in values.items()}
    for name, ids in {"16": [0, 1, 257, 300], "16_apart": [0, 1, 2, 300], "16_low": [0, 1, 2, 200]}.items():
        images[name] = Image.fromarray(regions(ids, np.uint16))
    images["palette"] = indexed
    images["colours"] = indexed.convert("RGB")
    images["photo"] = Image.fromarray(
        generator("photo").integers(0, 256, (8, 12, 3), np.uint8).repeat(8, 0).repeat(8, 1)
    )
    yield write("mask_255.jpg", encode(images["255"], "JPEG"))
    for name, image in images.items():
        yield write(f"mask_{name}.png", encode(image, "PNG"))


def cases():
    return [Case(file) for file in files()]
