"""Files for the tests of findings."""

import json

import numpy as np
from PIL import Image

from case import Case
from inputs import DATA, encode, write, write_array
from pasting import mask, photo


def masks():
    ids = np.array(Image.open(DATA / mask()))
    palette = Image.fromarray(ids)
    palette.putpalette([value for i in range(256) for value in (i * 128 % 256, i // 2 * 64 % 256, i * 9 % 256)])
    on = np.isin(ids, (1, 7)).astype(np.uint8)
    yield "blocks_palette.png", palette
    yield "blocks_colours.png", palette.convert("RGB")
    yield "blocks_01.png", Image.fromarray(on)
    yield "blocks_255.png", Image.fromarray(on * 255)
    yield "blocks_255.jpg", Image.fromarray(on * 255)
    yield "blocks_trimap.png", Image.fromarray(np.array([1, 3, 2], np.uint8)[ids % 3])
    yield "blocks_instances.png", Image.fromarray(ids.astype(np.uint16) % 4 * 256 + (ids == 7))
    yield "blocks_wide_ids.png", Image.fromarray(ids.astype(np.uint16) % 9 * 101)
    yield "blocks_small16.png", Image.fromarray(ids.astype(np.uint16))


def cases():
    for name, image in masks():
        yield Case(write(name, encode(image, "JPEG" if name.endswith(".jpg") else "PNG")))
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
    names = (photo(), "dark_photo.png", "mode_rgb.png")
    pixels = np.concatenate([np.array(Image.open(DATA / name)).reshape(-1, 3) for name in names]) / 255
    write("pooled.json", json.dumps({"mean": pixels.mean(0).tolist(), "std": pixels.std(0).tolist()}).encode())
