"""ToPILImage from every dtype and channel count, with and without a mode."""

from case import Case
from inputs import DTYPES, MODES, NUMPY_DTYPES, array, pil_source, tensor_source

SPELLINGS = ["ToPILImage()", "v2.ToPILImage()", "TF.to_pil_image", "v2.functional.to_pil_image"]


def without_mode():
    for api in ("", "v2."):
        for dtype in DTYPES:
            for channels in (1, 3):
                file, source = tensor_source(dtype, channels)
                yield Case(file, f"{api}ToPILImage()({source})")
        for dtype in NUMPY_DTYPES:
            for channels in (None, 1, 3):
                yield Case(array(dtype, channels), f"{api}ToPILImage()")
    for file, source in (pil_source("RGB"), *(tensor_source(d, c) for d in ("uint8", "float32") for c in (2, 4, 5))):
        for step in SPELLINGS:
            yield Case(file, f"{step}({source})")


def with_mode():
    for mode in MODES:
        for dtype in ("uint8", "float32"):
            for channels in (1, 2, 3, 4):
                yield Case(array(dtype, channels), f"ToPILImage(mode='{mode}')")
            file, source = tensor_source(dtype, 1)
            yield Case(file, f"v2.ToPILImage('{mode}')({source})")
    for dtype in DTYPES:
        for channels, modes in ((1, ("L", "I", "I;16", "F")), (3, ("RGB", "HSV"))):
            file, source = tensor_source(dtype, channels)
            for mode in modes:
                yield Case(file, f"TF.to_pil_image({source}, '{mode}')")


def cases():
    yield from without_mode()
    yield from with_mode()
