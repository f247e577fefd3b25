"""The widget that shows a lesson's slide, and takes its clicks and keys."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from explorer.core.messages import tr
from explorer.figures.theme import font
from explorer.gui.appearance import theme
from explorer.gui.learn import company, counting, distance, order, paragraphs, pieces, step, topics, window
from explorer.gui.learn.board import HEIGHT, WIDTH, Board, Target
from explorer.gui.learn.flow import Learning
from explorer.gui.widgets.basics import keep_words_whole
from explorer.gui.widgets.figure import offer_saving
from explorer.lessons.lesson import Worked

_PAINTERS: dict[str, Callable[[Board, Any], None]] = {
    "counting": counting.paint,
    "distance": distance.paint,
    "window": window.paint,
    "step": step.paint,
    "subwords": pieces.paint,
    "doc2vec": paragraphs.paint,
    "cooccurrence": company.paint,
    "topics": topics.paint,
    "order": order.paint,
}
_DIRECTIONS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_PATIENCE_MILLISECONDS = 500  # for which the old picture stands in for the one being worked out
_STEPS: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}  # as a presenter's remote sends them


class Picture(QWidget):
    def __init__(self, flow: Learning) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self._flow = flow
        self.spots: dict[Target, QRectF] = {}
        self.written: dict[object, str] = {}
        self._current: Target | None = None
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self.update)
        offer_saving(self)
        flow.own.watch(self, self._show, "lesson", "sheets")

    @property
    def placing(self) -> QTransform:
        """From the slide to the widget."""
        scale = min(self.width() / WIDTH, self.height() / HEIGHT)
        return QTransform(scale, 0, 0, scale, (self.width() - scale * WIDTH) / 2, (self.height() - scale * HEIGHT) / 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet = self._flow.sheet
        outcome = sheet.outcome if sheet.is_current or self._patience.isActive() else None
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().canvas))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.placing, True)
            board = Board(painter, theme(), sheet.picked, sheet.shown_moment)
            if isinstance(outcome, Worked):
                _PAINTERS[self._flow.own.lesson](board, outcome)
            else:
                board.written["message"] = message = str(outcome or tr("Working it out…"))
                painter.setFont(font(22))
                painter.setPen(QColor(theme().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(QRectF(120, 0, WIDTH - 240, HEIGHT), flags, keep_words_whole(message))
        self.spots, self.written, self._current = board.spots, board.written, board.current
        self.setAccessibleDescription(board.written.get("formula") or board.written.get("message", ""))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_on_spot = self._spot_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_on_spot else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose(self._spot_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _STEPS:
            self._flow.step(_STEPS[key])
        elif key == Qt.Key.Key_Space:
            self._flow.play_or_pause()
        elif key in _DIRECTIONS and isinstance(self._current, tuple):
            self._choose(self._spot_towards(self._current, *_DIRECTIONS[key]))
        elif key in _DIRECTIONS:
            self._flow.step(sum(_DIRECTIONS[key]))
        else:
            super().keyPressEvent(event)

    def _show(self) -> None:
        self.setAccessibleName(tr(self._flow.lesson.title))
        self._patience.start()
        self.update()

    def _spot_at(self, place: QPointF) -> Target | None:
        point = self.placing.inverted()[0].map(place)
        return next((target for target, box in self.spots.items() if box.contains(point)), None)

    def _spot_towards(self, start: tuple, across: int, down: int) -> Target | None:
        spots = {target: box.center() for target, box in self.spots.items() if isinstance(target, tuple)}
        origin = next((centre for target, centre in spots.items() if target[: len(start)] == start), QPointF())
        costs = {}
        for target, centre in spots.items():
            x, y = centre.x() - origin.x(), centre.y() - origin.y()
            if (ahead := x * across + y * down) > 1:
                costs[target] = ahead + 4 * abs(x * down + y * across)
        return min(costs, key=costs.__getitem__, default=None)

    def _choose(self, target: Target | None) -> None:
        if isinstance(target, int):
            self._flow.go_to(target)
        elif target is not None:
            self._current = picked = tuple(part for part in target if isinstance(part, int))
            self._flow.pick(picked)
