"""Resize, RandomResizedCrop and interpolate."""

from case import Case
from inputs import tensor_source
from vision import BYTES, FLOATS, FUNCTIONALS, ODD_INPUTS, PICTURES, RGB, TENSORS, applied, paired

NEAREST = ["Resize(8, InterpolationMode.NEAREST)", "Resize((3, 131), InterpolationMode.NEAREST_EXACT)"]
SIZES = [
    "3",
    "[4]",
    "4, max_size=5",
    "4, max_size=4",
    "(2, 3), max_size=9",
    "None, max_size=4",
    "2.5",
    "(1, 2, 3)",
    "0",
    "5",
]
FILTERS = ["0", "1", "3", "4", "5", "9", "'bicubic'", "'cubic'", "InterpolationMode.HAMMING", "Image.BICUBIC"]
SMOOTH = [
    f"Resize({size}, {mode}, antialias={antialias})"
    for size, antialias in [((2, 3), True), ((2, 3), False), ((1, 9), True), ((7, 1), None)]
    for mode in (1, 2, 3, 4)
]
INTERPOLATIONS = [
    "(2, 3)",
    "scale_factor=0.6",
    "scale_factor=(0.3, 1.3), mode='nearest-exact'",
    "(2, 3), mode='area'",
    "(2, 3), mode='bilinear'",
    "(2, 3), mode='bilinear', align_corners=True",
    "(2, 3), mode='bicubic', align_corners=True",
    "scale_factor=0.45, mode='bicubic'",
    "scale_factor=0.45, mode='bilinear', recompute_scale_factor=True",
    "scale_factor=0.45, mode='bilinear', antialias=True",
    "scale_factor=(0.3, 1.1), mode='bilinear'",
    "scale_factor=(0.3, 1.1), mode='bicubic'",
    "scale_factor=(0.3, 1.1)",
    "2, 2",
    "2, align_corners=False",
    "2, antialias=True",
    "2, mode='linear'",
]


def cases():
    yield from applied(NEAREST, TENSORS + ODD_INPUTS)
    yield from applied(["Resize(3)", "RandomResizedCrop((4, 9), interpolation=InterpolationMode.BICUBIC)"], PICTURES)
    yield from applied([f"Resize({size})" for size in SIZES] + [f"Resize(3, {mode})" for mode in FILTERS], [RGB])
    yield from applied(SMOOTH, [BYTES, FLOATS], exact=False)
    yield from applied(
        ["Resize((2, 2))", "Resize((2, 2), 3)"], map(tensor_source, ("int8", "int16", "uint16", "float64")), exact=False
    )
    crops = [
        "RandomResizedCrop(4, interpolation=0)",
        "RandomResizedCrop(4, (0.9, 1), (3, 4), 0)",
        "RandomResizedCrop(4, (1, 0.5))",
    ]
    yield from applied(crops, [BYTES], seeds=range(4))
    yield from applied(["resize({}, [3, 4], 0)", "resized_crop({}, -1, 2, 4, 7, [3], 0)"], [RGB, BYTES], FUNCTIONALS)
    yield from paired(
        ["Resize(9)", "Resize(9, 'nearest-exact')", "RandomResizedCrop(9, interpolation='nearest-exact')"]
    )
    for file, source in (FLOATS, BYTES):
        for arguments in INTERPOLATIONS:
            yield Case(file, f"F.interpolate({source}[None], {arguments})", exact=False)
        for arguments in ("3", "(3, 3)", "3, mode='linear'", "3, mode='bilinear'"):
            yield Case(file, f"F.interpolate({source}, {arguments})", exact=False)
    for file, source in TENSORS:
        yield Case(file, f"F.interpolate({source}[None], (7, 4))")
