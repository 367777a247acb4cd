"""Every dtype, memory order, byte order and header version of .npy."""

import io

import numpy as np

from case import Case
from inputs import DATA, NUMPY_DTYPES, array, image, numbers, write, write_array


def files():
    for dtype in (*NUMPY_DTYPES, "uint32", "uint64"):
        yield array(dtype)
    for dtype in ("int16", "float32", "float64"):
        yield write_array(f"npy_big_{dtype}.npy", numbers(dtype, (3, 4)).astype(np.dtype(dtype).newbyteorder(">")))
    yield write_array("npy_fortran.npy", np.asfortranarray(numbers("int16", (4, 5, 3))))
    yield write_array("npy_batch.npy", numbers("uint8", (2, 3, 4, 5)))
    yield write_array("npy_bilevel.npy", np.array(image("1")))
    for major in (2, 3):
        content = io.BytesIO()
        np.lib.format.write_array(content, numbers("uint8", (3, 4)), version=(major, 0))
        yield write(f"npy_version{major}.npy", content.getvalue())
    whole = (DATA / array("int16")).read_bytes()
    yield write("npy_python2.npy", whole.replace(b"(5, 6), }  ", b"(5L, 6L), }"))
    yield write("npy_trailing_bytes.npy", whole + b"more")
    yield write("npy_cut_in_header.npy", whole[:40])
    yield write("npy_cut_in_values.npy", whole[:-1])


def cases():
    yield Case(array("uint8", 3), "np.load(path)", details=True)
    for file in files():
        yield Case(file, details=True)
