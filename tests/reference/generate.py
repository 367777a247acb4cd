"""Writes expected/AREA.jsonl, a case on each line, from the `cases()` of areas/AREA.py."""

import hashlib
import importlib
import json
import sys
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from case import Case
from inputs import DATA
from libraries import evaluate, open_file, to_array

HERE = Path(__file__).parent


def digest(array):
    """Floats count as float64, with all NaNs alike; everything else as its little-endian bytes."""
    if array.dtype.kind == "f":
        array = np.where(np.isnan(array), np.nan, array.astype(np.float64))
    elif array.dtype.kind == "b":
        array = array.view(np.uint8) != 0
    return hashlib.sha256(array.astype(array.dtype.newbyteorder("<")).tobytes()).hexdigest()[:12]


def describe(value, array):
    if isinstance(value, Image.Image):
        return f"pil {value.mode} {array.dtype.name} {array.shape}"
    if isinstance(value, torch.Tensor):
        return f"tensor {str(value.dtype).removeprefix('torch.')} {array.shape}"
    return f"ndarray {array.dtype.name} {array.shape}"


def transparency(image):
    """For P, the alpha of each index up to the last that is not opaque; else the transparent colour."""
    found = image.info.get("transparency", ())
    if image.mode == "P":
        return list((b"\xff" * found + b"\0" if isinstance(found, int) else bytes(found)).rstrip(b"\xff"))
    return [found] if isinstance(found, int) else list(found)


def details(value):
    if isinstance(value, Image.Image):
        return {
            "palette": digest(np.array(value.getpalette(), np.uint8)) if value.palette else None,
            "transparency": transparency(value),
            "orientation": value.getexif().get(0x0112, 1),
        }
    array = to_array(value)
    return {"strides": [stride // array.itemsize for stride in array.strides], "swapped": not array.dtype.isnative}


def is_readable(path):
    try:
        np.array(open_file(path))
    except (OSError, SyntaxError, ValueError, EOFError):
        return False
    return True


def outcome(case: Case):
    if not case.code and not is_readable(DATA / case.file):
        return {"gives": "unreadable"}
    try:
        value = evaluate(case.means or case.code, DATA / case.file, case.mask and DATA / case.mask, case.seed)
    except Exception as error:
        if case.means:
            raise
        return {"gives": f"raises {type(error).__name__}"}
    array = to_array(value)
    values = {"hash": digest(array)} if case.exact else {"values": [json.loads(str(v)) for v in array.flat]}
    return {"gives": describe(value, array), **values, **({"details": details(value)} if case.details else {})}


def line(case: Case):
    fields = ("file", "mask", "seed", "code", "settings", "result", "may_stop")
    given = {name: value for name in fields if (value := getattr(case, name))}
    return json.dumps(given | outcome(case), separators=(",", ":")) + "\n"


def main():
    for area in sys.argv[1:] or sorted(path.stem for path in HERE.glob("areas/*.py")):
        lines = [line(case) for case in dict.fromkeys(importlib.import_module(f"areas.{area}").cases())]
        (HERE / "expected" / f"{area}.jsonl").write_text("".join(lines))
        print(f"{area}: {len(lines)} cases, of which {sum('"gives":"raises' in text for text in lines)} raise")


if __name__ == "__main__":
    main()
