"""Remembers the window's place, and where its dividers were dragged to."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSplitter, QWidget

from explorer.gui.preferences import Preferences


def place_window(window: QWidget, preferences: Preferences) -> None:
    """Qt moves a remembered place back into view if its screen has gone."""
    if not window.restoreGeometry(QByteArray.fromHex(preferences["layout/window"].encode())):
        room = QGuiApplication.primaryScreen().availableSize()
        window.resize(room.boundedTo(room * 0.85).expandedTo(window.minimumSize()))
        if room.height() <= 800:
            window.setWindowState(Qt.WindowState.WindowMaximized)
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)


def remember_window(window: QWidget, preferences: Preferences) -> None:
    preferences["layout/window"] = bytes(window.saveGeometry().data()).hex()


def remember_dividers(page: QWidget, name: str, preferences: Preferences) -> None:
    for number, splitter in enumerate([page] * isinstance(page, QSplitter) + list(page.findChildren(QSplitter))):
        assert isinstance(splitter, QSplitter)
        _remember(splitter, f"layout/{name}-{number}", preferences)


def _remember(splitter: QSplitter, key: str, preferences: Preferences) -> None:
    def note() -> None:
        preferences[key] = " ".join(map(str, splitter.sizes()))

    sizes = [int(size) for size in preferences[key].split() if size.isdecimal() and len(size) < 6]
    if len(sizes) == splitter.count() and all(sizes):
        splitter.setSizes(sizes)
    splitter.splitterMoved.connect(note)
