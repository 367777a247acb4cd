"""Takes a recording to the file asked for, to the window, or else to the terminal."""

from __future__ import annotations

import os
from pathlib import Path

from ._headless import save_and_report
from ._notes import harmless, say_once
from ._recording import Recording
from ._window import send_to_window


def deliver(recording: Recording, save: str | os.PathLike[str] | None) -> None:
    if save is not None:
        recording.save(Path(save).expanduser())
        return
    if not recording.stages:
        say_once(recording.origin, "there is no image, tensor or array to show")
        return
    with harmless("could not reach the window"):
        if send_to_window(recording):
            return
    with harmless("could not save the recording"):
        save_and_report(recording)
