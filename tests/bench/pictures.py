"""The inputs of the benchmarks."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

SAMPLES = Path(__file__).parents[2] / "resources" / "samples"
SIZES = {"32x32": (32, 32), "500x375": (500, 375), "12MP": (4000, 3000), "100MP": (11548, 8660)}
DTYPES = ("uint8", "uint16", "float32")
Image.MAX_IMAGE_PIXELS = None


def photo(size, dtype, seed=0):
    """The sample, with a camera's grain. Floats lie in 0..1."""
    rng = np.random.default_rng(seed)
    pixels = cv2.resize(np.array(Image.open(SAMPLES / "lake.jpg")), size).astype(np.float32)
    grain = rng.standard_normal((min(size[1], 509), size[0], 1), np.float32) * 4
    pixels += np.resize(grain, (size[1], size[0], 1))
    pixels = np.clip(pixels, 0, 255, out=pixels)
    pixels *= np.float32({"uint8": 1, "uint16": 257, "float32": 1 / 255}[dtype])
    return pixels.astype(dtype, copy=False)


def mask(size):
    return np.array(Image.open(SAMPLES / "lake_labels.png").resize(size, Image.NEAREST))
