"""Indexing, assignment, shapes and conversions of ndarrays and tensors."""

from array_cases import dtypes_but, on_ndarrays, on_tensors, sample, shown
from case import Case
from inputs import picture

INDICES = [
    *("1", "1, 2, 0", "1:-1, ::2", "..., ::-1", "None, ..., 0", "..., [2, 1, 0]", "[0, 2], [1, 3]", "0, :, [2, 0]"),
    *("[0, 1], :, [2, 0]", "x > 0", "x[..., 0] > 0", "x[..., 0] > 0, 1", ":, x[0, :, 0] > 0", "99", "0, 0, 0, 0"),
    *("0.5", "..., [3]", "x[0, 0] > 0", "[True, False]"),
]
BOTH = [
    *(f"x[{index}]" for index in INDICES),
    *(f"x[{index}] = 7\nx" for index in INDICES),
    *(f"x[x == 0] = {number}\nx" for number in (-1, 300, 2.5, "x.max()")),
    *("x[..., 0] = x[..., 2]\nx", "x[x > 0] = x[x > 0] * 2\nx", "x[1:3] += x[0]\nx", "x[0] = x[1, :2]\nx"),
    *("y = x[1:, 2]\ny *= 0\nx", "y = x.reshape(-1)\ny[3] = 1\nx", "y = x.T.reshape(-1)\ny[3] = 1\nx"),
    *("x.T", "x.reshape(3, -1)", "x.reshape((7, 7))", "x.flatten()", "x.ravel()", "x.swapaxes(0, 2)"),
    *("x[:1].squeeze()", "x.squeeze(0)", "x.squeeze(5)", "x.transpose(2, 0, 1)", "x.transpose(0, 1)"),
    *("x * x.shape[0] + x.ndim", "x * x[0, 0, 1].item()"),
]
FUNCTIONS = [
    *(
        "stack([x, x], -1)",
        "stack([x[..., 0]] * 3)",
        "stack([x, x[0]])",
        "concatenate([x, x > 0], 2)",
        "dstack([x, x])",
    ),
    *("hstack([x, x])", "vstack([x[0, 0], x[1, 1]])", "tile(x, (2, 1))", "flip(x, (0, 2))", "fliplr(x)", "flipud(x)"),
    *("rot90(x)", "rot90(x, 2)", "rot90(x, -1, (1, 2))", "moveaxis(x, -1, 0)", "zeros_like(x)", "full_like(x, 3)"),
    *("broadcast_to(x[:1], (2, 4) + x.shape[1:])", "ones_like(x)"),
]
CREATIONS = ["ones(x.shape)", "zeros((2, 3), dtype=x.dtype)", "full((2, 3), 0.1)", "arange(5)", "arange(1, 9, 2.0)"]
CREATIONS += ["eye(3)"]
SORTING = ["unique(x)", "unique(x, return_counts=True)[1]", "unique(x, return_inverse=True)[1]", "isin(x, x[0, 0])"]
NUMPY = [
    *("x.astype(np.uint8)", "x.astype('f4')", "np.float16(x)", "np.array(x.T)", "np.array(x.T, order='C')"),
    *("x.T.copy()", "np.copy(x.T)", "np.ascontiguousarray(x[::-1])", "np.array([x, x])", shown("np.array(x.tolist())")),
    *("np.expand_dims(x, (0, -1))", "np.rollaxis(x, 2)", "np.repeat(x, 2, 1)", "x.repeat(2)", "x.T + x.T.copy()"),
    *("np.arange(256)[::-1][x.astype(np.uint8)]", "np.eye(2)[(x[..., 0] > 0) * 1]", shown("np.arange(0, 1, 0.1)")),
    *(
        f"np.pad(x, ((1, 12), (7, 0), (0, 0)), '{mode}')"
        for mode in ["constant", "edge", "reflect", "symmetric", "wrap"]
    ),
    *("np.pad(x, 1, constant_values=(1, 2))", "np.pad(x, ((1, 1), (1, 1)))", "x / np.iinfo(np.uint16).max"),
    *("x + np.finfo(np.float32).eps", "x * x.size", "np.isin(x, [0, 1], invert=True)"),
]
TORCH = [
    *(
        f"x.{name}()"
        for name in [
            "float",
            "double",
            "half",
            "byte",
            "char",
            "short",
            "int",
            "long",
            "bool",
            "numpy",
            "clone",
            "detach",
            "cpu",
        ]
    ),
    *("x.to(torch.uint8)", "x.to('cpu', torch.float64)", "x.to(x.device)", "x.type(torch.LongTensor)", "x.to('uint8')"),
    *(
        f"torch.{name}({data})"
        for name in ("tensor", "as_tensor", "Tensor", "LongTensor", "FloatTensor")
        for data in ("x", "x.numpy()", "x.numpy()[::-1]")
    ),
    *(shown(f"torch.{name}(x.tolist())") for name in ("tensor", "Tensor", "LongTensor")),
    *("x.permute(2, 0, 1).view(-1)", "x.permute(2, 0, 1).view(3, -1)", "x.permute(2, 0, 1).contiguous().view(-1)"),
    *("x.permute(1, 0)", "x.unsqueeze(-1)", "x.flatten(1)", "x.repeat(2, 1, 1, 2)", "x.repeat(2)", "x.flip(0, 1)"),
    *("x[:1].expand(4, -1, -1)", "x.repeat_interleave(2, dim=0)", "np.transpose(x, (2, 0, 1))", "np.array(x)"),
    *("torch.arange(256)[x.byte().long()]", "torch.arange(256)[x.byte()]", "x * x.size(0) + x.numel() + x.dim()"),
    *(
        f"torch.nn.functional.pad(x, (1, 2, 2, 0), '{mode}')"
        for mode in ["constant", "reflect", "replicate", "circular"]
    ),
    *("torch.nn.functional.pad(x, (-1, 2), value=1)", "F.one_hot((x > 0).long(), 3)", "F.one_hot(x.byte().long(), 2)"),
]
PICTURES = [
    "x = np.asarray(Image.open(path))\nx[x > 9] = 0\nx",
    "x = np.asarray(Image.open(path), np.float64)\nx /= 255\nx",
    "x = np.array(Image.open(path))\nt = torch.from_numpy(x)\nt[0] = 1\nx",
    "torch.tensor(Image.open(path))",
    "torch.from_numpy(Image.open(path))",
]


def cases():
    yield from sample(on_ndarrays(BOTH + NUMPY + [f"np.{call}" for call in FUNCTIONS]), 2)
    yield from sample(on_tensors(BOTH, dtypes_but("uint16")), 2)
    yield from sample(on_tensors(TORCH + [f"torch.{call}" for call in FUNCTIONS]), 2)
    for library, on_arrays in (("np", on_ndarrays), ("torch", on_tensors)):
        calls = [shown(f"{library}.{call}") for call in CREATIONS + SORTING]
        yield from sample(on_arrays(calls, ["uint8", "int32", "float16", "float64"]), 2)
    for mode in ("1", "P", "RGB"):
        yield from (Case(picture(mode), code) for code in PICTURES)
