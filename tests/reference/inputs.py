"""Small input files. Each function writes one to data/, the same every time, and returns its name."""

import io
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

DATA = Path(__file__).parent / "data"

NUMPY_DTYPES = ["bool", "uint8", "int8", "int16", "uint16", "int32", "int64", "float16", "float32", "float64"]
DTYPES = [*NUMPY_DTYPES, "bfloat16"]
MODES = ["1", "L", "LA", "P", "RGB", "RGBA", "RGBX", "CMYK", "YCbCr", "HSV", "I", "I;16", "I;16B", "F"]


def generator(name):
    return np.random.default_rng(zlib.crc32(name.encode()))


def write(name, content):
    (DATA / name).write_bytes(content)
    return name


def write_array(name, values):
    np.save(DATA / name, values)
    return name


def encode(image, file_format, **options):
    content = io.BytesIO()
    image.save(content, file_format, **options)
    return content.getvalue()


def numbers(dtype, shape):
    """Integers over their whole range. Floats in 0..1, with a few beyond it, which conversions wrap."""
    rng = generator(dtype)
    if dtype == "bool":
        return rng.random(shape) < 0.5
    if np.dtype(dtype).kind == "f":
        values, edges = rng.random(shape).astype(dtype), [0, 1, 0.5, 1.01, -0.01, 254.5, -3]
    else:
        low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
        values, edges = rng.integers(low, high, shape, dtype, endpoint=True), [0, 1, low, high, high // 2, 127]
    values.flat[: len(edges)] = edges
    return values


def array(dtype, channels=None):
    """HxW, or HxWxC. uint8 with three channels holds every value."""
    size = (9, 10) if (dtype, channels) == ("uint8", 3) else (5, 6)
    values = numbers(dtype, (*size, channels) if channels else size)
    if size == (9, 10):
        values.flat[:256] = generator(dtype).permutation(256)
    return write_array(f"{dtype}_{channels}ch.npy" if channels else f"{dtype}.npy", values)


def image(mode, width=7, height=5):
    """A PIL image of noise."""
    rng = generator(mode)
    result = Image.frombytes(mode, (width, height), rng.bytes(4 * width * height))
    if mode == "P":
        result.putpalette(rng.bytes(768))
    return result


def picture(mode):
    """A PNG, or for CMYK a JPEG."""
    if mode == "CMYK":
        return write("cmyk.jpg", encode(image(mode), "JPEG"))
    return write(f"mode_{mode.replace(';', '').lower()}.png", encode(image(mode), "PNG"))


def pil_source(mode):
    """A file, and the Python expression that makes a PIL image of this mode from it."""
    if mode in ("RGBX", "YCbCr", "HSV"):
        return array("uint8", 4 if mode == "RGBX" else 3), f"ToPILImage(mode='{mode}')(np.load(path))"
    if mode in ("I", "F"):
        return array("int32" if mode == "I" else "float32"), "Image.fromarray(np.load(path))"
    if mode == "I;16B":
        return write_array("big_endian.npy", numbers("uint16", (5, 6)).astype(">u2")), "Image.fromarray(np.load(path))"
    return picture(mode), "Image.open(path)"


def tensor_source(dtype, channels=3):
    """A file, and the Python expression that makes a CxHxW tensor of this dtype from it."""
    if dtype == "bfloat16":
        return array("float32", channels), "v2.ToDtype(torch.bfloat16)(ToTensor()(np.load(path)))"
    return array(dtype, channels), f"{'v2.ToImage' if dtype == 'uint8' else 'ToTensor'}()(np.load(path))"
