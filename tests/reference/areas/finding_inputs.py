"""Files for the tests of findings."""

import numpy as np
from PIL import Image

from case import Case
from inputs import DATA, encode, write, write_array
from pasting import photo


def cases():
    picture = Image.open(DATA / photo())
    grey = np.array(picture.convert("L"))
    holes = np.where(grey > 200, np.nan, grey / 255).astype(np.float32)
    yield Case(write("grey_photo.png", encode(Image.fromarray(grey), "PNG")))
    yield Case(write("shallow16.png", encode(Image.fromarray(grey.astype(np.uint16) * 13 + 300), "PNG")))
    yield Case(write("dark_photo.png", encode(picture.point(lambda value: value // 100), "PNG")))
    yield Case(write("blank.png", encode(Image.new("L", (6, 5)), "PNG")))
    yield Case(write_array("floats_to_255.npy", np.array(picture, np.float32)[:12, :14] * 1.5))
    yield Case(write_array("metres.npy", grey[:12, :14].astype(np.float32) * 0.377))
    yield Case(write_array("holes.npy", holes[-12:, -14:]))
