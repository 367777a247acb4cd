"""Round trips. It also writes data/analysis/, with the figures that tests/analysis expects."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from case import Case
from inputs import DATA, generator, image
from libraries import evaluate, open_file

FOLDER = DATA / "analysis"
CHAINS = [
    "ToTensor()",
    "PILToTensor(), ConvertImageDtype(torch.float32)",
    "v2.ToImage(), v2.ToDtype(torch.float32, scale=True)",
    "v2.ToImage(), v2.ToDtype(torch.float32)",
    "ToTensor(), ConvertImageDtype(torch.float16), ConvertImageDtype(torch.float32)",
    "ToTensor(), Normalize([0.5], [0.5])",
    "ToTensor(), Normalize([0.5], [0.5]), Normalize([-1], [2])",
]


def hard_arrays() -> dict[str, np.ndarray]:
    rng = generator("statistics")
    noise = rng.standard_normal((9, 11, 2))
    holes = noise.copy()
    holes[0, :3, 0], holes[..., 1] = [np.nan, np.inf, -np.inf], np.nan
    return {
        "bytes": rng.integers(3, 250, (9, 11, 3), np.uint8),
        "flags": noise > 0,
        "signed": (noise * 9000).astype(np.int16),
        "ids": rng.integers(-1, 21, (9, 11, 1)),
        "noise": noise.astype(np.float32),
        "offset": noise + 1e13,
        "outlier": np.where(noise == noise.max(), 1e30, noise).astype(np.float32),
        "huge": np.tanh(noise) * np.finfo(np.float64).max,
        "tiny": noise * 1e-300,
        "holes": holes.astype(np.float32),
        "half_holes": holes.astype(np.float16),
        "constant": np.full((3, 5, 1), 0.1, np.float32),
        "bands": rng.random((2, 2, 130), np.float32),
    }


def figures(channel: np.ndarray) -> dict[str, Any]:
    finite = channel[np.isfinite(channel)].astype(np.longdouble)
    found = {"nan": int(np.isnan(channel).sum()), "inf": int(np.isinf(channel).sum()), "finite": finite.size}
    if not finite.size:
        return found | {"min": None}
    measures = {name: float(getattr(finite, name)()) for name in ("min", "max", "mean", "std")}
    if channel.dtype.kind != "f" and np.ptp(finite) < 256:
        return found | measures | {"counts": np.bincount((finite - finite.min()).astype(int)).tolist()}
    return found | measures


def write_statistics() -> None:
    expected = {}
    for name, values in hard_arrays().items():
        np.save(FOLDER / name, values)
        expected[f"{name}.npy"] = [figures(channel) for channel in np.moveaxis(values, -1, 0)]
    (FOLDER / "statistics.json").write_text(json.dumps(expected, separators=(",", ":")) + "\n")


def write_pictures() -> list[Path]:
    deep = np.array(image("I;16"))
    deep[0, 0] = 65535
    pictures = {
        "ramp.png": Image.fromarray(np.arange(256, dtype=np.uint8).reshape(8, 32)),
        "zero.png": Image.new("L", (3, 2)),
        "deep.png": Image.fromarray(deep),
        "rgb.png": image("RGB"),
        "bits.png": image("1"),
        "palette.png": image("P"),
        "cmyk.jpg": image("CMYK"),
    }
    for name, picture in pictures.items():
        picture.save(FOLDER / name)
    np.save(FOLDER / "float.npy", np.array([[0, 0.5, np.nan], [1, 0.25, 0]], np.float32))
    return [FOLDER / name for name in pictures]


def compared(picture: Image.Image) -> np.ndarray:
    return np.array(picture.convert("L") if picture.mode == "1" else picture).astype(np.float64)


def round_trip(code: str, path: Path) -> dict[str, Any]:
    before = open_file(path)
    try:
        after = evaluate(code, path, None, 0)
    except (TypeError, ValueError, RuntimeError):
        return {"verdict": "raises"}
    error = np.abs(compared(before) - compared(after))
    unchanged = "lossless" if before.mode == after.mode else "reinterpreted"
    return {
        "verdict": "lossy" if error.any() else unchanged,
        "mode_before": before.mode,
        "mode_after": after.mode,
        "changed_values": int(np.count_nonzero(error)),
        "max_error": error.max(),
    }


def write_round_trips(programs: list[str]) -> None:
    paths, entries = write_pictures(), []
    for code in programs:
        # The ramp holds each 8-bit value once, so what changes in it is what the proof must find in any file.
        changed = round_trip(code, FOLDER / "ramp.png")["changed_values"]
        proofs = {"zero.png": [changed], "rgb.png": [changed] * 3, "bits.png": None}
        for path in paths:
            expected = round_trip(code, path)
            if path.name in proofs:
                expected["every_value"] = proofs[path.name] and {"size": 256, "changed": proofs[path.name]}
            entries.append(json.dumps({"file": path.name, "code": code, "expected": expected}))
    (FOLDER / "round_trips.json").write_text("[\n" + ",\n".join(entries) + "\n]\n")


def cases() -> Iterator[Case]:
    programs = [f"{chain}, ToPILImage()" for chain in CHAINS]
    FOLDER.mkdir(exist_ok=True)
    write_statistics()
    write_round_trips(programs)
    for code in programs:
        yield Case("analysis/ramp.png", code)
