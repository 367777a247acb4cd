"""Writes the kinds of PNG that Pillow reads but cannot write."""

import struct
import zlib

import numpy as np

SAMPLES = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def noise_rows(width, height, depth, colour, interlaced=False):
    """Any bytes are valid residuals, so this gives noise under each of the five filters in turn."""
    rng, rows = np.random.default_rng(depth + colour), []
    for top, left, down, across in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        size = (len(range(left, width, across)) * SAMPLES[colour] * depth + 7) // 8
        for _ in range(top, height if size else 0, down):
            rows.append(bytes([(len(rows) + 4) % 5]) + rng.bytes(size))
    return rows


def png(width, height, depth, colour, interlaced=False, *, stream=None, before=b"", after=b""):
    stream = stream or zlib.compress(b"".join(noise_rows(width, height, depth, colour, interlaced)))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, interlaced))
    palette = chunk(b"PLTE", np.random.default_rng(0).bytes(3 << depth)) if colour == 3 else b""
    pixels = chunk(b"IDAT", stream[:9]) + chunk(b"IDAT", stream[9:])
    return b"\x89PNG\r\n\x1a\n" + header + palette + before + pixels + after + chunk(b"IEND", b"")
