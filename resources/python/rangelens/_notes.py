"""Messages to the user. They avoid `warnings`, which a training run may have turned into exceptions."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_said: set[str] = set()


def say_once(topic: str, detail: str) -> None:
    if topic not in _said:
        _said.add(topic)
        with suppress(OSError, ValueError):
            print(f"rangelens: {topic}: {detail}", file=sys.stderr)


@contextmanager
def harmless(topic: str, unless: bool = False) -> Iterator[None]:
    """Turn a failure of the helper's own work into a message, so that the user's program goes on."""
    try:
        yield
    except Exception as error:
        if unless:
            raise
        say_once(topic, f"{type(error).__name__}: {error}")
