"""Hands a recording to the window as a file descriptor, and starts the window if none listens."""

from __future__ import annotations

import errno
import math
import os
import socket
import stat
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ._locking import locked
from ._notes import say_once
from ._program import find_program, program_environment
from ._recording import Recording

_QUEUE_IS_FULL = (errno.EAGAIN, errno.ENOBUFS, errno.ETOOMANYREFS)
# A window that is gone this soon could not open, as with a stale DISPLAY.
_SECONDS_TO_OPEN = 3
_started_at = -math.inf


def send_to_window(recording: Recording) -> bool:
    """False if there is no window and none can be started."""
    if sys.platform == "win32":
        return False
    address = _private_folder() / "window"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
        sender.setblocking(False)
        if not _connect(sender, address) and not _start_window(sender, address):
            return False
        with tempfile.TemporaryFile() as file:
            recording.write(file)
            file.seek(0)
            try:
                socket.send_fds(sender, [recording.origin.encode(errors="replace")], [file.fileno()])
            except ConnectionRefusedError:
                _say_closed(address)
                return False
            except OSError as error:
                if error.errno not in _QUEUE_IS_FULL:
                    raise
    return True


def _private_folder() -> Path:
    runtime = os.environ.get("XDG_RUNTIME_DIR")
    shared = os.environ.get("TMPDIR") or "/tmp"
    folder = Path(runtime, "rangelens") if runtime else Path(shared, f"rangelens-{os.getuid()}")
    if not os.path.lexists(folder):
        folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.getuid() or status.st_mode & 0o777 != 0o700:
        raise PermissionError(f"{folder} must be a folder of your own with mode 0700. Remove it.")
    return folder


def _connect(sender: socket.socket, address: Path) -> bool:
    try:
        sender.connect(str(address))
    except (FileNotFoundError, ConnectionRefusedError):
        return False
    return True


def _start_window(sender: socket.socket, address: Path) -> bool:
    """Connects `sender` to a socket that a new window inherits, so that what is sent waits there for it."""
    global _started_at
    program = find_program()
    if not program or not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return False
    with locked(address.parent):
        if _connect(sender, address):
            return True
        if time.monotonic() - _started_at < _SECONDS_TO_OPEN:
            _say_closed(address)
            return False
        address.unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
            listener.bind(str(address))
            sender.connect(str(address))
            _run_detached(program, listener.fileno(), address.with_suffix(".log"))
        _started_at = time.monotonic()
    return True


def _say_closed(address: Path) -> None:
    say_once("the window has closed, or could not open", f"see {address.with_suffix('.log')}")


def _run_detached(program: str, descriptor: int, log: Path) -> None:
    # The shell exits at once, so the window is nobody's child. A pipe that it kept would hold up `python ... | tee`.
    with log.open("wb") as errors:
        subprocess.run(
            ["/bin/sh", "-c", '"$@" &', "sh", program, "--socket", str(descriptor)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env=program_environment(),
            pass_fds=[descriptor],
            start_new_session=True,
            check=True,
        )
