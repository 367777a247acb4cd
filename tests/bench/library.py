"""Times every reader, operation and analysis of the C++ library beside the real Python call, and checks the results.

Usage: python tests/bench/library.py BUILD/bin/library_bench [--size 12MP] [--only REGEX], with the reference libraries.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

# torch's idle threads would otherwise spin for 200 ms, and take a core from the next job.
os.environ["KMP_BLOCKTIME"] = "10"
sys.path.append(str(Path(__file__).parents[1] / "reference"))

import numpy as np
import torch
from PIL import Image

import library_jobs
import pictures
from libraries import NAMES, to_array

# Below this on both sides, a row makes a view and touches no pixel.
VIEW_SECONDS = 2e-4
# Noise can decide a close race, so both sides run it again.
ROUNDS_WHEN_CLOSE = 5


@dataclass
class Row:
    group: str
    name: str
    dtype: str
    ours: float
    written: float
    python: float
    verdict: str

    def __str__(self):
        figures = f"{self.ours * 1e3:.3f} | {self.written * 1e3:.3f} | {self.python * 1e3:.3f}"
        return f"| `{self.name}` | {self.dtype} | {figures} | {self.python / self.ours:.2f} | {self.verdict} |"


def variables_for(size, dtype):
    a, b, m = pictures.photo(size, dtype), pictures.photo(size, dtype, seed=1), pictures.mask(size)
    p = a[..., 0].copy()
    t, u = (torch.from_numpy(x.transpose(2, 0, 1).copy()) for x in (a, b))
    values = {"a": a, "b": b, "p": p, "m": m, "k": m == 1, "t": t, "u": u}
    values |= {"tm": torch.from_numpy(m), "tk": torch.from_numpy(m == 1)}
    values["im"] = Image.fromarray(a if dtype == "uint8" else p).copy()
    if dtype == "uint8":
        values |= {"rgba": Image.fromarray(np.dstack([a, b[..., 0]])).copy(), "grey": Image.fromarray(p).copy()}
    return values


def verdict_on(ours, theirs):
    if ours.shape != theirs.shape or ours.dtype != theirs.dtype:
        return "DIFFERS"
    if np.array_equal(ours, theirs, equal_nan=ours.dtype.kind == "f"):
        return "equal"
    error = np.abs(ours.astype(np.float32) - theirs.astype(np.float32)).max()
    return "close" if error <= (1e-4 * np.abs(theirs).max() if ours.dtype.kind == "f" else 1) else "DIFFERS"


class Bench:
    def __init__(self, options, folder, dtype):
        self.options, self.folder, self.dtype = options, folder, dtype
        size = pictures.SIZES[options.size]
        self.values = variables_for(size, dtype)
        self.setup = f"WIDTH, HEIGHT = {size}{library_jobs.SETUP}"
        self.names = {**NAMES, **self.values}
        exec(self.setup, self.names)
        # Importing cv2 points this at its own codecs.
        environment = {key: value for key, value in os.environ.items() if key != "LD_LIBRARY_PATH"}
        self.server = subprocess.Popen(
            [options.server], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
        )
        for name, value in self.values.items():
            np.save(file := folder / "variable.npy", to_array(value))
            kind = value.mode if isinstance(value, Image.Image) else type(value).__name__.lower()
            self.ask({"name": name, "file": str(file), "kind": kind})

    def ask(self, request):
        print(json.dumps(request), file=self.server.stdin, flush=True)
        return json.loads(self.server.stdout.readline())

    def wants(self, name, dtypes):
        return str(np.dtype(self.dtype).itemsize) in dtypes and re.search(self.options.only, f"{name} {self.dtype}")

    def race(self, group, name, job, python):
        job = {"names": [], "setup": self.setup, **job}
        replies, times = [], []
        for _ in range(ROUNDS_WHEN_CLOSE):
            replies += [self.ask(job) for _ in range(self.options.runs)]
            if "error" in replies[0]:
                sys.exit(f"{name} on {self.dtype}: {replies[0]['error']}")
            for _ in range(self.options.runs):
                result = None
                torch.manual_seed(0)
                start = time.perf_counter()
                result = python()
                times.append(time.perf_counter() - start)
            time.sleep(0.02)
            ours = min(reply["seconds"] for reply in replies)
            if min(times) > 1.5 * ours or ours < VIEW_SECONDS:
                break
        written = min(reply["seconds"] + reply["writing"] for reply in replies)
        verdict = self.check(job, result) if self.options.check and group != "analyses" else ""
        row = Row(group, name, self.dtype, ours, written, min(times), verdict)
        print(row, file=sys.stderr)
        return row

    def check(self, job, result):
        self.ask({**job, "save": str(file := self.folder / "result.npy")})
        return verdict_on(np.load(file), to_array(result))

    def rows(self):
        for name, dtypes, encode, code, read in library_jobs.READERS:
            if self.wants(name, dtypes):
                (path := self.folder / "file").write_bytes(encode(self.values))
                python = read or eval(f"lambda path: {code}", self.names)
                yield self.race("readers", name, {"code": code, "path": str(path)}, lambda f=python, p=path: f(str(p)))
        for dtypes, code in (line.split(" ", 1) for line in library_jobs.OPERATIONS.strip().splitlines()):
            if self.wants(code, dtypes):
                names = sorted(set(re.findall(r"\w+", code)) & set(self.values))
                yield self.race("operations", code, {"code": code, "names": names}, eval(f"lambda: {code}", self.names))
        for name, dtypes, names, analyse in library_jobs.ANALYSES:
            if self.wants(name, dtypes):
                values = [self.values[key] for key in names]
                yield self.race("analyses", name, {"analysis": name, "names": names}, lambda f=analyse, v=values: f(*v))
        self.server.communicate()


def report(rows):
    print("| Job | Dtype | RangeLens, ms | Written out, ms | Python, ms | Ratio | Result |\n" + "| --- " * 7 + "|")
    print(*sorted(rows, key=lambda row: row.python / row.ours), sep="\n")
    print("\n| Jobs | Rows | Geometric mean | Written out | Slower than Python |\n" + "| --- " * 5 + "|")
    for group in dict.fromkeys(row.group for row in rows):
        own = [row for row in rows if row.group == group]
        own = [row for row in own if max(row.ours, row.python) > VIEW_SECONDS] or own
        held = statistics.geometric_mean(row.python / row.ours for row in own)
        written = statistics.geometric_mean(row.python / row.written for row in own)
        print(f"| {group} | {len(own)} | {held:.1f} | {written:.1f} | {sum(row.ours > row.python for row in own)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server")
    parser.add_argument("--size", choices=pictures.SIZES, default="12MP")
    parser.add_argument("--dtypes", nargs="+", choices=pictures.DTYPES, default=pictures.DTYPES)
    parser.add_argument("--only", default="", help="a regular expression for the jobs")
    parser.add_argument("--runs", type=int, default=3, help="the quickest counts")
    parser.add_argument("--check", action="store_true", help="compare the results too")
    options = parser.parse_args()
    torch.set_num_threads(len(os.sched_getaffinity(0)))
    with tempfile.TemporaryDirectory() as folder:
        rows = [row for dtype in options.dtypes for row in Bench(options, Path(folder), dtype).rows()]
    report(rows)
    sys.exit(any(row.verdict == "DIFFERS" for row in rows))


if __name__ == "__main__":
    main()
