"""Tests wait for what should happen, never for a fixed time: emulation has no steady pace."""

import time
from typing import Callable, TypeVar

T = TypeVar("T")

PATIENCE_SECONDS = 90.0
BOOT_SECONDS = 400.0


def wait_for(check: Callable[[], T | None], what: str, seconds: float = PATIENCE_SECONDS,
             show: Callable[[], str] = str) -> T:
    """Returns the first true result of `check`. If none comes, it fails, and quotes `show`."""
    deadline = time.monotonic() + seconds
    pause = 0.02
    while not (result := check()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {seconds:.0f} s for {what}\n{show()}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.5)
    return result
