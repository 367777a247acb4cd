"""Writes a file whole or not at all."""

from __future__ import annotations

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    partial = path.with_name(f".rangelens-{uuid.uuid4().hex}.part")
    nameless = _nameless_file_in(path.parent)
    try:
        with nameless or partial.open("xb") as file:
            yield file
            if nameless:
                # Only with a descriptor given does Python follow the link in /proc.
                os.link(f"/proc/self/fd/{file.fileno()}", partial, src_dir_fd=file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _nameless_file_in(folder: Path) -> IO[bytes] | None:
    """It vanishes with a process that is killed. Only Linux has such files, and not on NFS."""
    if not Path("/proc/self/fd").exists():
        return None
    try:
        return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    except (AttributeError, OSError):
        return None
