"""Flips, rotations and affine transforms."""

from case import Case
from inputs import tensor_source
from vision import BYTES, FLOATS, FUNCTIONALS, ODD_INPUTS, PICTURES, RGB, TENSORS, applied, paired

FLIPS = ["RandomHorizontalFlip(1)", "RandomVerticalFlip(p=1.0)"]
WARPS = [
    "RandomRotation(80, expand=True, fill=100)",
    "RandomAffine(30, (0.2, 0.3), (0.7, 1.4), (-9, 9, -5, 5), fill=1)",
]
ARGUMENTS = [
    "RandomRotation((10, 50), center=(1, 2), fill=(1, 2, 3))",
    "RandomRotation(-5)",
    "RandomRotation(30, 3)",
    "RandomRotation(30, fill=(1, 2))",
    "RandomRotation((90, 90))",
    "RandomAffine(0, shear=20, center=(0, 0))",
    "RandomAffine(0, (2, 0))",
    "RandomHorizontalFlip(2)",
]
FUNCTIONS = [
    "hflip({})",
    "vflip({})",
    "affine({}, 20, [1, -1], 1.2, 5)",
    *(f"rotate({{}}, {angle}, expand={expand})" for angle in (0, 30, 45, 90, 180, -90) for expand in (False, True)),
]


def cases():
    not_half = [tensor for tensor in TENSORS if tensor not in map(tensor_source, ("float16", "bfloat16"))]
    yield from applied(FLIPS, PICTURES + TENSORS + ODD_INPUTS)
    yield from applied(WARPS, PICTURES + not_half + ODD_INPUTS, seeds=[1])
    yield from applied(["RandomHorizontalFlip()", "RandomVerticalFlip()"], [RGB], seeds=range(4))
    yield from applied(ARGUMENTS, [RGB, BYTES])
    yield from applied(FUNCTIONS, [RGB, BYTES], FUNCTIONALS)
    yield from applied(["horizontal_flip({})", "vertical_flip({})"], [BYTES], FUNCTIONALS[1:])
    yield from applied(["rotate({}, 25, 2)", "rotate({}, 25, 2, fill=0.5)"], [BYTES, FLOATS], FUNCTIONALS, exact=False)
    yield from paired([*FLIPS, *WARPS, "RandomRotation(60, 2, fill={tv_tensors.Mask: 255, 'others': 0})"], seeds=[1])
    yield Case(RGB[0], "TF.rotate(Image.open(path), T.RandomRotation.get_params([-90, 90]))", seed=1)
    yield Case(
        RGB[0], "TF.affine(Image.open(path), *T.RandomAffine.get_params([-9, 9], [0.3, 0.3], None, None, [7, 5]))"
    )
