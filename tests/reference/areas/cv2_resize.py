"""cv2.resize with each interpolation, dtype and way of giving the size."""

from case import Case
from inputs import NUMPY_DTYPES, array

INTERPOLATIONS = ["NEAREST", "LINEAR", "CUBIC", "AREA", "LANCZOS4", "LINEAR_EXACT", "NEAREST_EXACT"]
ARGUMENTS = [
    *("(4, 3), cv2.INTER_NEAREST", "(4, 3), None, 0, 0, cv2.INTER_CUBIC", "[10, 9]", "(4.0, 3)", "4", "(4, 3, 3)"),
    *("None", "fx=2, fy=2", "(0, 0), fx=0.01, fy=1", "(4, 3), interpolation=7", "(4, 3), interpolation=1.0"),
]


def resize(file, arguments):
    return Case(file, f"cv2.resize(np.load(path), {arguments})")


def cases():
    for name in INTERPOLATIONS:
        for dtype in NUMPY_DTYPES:
            yield resize(array(dtype), f"(9, 4), interpolation=cv2.INTER_{name}")
            yield resize(array(dtype, 3), f"(3, 2), interpolation=cv2.INTER_{name}")
        for channels in (1, 2, 4, 5):
            yield resize(array("uint8", channels), f"(4, 3), interpolation=cv2.INTER_{name}")
        for size in ("(35, 27)", "(5, 3)", "None, fx=0.55, fy=1.7", "None, fx=0.5, fy=0.5"):
            yield resize(array("uint8", 3), f"{size}, interpolation=cv2.INTER_{name}")
    yield from (resize(array("uint8", 3), arguments) for arguments in ARGUMENTS)
    yield resize(array("int64"), "(6, 5)")
    yield resize("big_endian.npy", "(4, 3)")
    yield Case("mode_rgb.png", "cv2.resize(Image.open(path), (4, 3))")
    yield Case("mode_rgb.png", "cv2.resize(decode_image(path), (4, 3))")
