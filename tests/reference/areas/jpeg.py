"""Every kind of JPEG that Pillow writes, its orientation, and damage."""

import struct

from PIL import Image

from case import Case
from inputs import encode, image, picture, write


def kinds():
    noise = image("RGB", 21, 19)
    for subsampling in ("4:4:4", "4:2:2", "4:2:0"):
        yield subsampling.replace(":", ""), encode(noise, "JPEG", subsampling=subsampling, optimize=True)
    yield "grey", encode(noise.convert("L"), "JPEG", optimize=True)
    yield "progressive", encode(noise, "JPEG", progressive=True)
    yield "untransformed", encode(noise, "JPEG", keep_rgb=True, optimize=True)
    yield "restarts", encode(noise, "JPEG", restart_marker_blocks=1, optimize=True)
    # Large enough to be shared between two cores.
    yield "large", encode(image("RGB", 3, 9).resize((1203, 1757)), "JPEG", quality=8, optimize=True)


def orientations():
    for name, order, mark in (("little", "<", b"II"), ("big", ">", b"MM")):
        exif = b"Exif\0\0" + mark + struct.pack(order + "HIHHHIHHI", 42, 8, 1, 0x0112, 3, 1, 6, 0, 0)
        yield f"exif_{name}_endian", encode(image("L"), "JPEG", exif=exif, optimize=True)
    yield "xmp", encode(image("L"), "JPEG", xmp=b'<x tiff:Orientation="5"/>', optimize=True)


def damage():
    whole = encode(Image.radial_gradient("L").resize((40, 40)), "JPEG", optimize=True)
    yield "cut_in_header", whole[:60]
    yield "cut_in_pixels", whole[:-30]
    yield "cut_progressive", encode(image("L", 16, 16), "JPEG", progressive=True)[:-2]
    yield "padding_for_end", whole[:-2] + bytes(16)
    yield "early_end", whole[:-30] + whole[-2:]
    yield "trailing_bytes", whole + b"more"


def cases():
    yield Case(picture("CMYK"), details=True)
    for name, content in (*kinds(), *orientations(), *damage()):
        yield Case(write(f"jpeg_{name}.jpg", content), details=True)
