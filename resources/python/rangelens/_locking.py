"""Keeps processes, such as a DataLoader's workers, from doing the same thing at once."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Holds an flock on the folder itself, where the system and the file system have one."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            with suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
                # Closing is not enough if another thread has forked meanwhile.
                stack.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)
        yield
