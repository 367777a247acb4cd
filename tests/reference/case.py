from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    """A program, and the file in data/ to run it on. Without code, the file is only opened."""

    file: str
    code: str = ""
    mask: str | None = None
    seed: int = 0
    # False where torch's own result depends on the processor. Every value is then stored, so keep the result small.
    exact: bool = True
    # Also compares a PIL image's palette, transparency and orientation, or an array's strides and byte order.
    details: bool = False
    # What the real libraries run, where `code` is a paste that cannot run alone.
    means: str | None = None
    # RangeLens may stop instead. It must not give anything else.
    may_stop: bool = False
    # As --set and --result give them.
    settings: tuple[tuple[str, str], ...] = ()
    result: str = ""
