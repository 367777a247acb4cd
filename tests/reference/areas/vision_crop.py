"""Crops and padding."""

from case import Case
from vision import BYTES, FUNCTIONALS, ODD_INPUTS, PICTURES, RGB, TENSORS, applied, paired

EVERYWHERE = [
    "CenterCrop((2, 13))",
    "Pad((1, 2), fill=200)",
    "Pad((1, 0, 2, 3), padding_mode='reflect')",
    "RandomCrop(6, 2, padding_mode='symmetric')",
]
ARGUMENTS = [
    "CenterCrop(3.7)",
    "CenterCrop([4])",
    "CenterCrop((1, 2, 3))",
    "Pad(1, (1, 2, 3))",
    "Pad(1, (1, 2))",
    "Pad(1, [7])",
    "Pad(1, 2.7)",
    "Pad(1, -1)",
    "Pad((1, 2, 3))",
    "Pad(1, 'red')",
    "Pad(1, padding_mode='wrap')",
    "Pad((-1, 2))",
    *(
        f"Pad({padding}, padding_mode='{mode}')"
        for padding in (5, 6, (-5, 1, 3, -1))
        for mode in ("edge", "reflect", "symmetric")
    ),
    "RandomCrop(6)",
    "RandomCrop((5, 3))",
    "RandomCrop((5, 7))",
    "RandomCrop((8, 11), 1, True, 9)",
    "RandomCrop(9, 1, True, padding_mode='reflect')",
]
FUNCTIONS = [
    "crop({}, 1, 2, 3, 4)",
    "crop({}, -1, 5, 3, 4)",
    "crop({}, -4, 9, 2, 2)",
    "center_crop({}, output_size=[3, 4])",
    "pad({}, [1, 2], None)",
]


def cases():
    yield from applied(EVERYWHERE, PICTURES + TENSORS + ODD_INPUTS)
    yield from applied(ARGUMENTS, [RGB, BYTES], seeds=[1])
    yield from applied(FUNCTIONS, [RGB, BYTES], FUNCTIONALS)
    fills = ["Pad(2, {tv_tensors.Mask: 255, 'others': 9})", "Pad(2, {tv_tensors.Image: 9})", "Pad(2, (1, 2, 3))"]
    yield from paired(EVERYWHERE + fills)
    for getter in (
        "T.RandomCrop.get_params(x, output_size=(2, 3))",
        "v2.RandomCrop(2).get_params(x, (5, 3))",
        "T.RandomResizedCrop.get_params(x, [0.2, 1], [0.5, 2])",
    ):
        yield Case(RGB[0], f"x = Image.open(path)\nTF.crop(x, *{getter})", seed=3)
    yield Case(RGB[0], "x = Image.open(path)\nTF.pad(x, TF.get_dimensions(x) + [TF.get_image_size(x)[0]])")
