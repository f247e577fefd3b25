"""Starts Qt and the window, and prepares the process for work on threads."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Sequence
from logging.handlers import RotatingFileHandler
from pathlib import Path

from platformdirs import user_data_path
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from explorer.core.importing import import_in_turn
from explorer.gui.actions.opening import open_paths
from explorer.gui.appearance import icon
from explorer.gui.flows.warming import warm_up
from explorer.gui.preferences import Preferences
from explorer.gui.session import Session
from explorer.gui.window import TITLE, Window
from explorer.storage.samples import PREFIX

_SWITCH_SECONDS = 0.0001  # Painting asks for the GIL hundreds of times a frame, and would wait 5 ms for each.
_FIRST_PAINT_MILLISECONDS = 150
_COLLECT_MILLISECONDS = 100
_YOUNG_COLLECTIONS_PER_FULL = 50


def run(argv: Sequence[str]) -> int:
    window = launch(argv, user_data_path("embedding-explorer", appauthor=False))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's event loop would swallow Ctrl+C.
    status = QApplication.exec()
    window.session.end()
    return status


def launch(argv: Sequence[str], home: Path) -> Window:
    application = QApplication(["embedding-explorer"])
    application.setApplicationName(TITLE)
    application.setWindowIcon(icon("application", size=256))
    _share_the_cores()
    _keep_log(home)
    session = Session(Preferences(home))
    sys.excepthook = lambda _kind, error, _traceback: session.state.report(error)
    window = Window(session)
    window.show()
    _Collector(window)
    QTimer.singleShot(_FIRST_PAINT_MILLISECONDS, window, lambda: _begin(window, argv))
    return window


def _begin(window: Window, argv: Sequence[str]) -> None:
    session = window.session
    window.rehearse()
    warm_up(session.state, session.jobs)
    if argv and argv[0].startswith(PREFIX):
        session.corpora.open_sample(argv[0].removeprefix(PREFIX))
    elif argv:
        open_paths(window, session, [Path(name) for name in argv])


def _share_the_cores() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    import_in_turn()
    # The idle threads of BLAS and OpenMP spin, and drawing each live map would take the cores from training.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")  # for libraries yet to be loaded
    threadpool_limits(1)


def _keep_log(home: Path) -> None:
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    try:
        home.mkdir(0o700, parents=True, exist_ok=True)
        handlers.append(RotatingFileHandler(home / "errors.log", "a", 1_000_000, 1, "utf-8", delay=True))
    except OSError:
        pass  # The window works without a folder of its own.
    logging.basicConfig(format="%(asctime)s %(message)s", handlers=handlers)


class _Collector(QObject):
    """Collects garbage on the window's thread alone: Qt objects crash when another thread deletes them."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._modules = self._ticks = 0
        gc.disable()
        self.startTimer(_COLLECT_MILLISECONDS)

    def timerEvent(self, _: object) -> None:
        self._ticks += 1
        gc.collect(1 if self._ticks % _YOUNG_COLLECTIONS_PER_FULL else 2)
        if len(sys.modules) != self._modules:
            # Libraries live for ever, and walking through them would stall each full collection.
            self._modules = len(sys.modules)
            gc.freeze()
