"""Shows how the commands' CPU time and peak memory grow when one size of the input grows tenfold.

Usage: PYTHONPATH=resources/python python tests/bench/scaling.py BINARY, with torchvision and GNU time.
"""

import argparse
import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

import rangelens


class Case(NamedTuple):
    name: str
    sizes: tuple[int, ...]
    # Writes the input of a size into a folder, and returns the command's arguments.
    prepare: Callable[[Path, int], list]


def picture(shape, dtype=np.uint8):
    levels = np.random.default_rng(0).integers(0, 65536, shape, np.uint16)
    if dtype == np.float32:
        return levels / dtype(65535)
    return levels.astype(dtype)


def mask(shape, dtype=np.uint8, classes=21, patch=50):
    """Square patches, of which any `classes` in a row differ."""
    rows, columns = (-(-length // patch) for length in shape)
    ids = np.resize(np.random.default_rng(0).permutation(classes), (rows, columns)).astype(dtype)
    return ids.repeat(patch, 0).repeat(patch, 1)[: shape[0], : shape[1]]


def colour_mask(shape):
    return picture((21, 3))[mask(shape)]


def colour_picture(shape, dtype):
    return picture((*shape, 3), dtype)


def inspect(folder, values, role, code):
    path = folder / "input.npy"
    np.save(path, values)
    (folder / "code.py").write_text(code)
    return ["inspect", path, "--as", role, "-f", folder / "code.py"]


def pixels(name, make, role, code):
    def prepare(folder, count):
        height = round((count * 3 / 4) ** 0.5)
        return inspect(folder, make((height, count // height)), role, f"x = np.load(path)\n{code}")

    return Case(f"Pixels: {name}", (1_200_000, 12_000_000), prepare)


def stages(name, values, role, steps, last):
    """The loader and `last`, which has three steps, count too."""

    def prepare(folder, count):
        lines = ["x = np.load(path)", *(steps[i % len(steps)] for i in range((count - 4) // len(steps) * len(steps)))]
        return inspect(folder, values, role, "\n".join([*lines, last]))

    return Case(f"Stages: {name}", (100, 1000, 9999), prepare)


def labels(name, dtype, code):
    def prepare(folder, count):
        return inspect(folder, mask((1000, 1000), dtype, count, patch=4), "mask", f"x = np.load(path)\n{code}")

    return Case(f"Labels: {name}", (60, 600, 6000, 60000), prepare)


def channels(dtype):
    def prepare(folder, count):
        code = "x = torch.from_numpy(np.load(path)).float() / 2"
        return [*inspect(folder, picture((count, 64, 64), dtype), "image", code), "--axes", "CHW"]

    return Case(f"Channels: {dtype.__name__}", (20, 200, 2000), prepare)


def audit(folder, count):
    for name, values in ("images", picture((64, 64, 3))), ("masks", mask((64, 64), patch=8)):
        (folder / name).mkdir()
        Image.fromarray(values).save(folder / name / "0.png")
        for number in range(1, count):
            (folder / name / f"{number}.png").hardlink_to(folder / name / "0.png")
    code = "ToTensor()(Image.open(path)), ToTensor()(Image.open(mask_path))"
    return ["audit", folder / "images", "--masks", folder / "masks", "-c", code]


def recording(folder, count):
    steps = [lambda x: x * 2, lambda x: x[:, ::-1], lambda x: x / 2, lambda x: x[::-1]] * (count // 4)
    rangelens.trace(steps, picture((64, 64, 3), np.float32), save=folder / "steps.npz")
    return ["inspect", folder / "steps.npz"]


def cases():
    normalise = "Normalize([0.5] * 3, [0.25] * 3)(torch.from_numpy(x).permute(2, 0, 1).float() / {})"
    for dtype, white in (np.uint8, 255), (np.uint16, 65535), (np.float32, 1):
        yield pixels(f"{dtype.__name__} image", partial(colour_picture, dtype=dtype), "image", normalise.format(white))
    flip = "torch.from_numpy(x[:, ::-1].copy()).long()"
    for dtype in np.uint8, np.uint16, np.int64, np.float32:
        yield pixels(f"{dtype.__name__} mask", partial(mask, dtype=dtype), "mask", flip)
    yield pixels("colour mask", colour_mask, "mask", flip)
    blend = "Resize(x.shape[0] * 7 // 10)(torch.from_numpy(x)[None])"
    yield pixels("blended float32 mask, fixed", partial(mask, dtype=np.float32), "mask", blend)
    yield pixels("blended uint8 mask, fixed", mask, "mask", blend)

    image, ids = picture((32, 32, 3)), mask((32, 32), patch=4)
    moves = ["x = x[:, ::-1]", "x = x.astype(np.float32)", "x = x + 1", "x = x - 1", "x = x.astype(np.uint8)"]
    yield stages("image", image, "image", moves, "ToTensor()(x).float() * 2")
    yield stages("image, fixed", image, "image", moves, "ToTensor()(x).float() / 255")
    yield stages("mask", ids, "mask", moves, "torch.from_numpy(x.copy()).long()")
    yield stages("mask, fixed", ids, "mask", moves, "ToTensor()(x.copy()).long()")
    yield stages("image, scaled and clipped", image, "image", ["x = x / 255", "x = x.clip(0, 1)", "x = x * 255"], "x")

    yield labels("uint16", np.uint16, flip)
    yield labels("int64", np.int64, flip)
    yield labels("int32, merged and fixed", np.int32, "x.astype(np.uint8)")
    yield labels("int32, scaled and fixed", np.int32, "x / 255")
    for dtype in np.uint8, np.uint16, np.float32:
        yield channels(dtype)
    yield Case("Audit: pairs of files", (200, 2000), audit)
    yield Case("Recording: steps", (20, 200), recording)


def measure(command, folder):
    """Milliseconds of CPU time, and megabytes. GNU time gives the peak, which a child of this process would inherit."""
    with (folder / "errors").open("w") as errors:
        timed = ["time", "--quiet", "--format=%M", f"--output={folder / 'peak'}", *command]
        _, status, usage = os.wait4(subprocess.Popen(timed, stdout=subprocess.DEVNULL, stderr=errors).pid, 0)
    if os.waitstatus_to_exitcode(status) > 1:
        raise SystemExit(f"{shlex.join(map(str, command))}: {(folder / 'errors').read_text()}")
    return 1000 * (usage.ru_utime + usage.ru_stime), int((folder / "peak").read_text()) / 1024


def row(case, binary):
    figures = []
    for size in case.sizes:
        with tempfile.TemporaryDirectory() as name:
            command = [binary, *case.prepare(Path(name), size)]
            # The quicker of two, since memory that the system has never used takes longer to clear.
            json, json_peak = min(measure([*command, "--json"], Path(name)) for _ in range(2))
            tables, tables_peak = min(measure(command, Path(name)) for _ in range(2))
        figures.append((json, tables, max(json_peak, tables_peak)))
    growth = [[large / small for small, large in zip(*pair, strict=True)] for pair in pairwise(figures)]
    cells = [" → ".join(f"{number:,.0f}" for number in column) for column in (case.sizes, *zip(*figures, strict=True))]
    time, memory = max(max(step[:2]) for step in growth), max(step[2] for step in growth)
    return f"| {case.name} | {' | '.join(cells)} | {time:.1f} | {memory:.1f} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--only", default="", help="run the cases whose name contains this")
    options = parser.parse_args()
    print("| Input | Size | JSON, ms | Tables, ms | Peak, MB | Most growth in time | In memory |")
    print("| --- |" + " ---: |" * 6)
    for case in cases():
        if options.only in case.name:
            print(row(case, options.binary), flush=True)


if __name__ == "__main__":
    main()
