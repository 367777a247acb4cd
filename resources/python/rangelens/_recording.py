"""The stages and steps of one call, and the file that holds them. docs/recordings.md gives the format."""

from __future__ import annotations

import json
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ._replacing import replacing
from ._snapshot import snapshot


class Recording:
    def __init__(self, origin: str) -> None:
        self.origin = origin
        self.steps: list[dict[str, Any]] = []
        self.stages: list[dict[str, Any]] = []
        self.error: dict[str, Any] | None = None
        self.arrays: dict[str, NDArray[Any]] = {}
        self._states: dict[str, NDArray[Any]] = {}

    def add_stage(self, value: object, source: str, step: int | None = None, name: str | None = None) -> int:
        index = len(self.stages)
        entry = f"stage{index}"
        self.arrays[entry], fields = snapshot(value)
        self.stages.append(
            {"array": entry, "step": step, **({"name": name} if name else {}), "source": source, **fields}
        )
        return index

    def add_step(self, description: dict[str, Any], inputs: list[int]) -> int:
        self.steps.append({**description, "inputs": inputs, "torch_state": None})
        return len(self.steps) - 1

    def add_torch_state(self, step: int, state: NDArray[Any]) -> None:
        self.steps[step]["torch_state"] = f"state{step}"
        self._states[f"state{step}"] = state

    def holds(self, stage: int, value: object) -> bool:
        """Whether `value` is a mere copy of that stage."""
        array, fields = snapshot(value)
        stored = self.arrays[self.stages[stage]["array"]]
        return (
            all(self.stages[stage].get(key) == fields.get(key) for key in ("kind", "dtype", "tensor_type", "mode"))
            and stored.dtype == array.dtype
            and np.array_equal(stored, array, equal_nan=array.dtype.kind == "f")
        )

    def write(self, file: IO[bytes], comment: bytes = b"") -> None:
        manifest = {
            "version": 1,
            "origin": self.origin,
            "steps": self.steps,
            "stages": self.stages,
            "error": self.error,
        }
        text = json.dumps(manifest, ensure_ascii=False, allow_nan=False).encode(errors="replace")
        entries = {**self.arrays, **self._states, "rangelens_manifest": np.frombuffer(text, np.uint8)}
        with zipfile.ZipFile(file, "w") as archive:
            archive.comment = comment
            for name, array in entries.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as entry:
                    # write_array would copy the values once more.
                    np.lib.format.write_array_header_1_0(entry, np.lib.format.header_data_from_array_1_0(array))
                    entry.write(array.reshape(-1).view(np.uint8).data)
        file.flush()

    def save(self, path: Path, comment: bytes = b"") -> None:
        if path.is_file() and path.stat().st_size > 0 and not _is_recording(path):
            raise FileExistsError(f"{path} is no RangeLens recording, and would be lost. Save to a new .npz file.")
        try:
            with replacing(path) as file:
                self.write(file, comment)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None


def _is_recording(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return "rangelens_manifest.npy" in archive.namelist()
    except zipfile.BadZipFile:
        return False
