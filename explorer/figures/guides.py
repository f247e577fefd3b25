"""What helps to read a scene: its axes, the names of its regions, and where words have been."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from explorer.figures.lettering import Label, Style, label_size, paint_labels, shown
from explorer.figures.scene import Scene
from explorer.figures.theme import Theme, mixed, translucent
from explorer.figures.viewport import Viewport
from explorer.maps.labels import Canvas, boxes_around

_AXIS_STYLE = Style(14, QFont.Weight.Bold, (7, 2))
_REGION_STYLE = Style(13, QFont.Weight.Bold, (5, 2))
_EDGE = 6
_CORNER = 190  # where the window has its zoom buttons
_FARTHEST_UNNAMED = 2.5  # the zoom from which words speak for themselves


def paint_axes(painter: QPainter, scene: Scene, viewport: Viewport, canvas: Canvas, theme: Theme) -> None:
    if scene.axes is None:
        return
    (across, up), (width, height) = scene.axes, (viewport.size.width(), viewport.size.height())
    x, y = viewport.pixels(np.array([[across.zero, up.zero]], np.float32))[0].tolist()
    painter.setPen(QPen(QColor(theme.faint), 1))
    painter.drawLines([QLineF(0, y, width, y), QLineF(x, 0, x, height)])
    ends = (("← ", across.low, "", 0, y), ("", across.high, " →", width, y))
    ends_up = (("↓ ", up.low, "", min(x, width - _CORNER), height), ("↑ ", up.high, "", x, 0))
    labels = []
    for before, name, after, centre, middle in (*ends, *ends_up):
        if name:
            wide, tall = label_size(text := before + shown(name) + after, _AXIS_STYLE)
            left = min(max(centre - wide / 2, _EDGE), width - wide - _EDGE)
            canvas.block(box := (left, min(max(middle - tall / 2, _EDGE), height - tall - _EDGE), wide, tall))
            labels.append(Label(-1, text, box))
    paint_labels(painter, labels, _AXIS_STYLE, theme.accent, QColor(theme.accent_soft))


def place_regions(scene: Scene, pixels: np.ndarray, viewport: Viewport, canvas: Canvas) -> list[Label]:
    if scene.is_dimmed or viewport.camera.zoom >= _FARTHEST_UNNAMED:
        return []
    labels = []
    for name, _, point in scene.regions:
        (x, y), (wide, tall) = pixels[point].tolist(), label_size(text := shown(name), _REGION_STYLE)
        if box := canvas.claim([(x - wide / 2, y - tall / 2, wide, tall), *boxes_around(x, y, wide, tall, (2,), 4)], 7):
            labels.append(Label(point, text, box))
    return labels


def paint_regions(painter: QPainter, scene: Scene, labels: list[Label], theme: Theme) -> None:
    for label in labels:
        colour = theme.groups[scene.groups[label.point]]
        paint_labels(painter, [label], _REGION_STYLE, mixed(colour, theme.text, 0.45), translucent(theme.canvas, 0.9))
        painter.setPen(QPen(QColor(colour), 1.2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(*label.box), 5, 5)


def paint_trails(painter: QPainter, scene: Scene, marks: list[QPointF], viewport: Viewport, theme: Theme) -> None:
    """The older, the fainter."""
    for number, trail in scene.trails.items():
        places = [*(QPointF(x, y) for x, y in viewport.pixels(trail).tolist()), marks[number]]
        for step in range(1, len(places)):
            recency = step / (len(places) - 1)
            pen = QPen(translucent(theme.text, 0.12 + 0.6 * recency**2), 1 + 1.2 * recency)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.setPen(pen)
            painter.drawLine(places[step - 1], places[step])
