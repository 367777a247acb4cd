"""What the areas for NumPy's and torch's operations share."""

import os
import random
from functools import cache

from case import Case
from inputs import DTYPES, NUMPY_DTYPES, array

file_of = cache(array)


def dtypes_but(*left_out):
    return [dtype for dtype in DTYPES if dtype not in left_out]


def on_ndarrays(programs, dtypes=NUMPY_DTYPES):
    """Each program with `x` as an HxWx3 ndarray of each dtype."""
    return [[Case(file_of(dtype, 3), f"x = np.load(path)\n{code}") for dtype in dtypes] for code in programs]


def on_tensors(programs, dtypes=DTYPES):
    """Each program with `x` as an HxWx3 tensor of each dtype."""

    def case(code, dtype):
        file, cast = (file_of("float32", 3), ".bfloat16()") if dtype == "bfloat16" else (file_of(dtype, 3), "")
        return Case(file, f"x = torch.from_numpy(np.load(path)){cast}\n{code}")

    return [[case(code, dtype) for dtype in dtypes] for code in programs]


def shown(expression):
    """The same values, tied to `x`, since only what comes from the file can be a program's result."""
    return f"({expression}) * (x[:1, :1, :1] == x[:1, :1, :1])"


def sample(groups, each):
    """Some cases of each group, to keep the stored results small. With EVERY_CASE=1 in the environment, all."""
    for group in groups:
        yield from (
            group if os.environ.get("EVERY_CASE") else random.Random(group[0].code).sample(group, min(each, len(group)))
        )
