"""Lets the real libraries run a paste as it is, on a dataset of one photo and its mask."""

import tempfile
from pathlib import Path
from textwrap import dedent, indent

import numpy as np
from PIL import Image

from case import Case
from inputs import DATA, encode, generator, write

SURROUNDINGS = """
import os, glob, numbers
from pathlib import Path
from types import SimpleNamespace as Fields
from torch.utils.data import DataLoader, Dataset
from pasting import dataset_folder
root = dataset_folder(path, mask_path)
idx = index = i = 0
__name__ = "__main__"
"""


def photo():
    ramp = np.add.outer(np.arange(30) * 3, np.arange(44) * 2)[..., None] + [0, 20, 50]
    pixels = ramp + generator("photo").integers(0, 30, ramp.shape)
    return write("paste_photo.png", encode(Image.fromarray(pixels.astype(np.uint8)), "PNG"))


def mask():
    blocks = generator("mask").choice(np.array([0, 0, 1, 2, 7, 255], np.uint8), (5, 11))
    return write("paste_mask.png", encode(Image.fromarray(blocks.repeat(6, 0).repeat(4, 1)), "PNG"))


def dataset_folder(image, labels):
    """A folder with images/a.png and masks/a.png."""
    root = Path(tempfile.mkdtemp())
    for folder, file in (("images", image), ("masks", labels if Path(labels).exists() else DATA / mask())):
        (root / folder).mkdir()
        (root / folder / "a.png").symlink_to(Path(file).resolve())
    return str(root)


def paste(code, then="", before="", with_mask=False, **options):
    """Python runs `before`, the paste and `then`. A paste that returns is run as a function's body."""
    body = dedent(code).strip("\n")
    if not then and "\nreturn " in body:
        body, then = f"def body():\n{indent(body, '    ')}", "body()"
    means = "\n".join([SURROUNDINGS, dedent(before), body, then])
    return Case(photo(), code, mask() if with_mask else None, means=means, **options)
