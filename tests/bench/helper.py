"""Times the Python helper. Usage: PYTHONPATH=resources/python python tests/bench/helper.py, with torchvision."""

import os
import socket
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torchvision import transforms

import rangelens


def milliseconds(job, window):
    times = []
    for _ in range(15):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
        try:
            os.close(socket.recv_fds(window, 999, 1)[1][0])
        except BlockingIOError:
            continue
    return 1000 * statistics.median(times)


def measure(shape, window):
    image = Image.fromarray(np.random.default_rng(0).integers(0, 256, shape, np.uint8))
    tensor = transforms.ToTensor()(image)
    pipeline = transforms.Compose(
        [transforms.Resize(256), transforms.RandomCrop(224), transforms.ToTensor(), transforms.Normalize(0.5, 0.5)]
    )
    jobs = {
        "show(PIL image)": lambda: rangelens.show(image),
        "show(float32 tensor)": lambda: rangelens.show(tensor),
        "pipeline(image)": lambda: pipeline(image),
        "trace(pipeline, image)": lambda: rangelens.trace(pipeline, image),
    }
    for name, job in jobs.items():
        print(f"{shape[1]}x{shape[0]}  {name:24} {milliseconds(job, window):7.1f} ms")


torch.set_num_threads(1)
with tempfile.TemporaryDirectory() as runtime, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
    os.environ["XDG_RUNTIME_DIR"] = runtime
    Path(runtime, "rangelens").mkdir(0o700)
    listener.bind(f"{runtime}/rangelens/window")
    listener.setblocking(False)
    measure((224, 224, 3), listener)
    measure((3000, 4000, 3), listener)
