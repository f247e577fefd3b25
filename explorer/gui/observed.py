"""State that tells of its changes. Assign a field, and whoever watches it is told."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal, Slot


@dataclass(eq=False)
class Observed:
    def __post_init__(self) -> None:
        object.__setattr__(self, "_herald", _Herald())

    def __setattr__(self, name: str, value: Any) -> None:
        if "_herald" in vars(self) and getattr(self, name) is not value:
            vars(self)["_herald"].announce(name)
        object.__setattr__(self, name, value)

    def watch(self, owner: QObject, show: Callable[[], object], *names: str) -> None:
        """Call `show` now, and after any of these fields has changed, for as long as `owner` lives."""
        assert set(names) <= {each.name for each in fields(self)}
        vars(self)["_herald"].changed.connect(_Watcher(owner, show, set(names)).hear)
        show()


class _Herald(QObject):
    """Tells of changes from the event loop, so that nobody sees half of a change to several fields."""

    changed = Signal(object)
    _pending = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._names: set[str] = set()
        self._pending.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def announce(self, name: str) -> None:
        if not self._names:
            self._pending.emit()
        self._names.add(name)

    @Slot()
    def _tell(self) -> None:
        while self._names:
            names, self._names = self._names, set()
            self.changed.emit(names)


class _Watcher(QObject):
    def __init__(self, owner: QObject, show: Callable[[], object], names: set[str]) -> None:
        super().__init__(owner)
        self._show, self._names = show, names

    @Slot(object)
    def hear(self, names: set[str]) -> None:
        if names & self._names:
            self._show()
