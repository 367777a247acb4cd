"""Times the commands, each as a whole process, beside Python that does the same job with its imports already loaded.

Usage: python tests/bench/commands.py BUILD/bin/rangelens [SIZE...], with the reference libraries.
"""

import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

os.environ["KMP_BLOCKTIME"] = "10"
sys.path.append(str(Path(__file__).parents[1] / "reference"))

import cv2
import numpy as np
import torch
from PIL import Image

import library_jobs
import pictures
from libraries import NAMES, open_file

CORES = len(os.sched_getaffinity(0))
FILES = {"uint8": "JPEG", "uint16": "16-bit PNG", "float32": "float32 .npy"}
AUDITED_PIXELS = 100e6


def program_for(dtype, resizes):
    scaling = "Lambda(lambda x: np.array(x, np.float32) / 65535), " if dtype == "uint16" else ""
    geometry = "Resize(256), CenterCrop(224), " if resizes else ""
    steps = f"{geometry}ToTensor(), " if dtype == "uint8" else f"{scaling}ToTensor(), {geometry}"
    return steps + "Normalize([0.5], [0.25])"


def write(folder, size, dtype):
    pixels = pictures.photo(size, dtype)
    if dtype == "float32":
        np.save(path := folder / "0.npy", pixels)
    elif dtype == "uint16":
        Image.fromarray(pixels[..., 0]).save(path := folder / "0.png", compress_level=1)
    else:
        Image.fromarray(pixels).save(path := folder / "0.jpg", quality=90)
    return path


def summarise(value):
    if isinstance(value, Image.Image) and value.mode == "RGB":
        value.histogram()
    else:
        library_jobs.statistics(value if torch.is_tensor(value) else cv2.split(np.asarray(value)))


def inspect(path, code):
    summarise(value := open_file(path))
    for step in eval(f"[{code}]", NAMES):
        summarise(value := step(value))


def round_trip(path):
    before = open_file(path)
    np.array_equal(np.asarray(NAMES["ToPILImage"]()(NAMES["ToTensor"]()(before))), np.asarray(before))


def audit_one(code, path):
    for plane in eval(f"Compose([{code}])", NAMES)(open_file(path)).numpy():
        cv2.minMaxLoc(plane)
        cv2.meanStdDev(plane)


def seconds(job, runs):
    times = []
    for _ in range(runs):
        time.sleep(0.02)
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*arguments):
    environment = {key: value for key, value in os.environ.items() if key != "LD_LIBRARY_PATH"}
    done = subprocess.run([sys.argv[1], *arguments], stdout=subprocess.DEVNULL, env=environment)
    if done.returncode not in (0, 1):
        sys.exit(f"rangelens could not do this: {arguments}")


def jobs(pool, folder, size, dtype):
    path = write(folder, size, dtype)
    plain, resizing = program_for(dtype, False), program_for(dtype, True)
    yield "inspect", ("inspect", path, "-c", plain), partial(inspect, path, plain)
    yield "inspect, resizing", ("inspect", path, "-c", resizing), partial(inspect, path, resizing)
    yield "roundtrip", ("roundtrip", path), partial(round_trip, path)
    count = int(np.clip(AUDITED_PIXELS / np.prod(size), 2, 500))
    for number in range(1, count):
        path.with_stem(str(number)).hardlink_to(path)
    files = list(folder.iterdir())
    yield f"audit {count}", ("audit", folder, "-c", plain), partial(pool.map, partial(audit_one, plain), files)


def main():
    cv2.ipp.setUseIPP(True)
    print(f"Starting the program takes {seconds(partial(run, '--version'), 9) * 1e3:.1f} ms.\n")
    print("| Size | File | Job | RangeLens, ms | Python, ms | Ratio |\n" + "| --- " * 6 + "|")
    # Forked now, each worker keeps torch on one thread.
    with multiprocessing.get_context("fork").Pool(CORES) as pool:
        torch.set_num_threads(CORES)
        for size, dtype in ((size, dtype) for size in sys.argv[2:] or pictures.SIZES for dtype in pictures.DTYPES):
            runs = 1 if size == "100MP" else 3
            with tempfile.TemporaryDirectory() as folder:
                for name, arguments, python in jobs(pool, Path(folder), pictures.SIZES[size], dtype):
                    ours, theirs = seconds(partial(run, *arguments), runs), seconds(python, runs)
                    figures = f"{ours * 1e3:.0f} | {theirs * 1e3:.1f} | {theirs / ours:.2f}"
                    print(f"| {size} | {FILES[dtype]} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
