"""Python's own semantics, made visible by adding what an expression gives to a black pixel."""

from case import Case
from inputs import array

EXPRESSIONS = """
7 // -2, -7 % 3, 7.5 // 2, -7.5 % 2, 2 ** -2, -2 ** 2, 2 ** 3 ** 2, 1 << 5 | 3, ~5 & 0xff ^ 0b11, 1_000 / 8e1
int(-3.9), int('12'), float('1e-3'), round(2.5), round(3.5), round(2.675, 2), abs(-2), abs(-0.5), pow(2, 5), *divmod(-7, 2)
min(3, 1.5), max([1, 9, 4]), sum([0.1] * 10), sum(range(2, 20, 3)), len(range(10, 0, -3)), len({'a': 1})
1 < 2 < 3, 1 < 3 < 2, (1, 2) < (1, 3), [1] == (1,), 2 in (1, 2), 'a' not in 'cat', None is None, not []
0 or 5, 3 and 0, 4 if [] else 6, any([0, 1]), all([0, 1]), all([]), True + True, bool('')
*[1, 2, 3, 4, 5][::-2], *(1, 2, 3)[-2:], [1, 2, 3][-1], *[0] * 2 + [1], *sorted([3, 1, 2], reverse=True)
*[a * b for a in range(3) for b in (1, 2) if a != b], *{k: v * 2 for k, v in dict(a=1, b=2).items()}.values()
*map(int, (1.5, 2.5)), *reversed([1, 2]), *[i * v for i, v in enumerate((4, 5), 1)], *[sum(p) for p in zip((1, 2), (3, 4, 5))]
(lambda a, b=2, *c, d=4, **e: a + b + len(c) + d + len(e))(1, 5, 0, 0, z=1), (n := 3) + n
math.ceil(2.1), math.floor(-2.1), math.sqrt(2), math.pi, isinstance(1, int), isinstance(1.0, (int, list)), callable(len)
random.random(), random.uniform(-3, 7), random.randint(2, 900), random.randrange(8), random.choice([4, 5, 6])
np.random.rand(), np.random.uniform(2, 3), np.random.randint(1000), np.random.randint(3, 4), np.random.choice([4, 5, 6])
torch.rand(1).item(), torch.randint(5, 900, (1,)).item(), torch.randint(7, size=(1,)).item(), float(torch.rand(2, 2)[1, 0])
{1: 5, 2.5: 6}[np.uint8(1)], {np.int64(3): 7}[3.0], {(1, 2): 8}[tuple(np.array([1, 2]))], {True: 9}[1], len({1: 1, 1.0: 2})
np.uint8(2) in {2: 0}, torch.tensor(2) in {2: 0}, {0.1: 1}.get(np.float32(0.1), 4), tuple(np.array([1, 2])) in [(1, 2)]
(np.uint8(1), 2) == (1, 2), [np.float32(0.1)] == [0.1], [np.float32(0.1)] == [np.float64(0.1)], (np.uint8(1), 2) < (1, 3)
{'a': [1], 2: 3} == {2: 3, 'a': [1]}, {'a': 1} == {'a': 2}, {} != {}, {} is {}, (2 ** 60,) == (np.int64(2 ** 60 + 1),)
len({i: i for i in range(40000)}), dict(zip(range(90000), range(1, 90001)))[77777]
2 ** 53 + 1 == float(2 ** 53), 2 ** 53 + 1 > 2 ** 53, range(3) == [0, 1, 2], range(3) == range(3), bool(zip([], []))
np.ones(1).dtype == 'float64', np.ones(1).dtype == float, np.ones(1).dtype is np.float64, np.ones(1).dtype != np.uint8
{np.float64: 2}.get(np.ones(1).dtype, 1), {np.dtype('f8'): 2}.get(np.ones(1).dtype, 1), isinstance(range(3), list)
len(zip([1], [2])),
{1: 2}.keys()[0],
range(3) + [1],
int(np.ones(1)),
{1: 2}[torch.tensor(1)],
{[1]: 2}[1],
{1: 2}[np.array([1])],
1 / 0,
[1, 2][2],
{'a': 1}['b'],
(1, 2) + [3],
'a' < 1,
int(float('nan')),
(lambda a: a)(),
min([]),
None.shape,
""".strip().splitlines()

STATEMENTS = [
    "a, (b, c), *d = 1, (2, 3), 4, 5\na, b = b, a\nv = [a, b, c, *d]",
    "v = w = [1]\nw += [2]\nw.append(3)\nv.insert(0, w.pop())\nv[1] *= 4",
    "v = []\nfor i in range(9):\n  if i % 2: continue\n  if i > 5: break\n  v.append(i)\nelse:\n  v = [0]",
    "v = [1]\nwhile len(v) < 4:\n  v = v + [v[-1] * 3]",
    "n = 1\ndef bump():\n  global n\n  n += 1\n  return n\nv = [bump(), bump(), n]",
    "def adder(k):\n  return lambda x: x + k\nv = [f(1) for f in (adder(2), adder(5))]",
    "try:\n  v = [1]\n  v[3]\n  v = [2]\nexcept IndexError:\n  v.append(5)\nfinally:\n  v.append(6)",
    "class A:\n  k = 2\n  def f(self): return self.k\n  @property\n  def p(self): return self.f() + 1\n"
    "class B(A):\n  k = 5\n  def f(self): return super().f() * 2\n  @classmethod\n  def c(cls): return cls.k\n"
    "v = [A().p, B().p, B.c()]",
    "def f(n):\n  if n < 0:\n    raise ValueError('negative')\n  return n\nv = [f(-1)]",
    "v = []\ntry:\n  {}[1]\nexcept LookupError:\n  v += [1]\ntry:\n  1 / 0\nexcept ArithmeticError:\n  v += [2]\n"
    "try:\n  np.zeros(2).sum(3)\nexcept LookupError:\n  v += [3]",
    "try:\n  v = [1 / 0]\nexcept LookupError:\n  v = [1]",
    "ids = {}\nfor i, k in enumerate(np.unique(np.array([7, 3, 7]))):\n  ids[k] = i\nv = [ids[7], ids[3]]",
    "a, v = [1, 2, 3], []\nfor x in a:\n  v.append(x)\n  if x == 1: a.append(9)",
    "a, d = [1, 2, 3], {1: 2, 3: 4, 5: 6, 7: 8}\ndel a[0], d[1]\nv = [*a, d.pop(5), d.pop(0, 9), d[7], *d]",
    "d = {2: 3}\ntry:\n  d.pop(1)\nexcept KeyError:\n  try:\n    del d[1]\n  except KeyError:\n    v = list(d)",
    "d = {}\ndel d[1]\nv = list(d)",
    "x = np.arange(3)\nv = list(x)\nx[:] = 7",
    "def total(z): return sum(a * b for a, b in z)\npairs = zip([1, 2], [3, 4])\nv = [total(pairs)]",
    "try:\n  try:\n    1 / 0\n  except ZeroDivisionError:\n    raise\nexcept ArithmeticError:\n  v = [4]",
    "try:\n  v = [{}[1]]\nexcept Exception as error:\n  raise error",
    "class Odd(ValueError): pass\ntry:\n  raise Odd()\nexcept ValueError:\n  v = [1]",
    "def twice(f):\n  return lambda x: f(f(x))\n@twice\n@twice\ndef g(x): return x + 1\nv = [g(0)]",
    "class A:\n  @property\n  def x(self): return self.k\n  @x.setter\n  def x(self, y): self.k = y * 2\n"
    "a = A()\na.x = 3\nv = [a.x]",
    "a, b = 1, 2, 3\nv = [a]",
    "random.seed(2 ** 40 + 1)\ntorch.manual_seed(9)\nv = [random.random(), torch.rand(1).item()]",
]

SHARED_MEMORY = [
    "t = torch.from_numpy(x).permute(2, 0, 1)\nt /= 2\nx",
    "y = x[1:3, ::2]\ny += 1\nx",
    "y = x[..., 0]\nx *= 3\ny",
    "y = x.copy()\ny[0] = 7\nx",
    "x[..., 1] -= 0.25\nx",
    "y = x.reshape(-1)\ny[4:9] = 0\nx.T",
    "t = ToTensor()(x[..., :1].copy())\nu = t.view(-1)\nNormalize([1], [2], inplace=True)(t)\nu",
    "def clear(a):\n  a[a > 0.5] = 0\nclear(x)\nx",
]


def cases():
    file = array("float64", 1)
    for expression in EXPRESSIONS:
        yield Case(file, f"np.load(path)[:1, :1] + np.array([{expression}], dtype=float)", seed=7)
    for statements in STATEMENTS:
        yield Case(file, f"{statements}\nnp.load(path)[:1, :1] + np.array(v, dtype=float)")
    for statements in SHARED_MEMORY:
        yield Case(array("float32", 3), f"x = np.load(path)\n{statements}")
