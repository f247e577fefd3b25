"""Makes threads take turns at the first import of a large library."""

import builtins
import sys
import threading
from typing import Any

# Their modules import one another in circles. Two threads that enter by different ones can each be handed a module
# that the other has half run. None of them imports one that comes before it here, so the locks cannot deadlock.
_TANGLED = ("sklearn", "numba", "scipy")


def import_in_turn() -> None:
    plain, locks = builtins.__import__, {library: threading.RLock() for library in _TANGLED}

    def importing(name: str, *arguments: Any, **options: Any) -> Any:
        lock = locks.get(name.partition(".")[0])
        if lock is None or _is_loaded(name):
            return plain(name, *arguments, **options)
        with lock:
            return plain(name, *arguments, **options)

    builtins.__import__ = importing


def _is_loaded(name: str) -> bool:
    return name in sys.modules and not getattr(sys.modules[name].__spec__, "_initializing", False)
