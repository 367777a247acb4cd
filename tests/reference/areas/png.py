"""Every kind of PNG, and the damage that Pillow does and does not put up with."""

import zlib

import numpy as np
from PIL import Image

from case import Case
from inputs import encode, generator, picture, write
from png_writer import chunk, noise_rows, png

DEPTHS = {0: (1, 2, 4, 8, 16), 2: (8, 16), 3: (1, 2, 4, 8), 4: (8, 16), 6: (8, 16)}


def kinds():
    for colour, depths in DEPTHS.items():
        for depth in depths:
            yield f"type{colour}_{depth}bit", png(19, 6, depth, colour)
    for colour, depth in ((0, 1), (0, 16), (2, 8), (3, 4), (4, 16)):
        yield f"type{colour}_{depth}bit_interlaced", png(11, 10, depth, colour, interlaced=True)
    yield "tiny_interlaced", png(2, 1, 8, 0, interlaced=True)
    regions = Image.fromarray(generator("regions").integers(0, 4, (3, 4), np.uint8) * 60)
    regions = regions.resize((150, 40), Image.NEAREST).rotate(12)
    yield "regions_l", encode(regions, "PNG")
    yield "regions_rgb", encode(regions.convert("RGB"), "PNG")


def metadata():
    for colour, depth, body in (
        (0, 1, b"\0\1"),
        (0, 4, b"\0\7"),
        (2, 16, b"abcdef"),
        (3, 2, b"\xff\0"),
        (3, 4, b"abc"),
    ):
        yield f"type{colour}_{depth}bit_transparent", png(4, 3, depth, colour, before=chunk(b"tRNS", body))
    keyed = zlib.compress(b"\0" + bytes([200, 90, 10, 30, 60, 90]))
    yield "keyed_colour", png(2, 1, 8, 2, before=chunk(b"tRNS", bytes([0, 200, 0, 90, 0, 10])), stream=keyed)
    exif = Image.Exif()
    exif[0x0112] = 8
    profile = b"Raw profile type exif\0\0" + zlib.compress(b"\nexif\n32\n" + exif.tobytes().hex().encode() + b"\n")
    yield "exif", png(4, 3, 8, 0, after=chunk(b"eXIf", exif.tobytes()[6:]))
    yield "exif_as_text", png(4, 3, 8, 0, before=chunk(b"zTXt", profile))
    yield "xmp", png(4, 3, 8, 0, before=chunk(b"iTXt", b"XML:com.adobe.xmp\0\0\0\0\0<tiff:Orientation>3<"))


def damage():
    whole, rows = png(9, 6, 8, 0), noise_rows(9, 6, 8, 0)
    for name, end in (("header", 20), ("pixels", -40), ("stream_checksum", -18), ("end", -12)):
        yield f"cut_in_{name}", whole[:end]
    yield "cut_in_text", png(9, 6, 8, 0, after=chunk(b"tEXt", b"key\0" + b"x" * 20))[:-25]
    yield "header_checksum", whole[:29] + b"oops" + whole[33:]
    yield "pixels_checksum", whole[:-16] + b"oops" + whole[-12:]
    yield "stream_checksum", png(9, 6, 8, 0, stream=zlib.compress(b"".join(rows))[:-4] + b"oops")
    yield "trailing_bytes", whole + b"more"
    for name, changed in (
        ("extra_rows", rows * 2),
        ("missing_rows", rows[:4]),
        ("bad_filter", [b"\7" * 10, *rows[1:]]),
    ):
        yield name, png(9, 6, 8, 0, stream=zlib.compress(b"".join(changed)))


def cases():
    for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "I;16"):
        yield Case(picture(mode), "Image.open(path)", details=True)
    for name, content in (*kinds(), *metadata(), *damage()):
        yield Case(write(f"png_{name}.png", content), details=True)
    yield Case(write("png_misnamed.JPG", png(4, 3, 8, 2)))
