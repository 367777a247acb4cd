"""Finds the rangelens program, and the environment to run it in."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path


def find_program() -> str | None:
    return shutil.which(os.environ.get("RANGELENS_PROGRAM") or "rangelens")


def program_environment() -> dict[str, str]:
    """This process's, without what importing cv2 adds: that would swap the program's Qt and codecs for cv2's."""
    environment = {
        name: value for name, value in os.environ.items() if not (name.startswith("QT_QPA_") and _is_pythons(value))
    }
    folders = environment.pop("LD_LIBRARY_PATH", "").split(":")
    kept = [folder for folder in folders if folder and not _is_pythons(folder)]
    if kept:
        environment["LD_LIBRARY_PATH"] = ":".join(kept)
    return environment


def _is_pythons(folder: str) -> bool:
    libraries = {Path(prefix, name).resolve() for prefix in (sys.prefix, sys.base_prefix) for name in ("lib", "lib64")}
    return "cv2" in Path(folder).parts or Path(folder).resolve() in libraries
