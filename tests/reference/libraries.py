"""Runs a program with the real Pillow, NumPy, torch, torchvision and cv2."""

import ast
import math
import random
import warnings
from types import SimpleNamespace

import cv2
import numpy as np
import torch
import torchvision
from PIL import Image, ImageOps
from torchvision import transforms, tv_tensors
from torchvision.transforms import functional, v2

warnings.simplefilter("ignore")
torch.set_num_threads(1)
cv2.ipp.setUseIPP(False)

NAMES = {
    **{name: item for module in (v2, transforms) for name, item in vars(module).items() if name[0].isupper()},
    **{"np": np, "torch": torch, "torchvision": torchvision, "cv2": cv2, "Image": Image, "ImageOps": ImageOps},
    **{"transforms": transforms, "T": transforms, "v2": v2, "TF": functional, "tv_tensors": tv_tensors},
    **{name: getattr(torchvision.io, name) for name in ("decode_image", "read_image", "ImageReadMode")},
    **{"math": math, "random": random, "nn": torch.nn},
    "F": SimpleNamespace(**{**vars(torch.nn.functional), **vars(functional)}),
}


def open_file(path):
    return np.load(path) if path.suffix == ".npy" else Image.open(path)


def evaluate(code, path, mask_path, seed):
    """The value of the program's last statement, which is an expression. A transform is applied to the file."""
    if not code:
        return open_file(path)
    tree = ast.parse(code)
    result = ast.unparse(tree.body.pop().value)
    names = {**NAMES, "path": str(path), "mask_path": str(mask_path)}
    torch.manual_seed(seed)
    np.random.seed(seed)
    random.seed(seed)
    exec(compile(tree, "<program>", "exec"), names)
    value = eval(result, names)
    if isinstance(value, list | tuple) and callable(value[0]):
        value = transforms.Compose(value)
    if callable(value):
        value = value(open_file(path))
    return value[-1] if isinstance(value, list | tuple) else value


def to_array(value):
    if isinstance(value, torch.Tensor):
        return (value.float() if value.dtype == torch.bfloat16 else value).numpy()
    return np.array(value)
