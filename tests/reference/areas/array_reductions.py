"""Reductions. The last bit of a float sum depends on the order of adding, and so on sizes and strides."""

from array_cases import on_ndarrays, on_tensors, sample, shown

NAMES = ["min", "max", "argmax", "argmin", "sum", "mean", "std", "any", "all"]
AXES = ["", "0", "-1, {keep}=True", "(0, 1)", "3"]
LARGE = "x = {library}.tile(x, (23, 19, 1))\nx = x * ({library}.arange(114) / 97)[:, None]\nx = x.{cast}\n"
VIEWS = ["x", "x.swapaxes(0, 2)", "x[3:, 5:]", "x[..., 1]", "x[::2, :, :2]", "x.reshape(3, 115, 114)"]
SUMS = ["sum()", "mean(0)", "sum(1)", "mean(-1)", "mean((0, 1))", "sum((0, -1))", "std()", "var(0)"]
PERCENTILES = ["np.percentile(x, 99)", shown("np.percentile(x, (2, 98))"), "np.quantile(x, 0.3, axis=(0, 1))"]


def large_sums(library, cast):
    return [LARGE.format(library=library, cast=cast) + f"{view}.{call}" for view in VIEWS for call in SUMS]


def cases():
    calls = [f"x.{name}({axis})" for name in NAMES for axis in AXES]
    yield from sample(on_ndarrays([call.format(keep="keepdims") for call in calls]), 3)
    yield from sample(on_tensors([call.format(keep="keepdim") for call in calls] + ["x.max(2)[0]"]), 3)
    yield from sample(on_ndarrays(PERCENTILES, ["uint8", "int16", "float32", "float64"]), 4)
    for dtype in ("float16", "float32", "float64"):
        yield from sample(on_ndarrays(large_sums("np", f"astype(np.{dtype})"), ["float64"]), 1)
        yield from sample(on_tensors(large_sums("torch", f"to(torch.{dtype})"), ["float64"]), 1)
