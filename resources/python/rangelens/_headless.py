"""Without a window: saves the recording in the working directory, and prints its table."""

from __future__ import annotations

import hashlib
import math
import multiprocessing
import re
import shlex
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._libraries import loaded
from ._locking import locked
from ._program import find_program, program_environment
from ._recording import Recording

# At a prompt every call has the same origin. One that follows a pause was typed, and is no part of a loop.
_SECONDS_OF_PAUSE = 1
_SECONDS_TO_INSPECT = 60
_last_call: dict[Path, float] = {}


def save_and_report(recording: Recording) -> None:
    path = Path(_file_name(recording))
    typed = _is_prompt(recording.origin) and time.monotonic() - _last_call.get(path, -math.inf) > _SECONDS_OF_PAUSE
    with locked(Path()):
        first = _saved_by(path) != _this_run()
        recording.save(path, comment=_this_run())
        if first or typed:
            print(_report(recording, path), flush=True)
    _last_call[path] = time.monotonic()


def _file_name(recording: Recording) -> str:
    file, _, line = recording.origin.rpartition(":")
    stem = re.sub(r"\W+", "-", file.removesuffix(".py")).strip("-")[:60]
    # Other workers go on after an exception, and must not replace its recording.
    return f"rangelens-{stem}-{line}{'-error' if recording.error else ''}.npz"


def _is_prompt(origin: str) -> bool:
    return multiprocessing.parent_process() is None and (
        origin.startswith("<") or hasattr(sys, "ps1") or loaded("ipykernel") is not None
    )


def _this_run() -> bytes:
    """A mark that a program shares with its workers, however they were started, and with no other program."""
    return hashlib.sha256(multiprocessing.current_process().authkey).hexdigest()[:16].encode()


def _saved_by(path: Path) -> bytes | None:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment
    except (OSError, zipfile.BadZipFile):
        return None


def _report(recording: Recording, path: Path) -> str:
    return (
        f"RangeLens, at {recording.origin}:\n{_inspect(path) or _plain_table(recording)}\n"
        f"Saved {path.resolve()}. Later calls from this line replace it.\n"
        f"To see it, copy it to a machine with a display and RangeLens, and run: rangelens {shlex.quote(path.name)}"
    )


def _inspect(path: Path) -> str | None:
    program = find_program()
    if not program:
        return None
    try:
        done = subprocess.run(
            [program, "inspect", str(path)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=program_environment(),
            timeout=_SECONDS_TO_INSPECT,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout.decode(errors="replace").rstrip() if done.returncode in (0, 1) else None


def _plain_table(recording: Recording) -> str:
    rows = [("step", "of", "kind", "dtype", "shape", "range")]
    for stage in recording.stages:
        array = recording.arrays[stage["array"]]
        name = stage["name"] if stage["step"] is None else recording.steps[stage["step"]]["name"]
        kind = f"{stage['kind']} {stage.get('mode', '')}"
        rows.append(
            (name, stage["source"], kind, stage.get("dtype", array.dtype.name), str(array.shape), _range(array))
        )
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    if recording.error:
        lines.append(f"{recording.steps[recording.error['step']]['name']} raised {recording.error['type']}")
    return "\n".join(lines)


def _range(array: NDArray[Any]) -> str:
    is_float = array.dtype.kind == "f"
    finite = array[np.isfinite(array)] if is_float else array
    parts = []
    if finite.size:
        parts.append(
            "..".join(f"{float(end):.6g}" if is_float else str(int(end)) for end in (finite.min(), finite.max()))
        )
    if finite.size < array.size:
        parts.append(f"{array.size - finite.size} not finite")
    return ", ".join(parts) or "empty"
