"""ConvertImageDtype and ToDtype between every pair of dtypes."""

import numpy as np

from case import Case
from inputs import DTYPES, array, picture, tensor_source, write_array

STEPS = ["ConvertImageDtype({})", "v2.ToDtype({}, scale=True)", "v2.ToDtype({})"]
OTHER_SPELLINGS = [
    "v2.ConvertImageDtype({dtype})({x})",
    "TF.convert_image_dtype({x}, {dtype})",
    "v2.functional.convert_image_dtype({x}, dtype={dtype})",
    "v2.functional.to_dtype({x}, {dtype})",
    "v2.functional.to_dtype({x}, {dtype}, scale=True)",
]


def cases():
    extremes = np.array([[np.nan, np.inf, -np.inf, -0.0, 3e9], [-3e9, 1e19, 65520, 1e-40, -129.5]], np.float32)
    sources = [tensor_source(dtype) for dtype in DTYPES]
    for file, source in (*sources, (write_array("extremes.npy", extremes), "ToTensor()(np.load(path))")):
        for target in DTYPES:
            for step in STEPS:
                yield Case(file, f"{step.format('torch.' + target)}({source})")
    not_tensors = [(picture("RGB"), "Image.open(path)"), (array("uint8", 3), "np.load(path)")]
    for file, source in (tensor_source("uint8"), tensor_source("float32"), *not_tensors):
        for target in ("torch.float32", "torch.int16"):
            for spelling in OTHER_SPELLINGS:
                yield Case(file, spelling.format(x=source, dtype=target))
            for step in STEPS:
                yield Case(file, f"{step.format(target)}({source})")
