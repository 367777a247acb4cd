"""NumPy's and torch's operators and pointwise functions, over dtypes and kinds of operand."""

from array_cases import dtypes_but, on_ndarrays, on_tensors, sample, shown

OPERATORS = ["+", "-", "*", "/", "//", "%", "&", ">>", "==", "<"]
NUMBERS = ["3", "-1", "300", "0.1", "True", "np.float64(0.3)", "np.uint8(7)"]
NUMPY_OPERANDS = [*NUMBERS, "[1, 2, 3]", "np.float32([0.1, 2, 3])", "x[::-1]"]
TORCH_OPERANDS = [*NUMBERS, "torch.tensor(0.3)", "torch.tensor(7)", "torch.tensor([1, 2, 3])", "x.flip(0)"]
BOTH = [
    *(f"x ** {exponent}" for exponent in (2, 2.0)),
    *("-x", "~x", "x.round()", "x.clip(0, 1)", "x.clip(0.2, 300.5)", "x.clip(-5, 300)", "x.clip(max=100)"),
    *(f"x {operator}= {number}\nx" for operator in "+*/" for number in ("2", "0.5")),
    *("(x - x.min()) / (x.max() - x.min())", "x.reshape(-1)[:4] + x"),
]
FUNCTIONS = [
    *(f"{name}(x)" for name in ["abs", "floor", "ceil", "trunc", "isnan", "isfinite", "logical_not"]),
    *("nan_to_num(x / 0)", "logical_and(x, x > 0)", "minimum(x, x[0])", "maximum(x, 1)"),
    *("where(x > 0, 1, 0)", "where(x > 0, x, 0.5)", "where(x > 0, x, -1)", "where(x > 0, 300, x)"),
]
POWERS = ["x ** 0", "x ** 1", "x ** 3", "x ** -1"]
NUMPY = [*POWERS, "x ** 0.5", "np.sqrt(x)", "np.round(x / 7.0 * np.float32(1), 2)", shown("np.where(x > 0)[1]")]
NUMPY += ["np.rint(x)", "np.divide(x, 255)", "np.clip(x, a_min=[0, 1, 2], a_max=None)", "x ** -2", "x ** 2.2"]
TORCH = [
    *("x.mul(255).add_(0.5).clamp_(0, 255)", "x.div(2, rounding_mode='floor')", "x.sub_(1)\nx", "x.clamp()"),
    *("x.masked_fill(x == 0, 9)", "x.clamp_max(1)", "x.eq(1)", "x - np.array([1, 2, 3])", "np.ones(3) * x"),
    *("np.ones(3) / x", "x.float() ** -0.5", "x.float() ** -2", "x + [1, 2, 3]"),
]


def pairs(operator, operands):
    return [f"x {operator} {other}" for other in operands] + [f"{other} {operator} x" for other in operands]


def cases():
    for operator in OPERATORS:
        dtypes = dtypes_but("float16", "bfloat16") if operator == "//" else dtypes_but()
        yield from sample(on_ndarrays(pairs(operator, NUMPY_OPERANDS)), 1)
        yield from sample(on_tensors(pairs(operator, TORCH_OPERANDS), dtypes), 1)
    by_itself = ["x += x[0]\nx", "x *= x[None]\nx", "x /= x\nx"]
    yield from sample(on_ndarrays(by_itself), 3)
    usual = dtypes_but("uint16", "float16", "bfloat16")
    yield from sample(on_tensors([*POWERS, *by_itself, "np.clip(x, 0, 1)", "(x / 7).round(decimals=2)"], usual), 3)
    yield from sample(on_ndarrays(BOTH + NUMPY + [f"np.{call}" for call in FUNCTIONS]), 3)
    yield from sample(on_tensors(BOTH + TORCH + [f"torch.{call}" for call in FUNCTIONS]), 3)
    yield from sample(on_ndarrays(["x @ [65536, 256, 1]", "np.dot(x, np.uint8([1, 2, 3]))"], ["uint8", "int32"]), 2)
