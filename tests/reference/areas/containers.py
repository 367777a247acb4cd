""".npz, .safetensors and .pt, and each loader on the other formats."""

import io
from argparse import Namespace
from collections import OrderedDict
from fractions import Fraction

import numpy as np
import safetensors.torch
import torch
from torchvision import tv_tensors

from case import Case
from inputs import DTYPES, array, numbers, picture, write

LOAD_FILE = "from safetensors.torch import load_file\nload_file(path)"
LOAD_FILE_FOR_NUMPY = "from safetensors.numpy import load_file\nload_file(path)"


def tensor(dtype, shape=(3, 4)):
    if dtype == "bfloat16":
        return tensor("float32", shape).bfloat16()
    return torch.from_numpy(numbers(dtype, shape))


def saved(name, content):
    stream = io.BytesIO()
    torch.save(content, stream)
    return write(f"torch_{name}.pt", stream.getvalue())


def zipped(name, save):
    stream = io.BytesIO()
    mask = np.asfortranarray(numbers("int16", (4, 5)).astype(">i2"))
    save(stream, name=np.array("lake"), image=numbers("float32", (3, 4, 5)), mask=mask)
    return write(f"npz_{name}.npz", stream.getvalue())


def torch_cases():
    file = saved("dtypes", {dtype: tensor(dtype) for dtype in DTYPES})
    for dtype in DTYPES:
        yield Case(file, f"torch.load(path, map_location='cpu', weights_only=True)['{dtype}']")
    whole = tensor("float32", (3, 5, 6))
    yield Case(saved("strided", whole.permute(1, 2, 0)[2:, ::2]), "torch.load(path)", details=True)
    state = OrderedDict(wide=whole[0, :1].expand(4, 6), weight=torch.nn.Parameter(whole))
    facts = {"epoch": -70000, "rate": 0.25, "name": "é", "size": whole.shape, "none": None, "seen": 2**40}
    file = saved("nested", [{"state": state, 7: (whole[1], facts)}])
    yield Case(file, "torch.load(path)[0]['state']['wide']", details=True)
    torch.serialization.set_crc32_options(False)
    yield Case(saved("without_checksums", whole), "torch.load(path)")
    torch.serialization.set_crc32_options(True)
    yield Case(file, "x, facts = torch.load(path)[0][7]\nx * facts['rate'] + facts['epoch'] + facts['size'][1]")


def foreign_cases():
    whole, load = tensor("float32", (3, 5, 6)), "torch.load(path, weights_only=False)"
    yield Case(saved("tv_image", tv_tensors.Image(whole)), load)
    beside = {"args": Namespace(lr=0.1), "score": np.float64(2), "ids": torch.arange(3), "x": whole}
    yield Case(saved("beside_objects", beside), load + "['x']")
    stream = io.BytesIO()
    np.savez(stream, label=3, image=numbers("uint8", (4, 5)))
    write("npz_scalar_first.npz", stream.getvalue())


def write_refused_files():
    """For tests/io."""
    saved("fraction", Fraction(1, 3))
    cycle = []
    cycle.append(cycle)
    saved("cycle", cycle)


def cases():
    write_refused_files()
    yield from torch_cases()
    yield from foreign_cases()
    for file in (zipped("stored", np.savez), zipped("deflated", np.savez_compressed)):
        for key in ("image", "mask", "missing"):
            yield Case(file, f"np.load(path)['{key}']", details=True)
    tensors = write("dtypes.safetensors", safetensors.torch.save({dtype: tensor(dtype) for dtype in DTYPES}))
    for dtype in DTYPES:
        yield Case(tensors, f"{LOAD_FILE}['{dtype}']")
    pair = write("pair.safetensors", safetensors.torch.save({"mask": tensor("int64"), "image": tensor("uint8")}))
    yield Case(pair, f"{LOAD_FILE_FOR_NUMPY}['mask']")
    yield Case(pair, "torch.load(path)['mask']")
    for file in (picture("L"), array("uint8"), "npz_stored.npz"):
        yield Case(file, "torch.load(path)")
        yield Case(file, LOAD_FILE)
    for file in (picture("L"), pair):
        yield Case(file, "np.load(path)")
    for file in (pair, "npz_stored.npz", "torch_strided.pt"):
        yield Case(file, "Image.open(path)")
