"""ToTensor, PILToTensor and ToImage, from every mode and dtype."""

from case import Case
from inputs import MODES, NUMPY_DTYPES, array, numbers, pil_source, tensor_source, write_array

CLASSES = ["ToTensor()", "v2.ToTensor()", "PILToTensor()", "v2.PILToTensor()", "v2.ToImage()"]
FUNCTIONS = ["TF.to_tensor", "TF.pil_to_tensor", "v2.functional.pil_to_tensor", "v2.functional.to_image"]


def cases():
    for mode in MODES:
        file, source = pil_source(mode)
        for step in CLASSES + FUNCTIONS:
            yield Case(file, f"{step}({source})")
    for dtype in NUMPY_DTYPES:
        for channels in (None, 1, 3):
            for step in ("ToTensor()", "v2.ToTensor()", "v2.ToImage()"):
                yield Case(array(dtype, channels), step)
    wrong_inputs = [
        (array("uint8", 3), "np.load(path)"),
        (write_array("npy_batch.npy", numbers("uint8", (2, 3, 4, 5))), "np.load(path)"),
        (pil_source("I;16B")[0], "np.load(path)"),
        tensor_source("float32"),
    ]
    for file, source in wrong_inputs:
        for step in CLASSES + FUNCTIONS:
            yield Case(file, f"{step}({source})")
