"""BMP, GIF, WebP, PNM and PFM."""

import struct

from PIL import Image

from case import Case
from inputs import encode, generator, image, write


def bmp(bits, pixels, table=b"", compression=0, height=2):
    colours = len(table) // 4 if bits <= 8 else 0
    header = struct.pack("<IiiHHIIiiII", 40, 4, height, 1, bits, compression, len(pixels), 0, 0, colours, 0)
    return b"BM" + struct.pack("<III", 0, 0, 54 + len(table)) + header + table + pixels


def bitmaps():
    noise = generator("bmp").bytes
    for mode in ("1", "L", "P", "RGB", "RGBA"):
        yield f"mode_{mode.lower()}", encode(image(mode), "BMP")
    yield "4bit", bmp(4, noise(8), noise(64))
    yield "555_top_down", bmp(16, noise(16), height=-2)
    yield "565", bmp(16, noise(16), struct.pack("<III", 0xF800, 0x7E0, 0x1F), compression=3)
    yield "rle8", bmp(8, bytes([0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 1, 0, 9, 2, 0, 1]), noise(16), compression=1)
    yield "rle4", bmp(4, bytes([0, 4, 0x12, 0x30, 0, 0, 4, 0x21, 0, 1]), noise(16), compression=2)
    yield "cut", encode(image("RGB"), "BMP")[:-30]


def gifs():
    few = image("RGB", 17, 18).quantize(7)
    yield "interlaced", encode(few, "GIF", interlace=True)
    yield "transparent", encode(few, "GIF", transparency=2, interlace=False)
    yield "grey", encode(image("L"), "GIF", optimize=False, transparency=9)
    yield "animated", encode(few, "GIF", save_all=True, append_images=[few.rotate(180)])
    whole = encode(few, "GIF", transparency=3)
    yield "wider_screen", whole[:6] + struct.pack("<HH", 20, 19) + whole[10:]
    yield "cut", whole[:-30]


def webps():
    for mode in ("RGB", "RGBA"):
        frames = {"save_all": True, "append_images": [image(mode).rotate(180)]}
        yield f"lossy_{mode.lower()}", encode(image(mode), "WEBP")
        yield f"lossless_{mode.lower()}", encode(image(mode), "WEBP", lossless=True)
        yield f"animated_{mode.lower()}", encode(image(mode), "WEBP", **frames)
    exif = Image.Exif()
    exif[0x0112] = 6
    yield "exif", encode(image("RGB"), "WEBP", exif=exif)
    yield "cut", encode(image("RGB"), "WEBP")[:-10]


def anymaps():
    for mode in ("1", "L", "RGB", "I;16", "F"):
        yield f"mode_{mode.replace(';', '').lower()}", encode(image(mode), "PPM")
    yield "plain_bits", b"P1\r\n# a comment\r\n3 2\r\n011\r\n1 0 0"
    yield "plain_grey", b"P2 3 2 6 0 1 2 # more\n 3 5 6\n"
    yield "plain_colour", b"P3 2 1 1000 0 1 2 500 999 1000"
    yield "10bit", b"P5 2 2 1023\n" + struct.pack(">4H", 0, 511, 1023, 2000)
    yield "colour16", b"P6 2 2 65535\n" + generator("pnm").bytes(24)
    yield "big_endian", b"Pf 2 2 2.0\n" + struct.pack(">4f", 0.5, -1, 3e9, 7)
    yield "cut", encode(image("RGB"), "PPM")[:-1]


def cases():
    for extension, files in (("bmp", bitmaps()), ("gif", gifs()), ("webp", webps()), ("pnm", anymaps())):
        for name, content in files:
            yield Case(write(f"{extension}_{name}.{extension}", content), details=True)
