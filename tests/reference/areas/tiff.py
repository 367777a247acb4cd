"""TIFF in each of Pillow's modes, layouts and orientations, and what only tifffile reads."""

import io

import tifffile

from case import Case
from inputs import encode, generator, image, numbers, picture, write

IMREAD = "import tifffile\ntifffile.imread(path)"


def stored(name, dtype, shape, **options):
    content = io.BytesIO()
    values = generator(name).permutation(numbers(dtype, shape).ravel()).reshape(shape)
    tifffile.imwrite(content, values, software=False, **options)
    return write(f"tiff_{name}.tif", content.getvalue())


def written_by_pillow():
    for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "CMYK", "LAB", "I", "I;16", "I;16B", "F"):
        yield f"mode_{mode.replace(';', '').lower()}", encode(image(mode), "TIFF")
    for compression in ("tiff_lzw", "packbits", "jpeg"):
        yield compression.removeprefix("tiff_"), encode(image("RGB"), "TIFF", compression=compression)
    yield "fax", encode(image("1"), "TIFF", compression="group4")
    for compression in ("jpeg", "tiff_lzw"):
        yield f"ycbcr_{compression.removeprefix('tiff_')}", encode(image("YCbCr"), "TIFF", compression=compression)
    for orientation in range(2, 9):
        yield f"orientation{orientation}", encode(image("RGB"), "TIFF", tiffinfo={0x0112: orientation})
    yield "sideways_mapped", encode(image("L"), "TIFF", tiffinfo={0x0112: 6})
    yield "cut", encode(image("RGB"), "TIFF")[:-20]


def read_by_both():
    yield stored("tiled", "uint8", (18, 21), tile=(16, 16), compression="zlib", predictor=True)
    yield stored("big", "uint16", (5, 6), bigtiff=True, rowsperstrip=2)
    yield stored("big_big_endian", "uint8", (5, 6), bigtiff=True, byteorder=">")
    yield stored("inverted", "uint8", (5, 6), photometric="miniswhite")
    yield stored("inverted_bits", "bool", (5, 11), photometric="miniswhite")
    yield stored("rgb16", "uint16", (5, 6, 3), photometric="rgb")
    yield stored("premultiplied", "uint8", (5, 6, 4), photometric="rgb", extrasamples=["assocalpha"])
    yield stored("padded", "uint8", (5, 6, 5), photometric="rgb", extrasamples=["unspecified"] * 2)
    yield stored("pages", "uint8", (2, 5, 6), metadata=None)
    yield stored("shaped", "float32", (2, 2, 5, 6))
    yield stored("imagej", "uint16", (3, 2, 5, 6), imagej=True)
    for compression in (None, "zlib"):
        kind = compression or "raw"
        yield stored(f"planar_{kind}", "uint8", (3, 5, 6), photometric="rgb", planarconfig=2, compression=compression)
        yield stored(f"bands_{kind}", "uint8", (3, 5, 6), photometric=1, planarconfig=2, compression=compression)
        for dtype in ("int16", "uint16", "float32"):
            yield stored(f"big_endian_{dtype}_{kind}", dtype, (5, 6), byteorder=">", compression=compression)
    yield stored("float64", "float64", (5, 6))
    yield stored("float16_rgb", "float16", (5, 6, 3), photometric="rgb")
    yield stored("multispectral", "uint16", (5, 6, 7), photometric="minisblack", planarconfig=1)


def cases():
    for name, content in written_by_pillow():
        yield Case(write(f"tiff_{name}.tif", content), details=True)
    for file in read_by_both():
        yield Case(file, "Image.open(path)")
        yield Case(file, IMREAD, details=True)
    yield Case(stored("planar16", "uint16", (3, 5, 6), photometric="rgb", planarconfig=2), IMREAD)
    yield Case(picture("L"), IMREAD)
