"""Arrays large enough for the ways that work in tiles, in parts or on several cores."""

from array_cases import on_ndarrays, on_tensors, sample

# 1.1 million values that do not repeat, in rows whose lengths no tile divides.
LARGE = "x = {library}.tile(x, (65, 62, 1))\nx = x * ({library}.arange(620) / 997)[:, None] + ({library}.arange(585) / 31)[:, None, None]\n"
SUMS = ["x.sum()", "x.mean((0, 1))", "x[..., 1].sum()", "x.mean(2)", "x.std()", "x.swapaxes(0, 2).sum((1, 2))"]
NUMPY = [
    "x.max()",
    "x.min(2)",
    "x.any(2)",
    "np.percentile(x, 99.5)",
    "np.percentile(x, 3, axis=(0, 1))",
    "x[x[..., 0] > x[..., 1]]",
    "x[x > 20]",
    "np.rot90(x).flatten()",
    "x[:, ::-1].flatten()",
    "x[..., 0].T.flatten()",
    "np.stack([x[..., 2], x[..., 0], x[::-1, :, 1]], -1)",
    "np.dstack([x[..., 2], x[..., 0], x[::-1, :, 1], x[..., 1]])",
    "np.pad(x, ((3, 300), (1, 2), (0, 1)), 'reflect')",
    "np.pad(x * 2, ((3, 300), (1, 2), (0, 0)), 'wrap')",
    "np.pad(x[None, :9], 2, constant_values=((1, 2), (3, 4), (5, 6), (7, 8)))",
    "x.clip(3, x[::-1])",
    "x // 3",
    "x % 7",
]
FLOATS = [
    "x ** 2.2",
    "(x - 9) ** (x[::-1] - 20)",
    "x // -0.3",
    "-x % 0.7",
    "x // 1e-7",
    "x % (x > 20)",
    "np.nan_to_num(x / (x > 20), 1, posinf=2)",
]


def on_large(library, cast, programs):
    return [f"{LARGE.format(library=library)}x = x.{cast}\n{code}" for code in programs]


def cases():
    for dtype in ("uint8", "uint16", "float32"):
        programs = SUMS + (NUMPY[::2] if dtype == "uint8" else NUMPY[1::2] if dtype == "uint16" else NUMPY[:7] + FLOATS)
        yield from sample(on_ndarrays(on_large("np", f"astype(np.{dtype})", programs), ["uint8"]), 1)
    for dtype in ("float16", "float32", "float64"):
        yield from sample(on_tensors(on_large("torch", f"to(torch.{dtype})", [*SUMS, "x.amax(2)"]), ["uint8"]), 1)
