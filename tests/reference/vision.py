"""What the areas for torchvision's transforms share."""

from case import Case
from inputs import DTYPES, MODES, array, numbers, picture, pil_source, tensor_source, write_array

APIS = ("T", "v2")
FUNCTIONALS = ("TF", "v2.functional")
PICTURES = [pil_source(mode) for mode in MODES]
TENSORS = [tensor_source(dtype) for dtype in DTYPES]
RGB = pil_source("RGB")
FLOATS = (picture("RGB"), "ToTensor()(Image.open(path))")
BYTES = (picture("RGB"), "PILToTensor()(Image.open(path))")
# No channel axis, one channel, four channels, two batch axes, and an ndarray.
ODD_INPUTS = [
    (array("float32"), "torch.from_numpy(np.load(path))"),
    tensor_source("float32", 1),
    tensor_source("float32", 4),
    (write_array("batches.npy", numbers("float32", (2, 1, 3, 4, 5))), "torch.from_numpy(np.load(path))"),
    (array("uint8", 3), "np.load(path)"),
]


def applied(steps, sources, apis=APIS, exact=True, seeds=(0,)):
    """Each transform on each source. A step with `{}` is a function, and the source goes there."""
    for file, source in sources:
        for step in steps:
            for api in apis:
                code = f"{api}.{step.format(source)}" if "{}" in step else f"{api}.{step}({source})"
                yield from (Case(file, code, seed=seed, exact=exact) for seed in seeds)


def paired(steps, seeds=(0,)):
    """The mask that each v2 transform gives when it is called on an image and a mask together."""
    for mask in (
        "tv_tensors.Mask(Image.open(mask_path))",
        "tv_tensors.Mask(np.array(Image.open(mask_path)), dtype=torch.int64)",
    ):
        for step in steps:
            code = f"v2.{step}(tv_tensors.Image(Image.open(path)), {mask})"
            yield from (Case(picture("RGB"), code, mask=picture("P"), seed=seed) for seed in seeds)
