"""cv2.cvtColor with each code, dtype and number of channels."""

import re

import cv2

from case import Case
from inputs import NUMPY_DTYPES, array

SPACE = "(RGBA?|BGRA?|GRAY|XYZ|YCrCb|YCR_CB|HSV|HLS|Lab|LAB|Luv|LUV|YUV)"


def convert(file, name):
    return Case(file, f"cv2.cvtColor(np.load(path), cv2.{name})")


def cases():
    for name in dir(cv2):
        if re.fullmatch(f"COLOR_{SPACE}2{SPACE}(_FULL)?", name):
            for dtype in ("uint8", "uint16") if name.startswith("COLOR_H") else ("uint8", "uint16", "float32"):
                yield convert(array(dtype, 1 if "GRAY2" in name else 3), name)
    for name in ("BGR2RGB", "BGR2GRAY", "GRAY2RGBA", "BGRA2RGBA", "RGBA2RGB", "RGB2HSV", "HSV2RGB"):
        for channels in (None, 2, 4, 5):
            yield convert(array("uint8", channels), f"COLOR_{name}")
    yield from (convert(array(dtype, 3), "COLOR_BGR2RGB") for dtype in NUMPY_DTYPES)
