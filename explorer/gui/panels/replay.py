"""The replay's slider under the loss curve, and the plot of an answer's rank."""

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from explorer.core.messages import tr
from explorer.gui.appearance import theme
from explorer.gui.session import Session
from explorer.gui.state import State
from explorer.gui.widgets.basics import Line, column, tip
from explorer.gui.widgets.plot import Plot
from explorer.gui.widgets.quantities import rough

_STEPS = 10_000
_HANDLE = 14  # pixels, as in the style sheet
_FRAME_KEYS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1}


def frame_of(state: State) -> int:
    """The last is the finished model's."""
    return state.moment.frame if state.moment else len(state.replay) - 1 if state.replay else 0


def rank_line(state: State) -> str:
    found = state.ranks
    if found is None:
        return ""
    if found.ranks is None:
        return tr("A word is too rare for the replay")
    return tr(
        "Rank of {word}: {rank:,}", word=found.word, rank=int(found.ranks[min(frame_of(state), len(found.ranks) - 1)])
    )


def add_cursor(plot: Plot, state: State) -> None:
    """A line at the moment on show."""

    def show() -> None:
        line.setVisible(state.moment is not None)
        if state.moment:
            line.setValue(state.moment.film.replay.epochs[state.moment.frame])

    line = pyqtgraph.InfiniteLine(pen=pyqtgraph.mkPen(theme().text, width=1))
    plot.addItem(line, ignoreBounds=True)
    state.watch(plot, show, "moment")


class Scrubber(QSlider):
    """It runs in epochs, as the curve above it does, and settles on frames."""

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(_STEPS)
        self.setPageStep(_STEPS // 5)
        self.setSingleStep(_STEPS // 30)
        self._flow, self._state = session.replaying, session.state
        self.setAccessibleName(tr("Replay"))
        self.setToolTip(tip(tr("Drag back to see the map and the answers at any moment of the training.")))
        self.actionTriggered.connect(self._scrub)
        self.sliderReleased.connect(self._show)
        self._state.watch(self, self._show, "moment", "model", "replays")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        along = round(event.position().x()) - _HANDLE // 2  # The handle comes to the pointer, and can be dragged on.
        self.setSliderPosition(QStyle.sliderValueFromPosition(0, _STEPS, along, self.width() - _HANDLE))
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _FRAME_KEYS.get(Qt.Key(event.key())):
            self._flow.scrub(max(0, frame_of(self._state) + step))
        else:
            super().keyPressEvent(event)

    def _scrub(self) -> None:
        if replay := self._state.replay:
            frame = int(np.abs(replay.epochs / replay.epochs[-1] - self.sliderPosition() / _STEPS).argmin())
            if frame != frame_of(self._state):
                self._flow.scrub(frame)

    def _show(self) -> None:
        if (replay := self._state.replay) and not self.isSliderDown():
            self.setValue(
                round(_STEPS * replay.epochs[min(frame_of(self._state), len(replay) - 1)] / replay.epochs[-1])
            )


class RankPlot(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.title, self.plot = Line(look="section"), Plot(tr("Rank of the answer"))
        self.title.setIndent(8)
        self.plot.invertY()
        self.plot.getAxis("left").setWidth(34)
        self.plot.getAxis("left").setTicks([[(power, rough(10**power)) for power in range(8)]])
        add_cursor(self.plot, state)
        self.setLayout(column(self.title, self.plot, spacing=0))
        state.watch(self, self._show, "ranks", "moment")

    def _show(self) -> None:
        state, found, replay = self._state, self._state.ranks, self._state.replay
        if found is None or replay is None:
            return
        size = len(replay.vocabulary)
        self.plot.setToolTip(tip(tr("Its place among the {count:,} most frequent words, epoch by epoch.", count=size)))
        self.plot.getPlotItem().setVisible(found.ranks is not None)
        self.title.setText(rank_line(state))
        if found.ranks is None:
            return
        frame, points = frame_of(state), np.column_stack([found.epochs, np.log10(found.ranks)])
        self.plot.show_curve(points, points[frame : frame + 1])
        self.plot.setYRange(0, np.log10(max(10, size)), padding=0.1)
