"""Normalize on every dtype, and with each shape of mean and std."""

from case import Case
from inputs import DTYPES, array, picture, tensor_source

IMAGENET = "[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]"
SPELLINGS = [
    "Normalize({0})({1})",
    "v2.Normalize({0})({1})",
    "TF.normalize({1}, {0})",
    "v2.functional.normalize({1}, {0})",
]
ARGUMENTS = [
    IMAGENET,
    "0.5, 0.3",
    "(0.1307,), (0.3081,)",
    "mean=[0.4], std=[0.2, 0.3, 0.7]",
    "[0.1, 0.2], [0.3, 0.4]",
    "[0, 0, 0], [1, 0, 1]",
    "[0.5], [0]",
    IMAGENET + ", inplace=True",
]


def cases():
    not_tensors = [(picture("RGB"), "Image.open(path)"), (array("float32", 3), "np.load(path)")]
    for file, source in (*map(tensor_source, DTYPES), *not_tensors):
        for spelling in SPELLINGS:
            yield Case(file, spelling.format(IMAGENET, source))
    for channels in (1, 3, 4):
        file, source = tensor_source("float32", channels)
        for arguments in ARGUMENTS:
            for spelling in SPELLINGS[:2]:
                yield Case(file, spelling.format(arguments, source))
