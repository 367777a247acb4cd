"""Generated programs, made of what is easily skipped or guessed. Each must give Python's answer, or stop.

Set SOUNDNESS_SEED to try others.
"""

import os
import random

from case import Case

ARRAY_START = "x = np.array(Image.open(path)).astype(np.float32) / 4 + 1"
TENSOR_START = "x = ToTensor()(Image.open(path)) * 64 + 1"

# Each leaves an image in `x`. {n} is a small number.
FOR_BOTH = [
    "x = x + {n}",
    "x *= {n}",
    "x[0] = {n}",
    "y = x\ny += {n}",
    "y = x[1:]\ny[0] = {n}",
    "y = x[0]\ny *= {n}",
    "y = x * 1\ny[0] = {n}",
    "y = x.reshape(-1)\ny[{n}] = 0",
    "box = [x]\nbox[0] += {n}",
    "box = dict(a=x)\nbox['a'][0] = {n}",
    "for row in x:\n    row += {n}",
    "def bump(a):\n    a += {n}\nbump(x)",
    "def bump(a):\n    a = a + {n}\nbump(x)",
    "def bump():\n    global x\n    x = x + {n}\nbump()",
    "def log(a):\n    a -= {n}\nlog(x)",
    "(lambda a: a.__iadd__({n}))(x)",
    "import operator\noperator.iadd(x, {n})",
    "x.__setitem__(0, {n})",
    "exec('x = x + {n}')",
    "globals()['x'] = x + {n}",
    "globals().update(x=x + {n})",
    "class Box:\n    gain = 1\nb = Box()\nb.gain = {n}\nx = x * b.gain",
    "class Box:\n    gain = 1\nb = Box()\nsetattr(b, 'gain', {n})\nx = x * b.gain",
    "class Box:\n    gain = 1\nb = Box()\nvars(b).update(gain={n})\nx = x * b.gain",
    "import os\nif os.path.exists(path):\n    x = x + {n}",
    "import os\nif os.path.isfile('no such file'):\n    x = x + {n}",
    "assert x.ndim == {n}",
    "assert x.max() > {n}, 'too dark'",
    "x = x[:, :, :, {n}]",
    "x = x + 1 // ({n} - 3)",
    "x = x + [1, 2, 3][{n}]",
    "x = x + dict(a=1)['b']",
    "raise ValueError('no')",
    "print(x.shape)",
    "x = (x\n    %7\n)",
    "def unused():\n    '''\n    ```\n    !x\n    ```'''",
    "random.seed({n})\nx = x + random.random()",
    "np.random.seed({n})\nx = x + np.random.randint(0, 9)",
    "state = torch.get_rng_state()\ntorch.rand(1)\ntorch.set_rng_state(state)\nx = x + torch.rand(1).item()",
    "torch.manual_seed({n})\nx = x + torch.randint(0, 9, (1,)).item()",
    "items = [1, {n}]\nitems.reverse()\nx = x * items[0]",
    "items = [7, {n}]\nitems.sort()\nx = x * items[0]",
    "match {n}:\n    case 2:\n        x = x + 1\n    case _:\n        x = x + 2",
]
FOR_ARRAYS = [
    *(f"x = np.{name}(x)" for name in ("log", "log1p", "sqrt", "abs", "floor", "sign", "flipud")),
    *(f"np.{name}(x, x)" for name in ("log", "negative", "floor", "square")),
    "np.add(x, {n}, x)",
    "np.multiply(x, {n}, out=x)",
    "np.clip(x, 0, {n}, x)",
    "x = np.add(x, {n}, where=x > 9, out=x.copy())",
    "np.copyto(x, {n})",
    "np.putmask(x, x > 9, {n})",
    "x.fill({n})",
    "f'{{x.fill({n})}}'",
    "with np.errstate(divide='raise'):\n    x = x / 0",
    "x.sort(axis=0)",
    "x.flat[{n}] = 0",
    "x.T[0] = {n}",
    "np.asarray(x)[0] = {n}",
    "np.array(x)[0] = {n}",
    "np.rollaxis(x, 1)[0] = {n}",
    "np.split(x, [1])[0][:] = {n}",
    "torch.from_numpy(x).add_({n})",
    "x = x.astype(np.float64, casting='safe')",
]
FOR_TENSORS = [
    *(f"x = torch.{name}(x)" for name in ("log", "log1p", "abs", "floor", "neg")),
    *(f"x.{name}_()" for name in ("log", "neg", "floor", "zero")),
    "x.data.mul_({n})",
    "x.detach()[0] = {n}",
    "x.clone()[0] = {n}",
    "x.numpy()[0] = {n}",
    "x.unbind(0)[1].add_({n})",
    "x.chunk(3)[0].fill_({n})",
    "torch.add(x, {n}, out=x)",
    "x = torch.add(x, 1, alpha={n})",
    "t = Normalize([0], [1])\nt.mean = [{n}]\nx = t(x)",
    "t = Compose([])\nt.transforms.append(Normalize([{n}], [1]))\nx = t(x)",
    "Normalize([{n}], [1], inplace=True)(x)",
    "x = ToTensor()(x)",
]
# {0} and {1} are blocks, one level in.
WRAPPERS = [
    "try:\n{0}\nexcept Exception:\n{1}",
    "try:\n{0}\nexcept (IndexError, AssertionError):\n{1}",
    "try:\n{0}\nfinally:\n{1}",
    "try:\n{0}\nexcept LookupError:\n    pass\nelse:\n{1}",
    "import contextlib\nwith contextlib.suppress(ValueError, TypeError):\n{0}",
    "with torch.no_grad():\n{0}",
    "if x.max() > 40:\n{0}\nelse:\n{1}",
    "for _ in range(2):\n{0}",
]


def statement(rng, kinds, depth=0):
    if depth == 2 or rng.random() < 0.6:
        return rng.choice(kinds).format(n=rng.randint(2, 5))
    blocks = ("    " + statement(rng, kinds, depth + 1).replace("\n", "\n    ") for _ in range(2))
    return rng.choice(WRAPPERS).format(*blocks)


def cases():
    rng = random.Random(int(os.environ.get("SOUNDNESS_SEED", "1")))
    for _ in range(600):
        start, own = rng.choice([(ARRAY_START, FOR_ARRAYS), (TENSOR_START, FOR_TENSORS)])
        body = (statement(rng, FOR_BOTH + own) for _ in range(rng.randint(1, 2)))
        yield Case("mode_rgb.png", "\n".join([start, *body, "x"]), may_stop=True)
