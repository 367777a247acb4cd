"""Colour transforms, erasing, and the containers that pick their steps at random."""

from case import Case
from inputs import tensor_source
from vision import BYTES, FLOATS, FUNCTIONALS, ODD_INPUTS, PICTURES, RGB, TENSORS, applied, paired

JITTER = "ColorJitter(0.4, 0.4, 0.4, 0.2)"
ADJUSTMENTS = [
    "adjust_brightness({}, 1.3)",
    "adjust_contrast({}, 0.6)",
    "adjust_saturation({}, 1.7)",
    "adjust_hue({}, -0.2)",
]
ARGUMENTS = [
    "ColorJitter()",
    "ColorJitter(None)",
    "ColorJitter(-1)",
    "ColorJitter(hue=0.6)",
    "ColorJitter((2, 1))",
    "ColorJitter(contrast=(0.5, 0.7))",
    "Grayscale(2)",
    "RandomGrayscale(1)",
    "RandomErasing(1)",
]
FLIPS = "[T.RandomHorizontalFlip(1), T.RandomVerticalFlip(1), T.Pad(1)]"


def small(sources):
    return [(file, f"TF.crop({source}, 0, 0, 2, 4)") for file, source in sources]


def cases():
    yield from applied(["Grayscale()", "Grayscale(3)", JITTER, "RandomInvert(1)"], PICTURES)
    yield from applied(["RGB()"], PICTURES + ODD_INPUTS, ["v2"])
    yield from applied(ARGUMENTS, [RGB])
    yield from applied([JITTER], [RGB], seeds=range(1, 4))
    tensors = small([BYTES, FLOATS, *map(tensor_source, ("int16", "float64")), *ODD_INPUTS[:4]])
    yield from applied([*ADJUSTMENTS, "rgb_to_grayscale({}, 3)"], tensors, FUNCTIONALS, exact=False)
    yield from applied(
        ["adjust_brightness({}, 2)", "adjust_contrast({}, -1)", "adjust_hue({}, 1)", "to_grayscale({})"],
        small([RGB, BYTES]),
        FUNCTIONALS,
        exact=False,
    )
    yield from applied([JITTER], small([FLOATS]), exact=False)
    yield from applied(["RandomInvert(1)", "RandomErasing(1, value=(1, 0, 1))"], TENSORS)
    yield from paired([JITTER, "Grayscale(3)", "RGB()", "RandomErasing(1)", "Identity()"])
    yield from applied([f"RandomApply({FLIPS})"], [RGB], seeds=range(4))
    yield from applied([f"RandomChoice({FLIPS})", f"RandomChoice({FLIPS}, [1, 2, 5])"], [RGB], ["v2"], seeds=range(6))
    for seed in range(4):
        yield Case(RGB[0], f"import random\nrandom.seed({seed})\nT.RandomChoice({FLIPS}, [1, 2, 3])")
    for steps in (f"*{FLIPS}, torch.nn.Identity()", "ToTensor()", FLIPS):
        yield Case(RGB[0], f"torch.nn.Sequential({steps})")
