"""The layer slider, under a bar for each layer that shows how well the colours have parted there."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSlider, QWidget

from explorer.core.messages import tr
from explorer.gui.appearance import icon, theme
from explorer.gui.context.colours import groups_of
from explorer.gui.context.flow import Context
from explorer.gui.widgets.basics import Label, Line, button, column, row, styled, tip, tool
from explorer.gui.widgets.rows import plate, write

_STEP_MILLISECONDS = 650
_HANDLE = 14  # the slider's, in pixels
_NUMBERS = 16  # the height of the row of layers' numbers


class _Bars(QWidget):
    def __init__(self, slider: QSlider) -> None:
        super().__init__(accessibleName=tr("Agreement by layer"))
        self.setToolTip(tip(tr("At each layer, the share of occurrences whose nearest one has the same colour.")))
        self.setFixedHeight(46)
        self._slider = slider
        self.shares: Sequence[float | None] = ()

    def paintEvent(self, event: QPaintEvent) -> None:
        floor = self.height() - _NUMBERS
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for layer, share in enumerate(self.shares):
                left, height = round(layer * self._step), max(2, round(floor * (share or 0)))
                is_shown = layer == self._slider.value()
                colour = theme().accent if is_shown else theme().line
                plate(painter, QRect(left, floor - height, _HANDLE, height), colour, 2)
                if is_shown or self._step > 22:
                    box, ink = QRect(left - 5, floor, _HANDLE + 10, _NUMBERS), colour if is_shown else theme().muted
                    write(painter, box, str(layer), ink, 11, align=Qt.AlignmentFlag.AlignCenter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._slider.setValue(round((event.position().x() - _HANDLE / 2) / self._step))

    @property
    def _step(self) -> float:
        return (self.width() - _HANDLE) / max(1, len(self.shares) - 1)


class LayerStrip(QFrame):
    def __init__(self, flow: Context) -> None:
        super().__init__()
        self._shown = shown = flow.shown
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(tr("Layer"))
        self.slider.setPageStep(1)
        self.slider.setToolTip(tip(tr("Each layer mixes more of the sentence into the word’s vector.")))
        self.slider.valueChanged.connect(self._move)
        self.bars = _Bars(self.slider)
        self.play = tool("play", tr("Play the layers from first to last"), self._toggle)
        self._timer = QTimer(self, interval=_STEP_MILLISECONDS)
        self._timer.timeout.connect(self._advance)
        self.title, self.verdict = Label(look="strong"), Line(look="small")
        self.regroup = button(tr("Group at this layer"), lambda: flow.regroup(shown.count, shown.layer), "link")
        self.regroup.setToolTip(tip(tr("Find the senses again from the vectors of the layer on show.")))
        heading = row(self.play, self.title, 4, (self.verdict, 1), self.regroup)
        slider = column(self.bars, self.slider, margins=(4, 0, 4, 0), spacing=0)
        styled(self, "strip").setLayout(column(heading, slider, margins=(12, 6, 14, 10), spacing=2))
        shown.watch(self, self._stop, "use_map")
        shown.watch(self, self._show, "use_map", "senses", "layer", "shows_labels")

    def _show(self) -> None:
        shown, use_map = self._shown, self._shown.use_map
        if not (use_map and shown.senses):
            return
        members = groups_of(shown).members
        self.bars.shares = [use_map.agreement(layer, members) for layer in range(len(use_map.points))]
        self.bars.update()
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(len(use_map.points) - 1)
            self.slider.setValue(shown.layer)
        self.title.setText(tr("Layer {layer} of {top}", layer=shown.layer, top=self.slider.maximum()))
        share = self.bars.shares[shown.layer]
        facts = [] if shown.layer else [tr("No context yet")]
        facts += [] if share is None else [tr("{share:.0%} are nearest to their own colour", share=share)]
        self.verdict.setText(" · ".join(facts))
        self.regroup.setVisible(shown.layer != shown.senses.layer)

    def _move(self, layer: int) -> None:
        self._stop()
        self._shown.layer = layer

    def _toggle(self) -> None:
        if self._timer.isActive():
            self._stop()
        else:
            self._shown.layer = 0
            self.play.setIcon(icon("pause"))
            self._timer.start(2 * _STEP_MILLISECONDS)

    def _advance(self) -> None:
        self._timer.setInterval(_STEP_MILLISECONDS)
        self._shown.layer = min(self._shown.layer + 1, self.slider.maximum())
        if self._shown.layer == self.slider.maximum():
            self._stop()

    def _stop(self) -> None:
        self._timer.stop()
        self.play.setIcon(icon("play"))
