"""Filling the cache from another process, before the kernels are needed."""

import gc
from collections.abc import Callable
from contextlib import suppress

import psutil

from explorer.kernels.compiling import FOLDER

Steps = dict[str, Callable[[], object]]  # by name; each runs some kernels once
# Only Windows has the names.
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)
_LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)


def lacking(steps: Steps) -> Steps:
    """Those not yet compiled. None if the cache cannot be written, as no process could then hand its work over."""
    try:
        FOLDER.mkdir(0o700, parents=True, exist_ok=True)
        (FOLDER / "writable").write_bytes(b"1")
    except OSError:
        return {}
    return {name: step for name, step in steps.items() if not (FOLDER / f"ready.{name}").exists()}


def compile_ahead(steps: Steps, is_urgent: bool) -> None:
    """For a process that does nothing else. Even an urgent one gives way to the window."""
    with suppress(psutil.AccessDenied):  # It is lower already.
        psutil.Process().nice(_LOW_PRIORITY if is_urgent else _LOWEST_PRIORITY)
    if is_urgent:
        gc.disable()  # Collecting would take a sixth of the time.
    for name, step in steps.items():
        step()
        (FOLDER / f"ready.{name}").touch()
