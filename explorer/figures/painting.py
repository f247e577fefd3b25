"""Paints a scene with QPainter: the same code for the screen, PNG, SVG and PDF."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from explorer.figures.cloud import paint_cloud
from explorer.figures.legend import legend_box, paint_legend
from explorer.figures.scene import Role, Scene
from explorer.figures.theme import Theme, font, translucent
from explorer.figures.viewport import Viewport
from explorer.maps.labels import Box, Canvas, boxes_around, worth_labelling

_LONGEST_LABEL = 24
_MARK_RADIUS = {Role.FOCUS: 6.0, Role.TERM: 5.0, Role.NEIGHBOUR: 3.8}


class _Style(NamedTuple):
    size: int
    weight: QFont.Weight
    padding: tuple[int, int]


_CLOUD_STYLE = _Style(13, QFont.Weight.Normal, (3, 0))
_MARK_STYLES = {
    Role.FOCUS: _Style(18, QFont.Weight.Bold, (9, 3)),
    Role.TERM: _Style(16, QFont.Weight.Bold, (7, 2)),
    Role.NEIGHBOUR: _Style(14, QFont.Weight.DemiBold, (4, 1)),
}


class Label(NamedTuple):
    point: int
    text: str
    box: Box


def paint_scene(
    painter: QPainter,
    scene: Scene,
    viewport: Viewport,
    theme: Theme,
    keep: Sequence[int] = (),
    covered: Sequence[Box] = (),
) -> list[Label]:
    """`keep` are points whose labels go first, so that they do not flicker; no label goes where it is `covered`."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    pixels = viewport.pixels(scene.points)
    canvas = Canvas(viewport.size.width(), viewport.size.height())
    for box in (*covered, legend_box(scene, viewport.size.height())):
        canvas.block(box)
    paint_cloud(painter, scene, pixels[: scene.cloud_size], viewport, theme)
    caption = _caption(scene, viewport, canvas)
    marks = [QPointF(x, y) for x, y in pixels[scene.cloud_size :].tolist()]
    _paint_lines(painter, scene, marks, theme)
    mark_labels = _place_mark_labels(scene, marks, canvas)
    cloud_labels = _place_cloud_labels(scene, pixels[: scene.cloud_size], viewport, canvas, keep)

    plate = translucent(theme.canvas, 0.72)
    _paint_labels(painter, cloud_labels, _CLOUD_STYLE, theme.muted if scene.marks else theme.text, plate)
    _paint_marks(painter, scene, marks, mark_labels, theme)
    _paint_labels(painter, caption, _CLOUD_STYLE, theme.muted, QColor(theme.canvas))
    paint_legend(painter, scene, viewport.size.height(), theme)
    return mark_labels + cloud_labels


def paint_hover(painter: QPainter, scene: Scene, point: int, viewport: Viewport, theme: Theme) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    x, y = viewport.pixels(scene.points[point : point + 1])[0].tolist()
    painter.setPen(QPen(QColor(theme.text), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(QPointF(x, y), 6, 6)
    text, style = _shown(scene.word(point)), _MARK_STYLES[Role.TERM]
    canvas = Canvas(viewport.size.width(), viewport.size.height())
    if box := canvas.claim(boxes_around(x, y, *_size(text, style), (8,), 8)):
        _paint_labels(painter, [Label(point, text, box)], style, theme.canvas, QColor(theme.text))


def paint_lasso(painter: QPainter, corners: Sequence[QPointF], theme: Theme) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(theme.accent), 1.5, Qt.PenStyle.DashLine))
    painter.setBrush(translucent(theme.accent, 0.1))
    painter.drawPolygon(QPolygonF(corners))


def _paint_lines(painter: QPainter, scene: Scene, marks: list[QPointF], theme: Theme) -> None:
    if scene.arrows:
        painter.setPen(QPen(QColor(theme.faint), 1.2, Qt.PenStyle.DashLine))
    else:
        painter.setPen(QPen(translucent(theme.accent, 0.35), 1.0))
    for start, end in scene.ties:
        painter.drawLine(marks[start], marks[end])
    painter.setBrush(QColor(theme.accent))
    for start, end in scene.arrows:
        line = QLineF(marks[start], marks[end])
        if line.length() > 20:
            tip, base = (line.pointAt(1 - back / line.length()) for back in (8, 19))
            side = QPointF(line.dy(), -line.dx()) * (5 / line.length())
            painter.setPen(QPen(QColor(theme.accent), 2.2))
            painter.drawLine(line.p1(), base)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.drawPolygon(QPolygonF([tip, base + side, base - side]))


def _paint_marks(painter: QPainter, scene: Scene, marks: list[QPointF], labels: list[Label], theme: Theme) -> None:
    painter.setPen(QPen(QColor(theme.faint), 1.0))
    for label in labels:
        point, box = marks[label.point - scene.cloud_size], QRectF(*label.box)
        edge = QPointF(min(max(point.x(), box.left()), box.right()), min(max(point.y(), box.top()), box.bottom()))
        if QLineF(point, edge).length() > 16:
            painter.drawLine(point, edge)
    painter.setPen(QPen(QColor(theme.canvas), 1.5))
    for mark, point in reversed(list(zip(scene.marks, marks, strict=True))):
        painter.setBrush(QColor(theme.text if mark.role is Role.TERM else theme.accent))
        painter.drawEllipse(point, _MARK_RADIUS[mark.role], _MARK_RADIUS[mark.role])
    for role, ink, plate in (
        (Role.NEIGHBOUR, theme.accent, translucent(theme.canvas, 0.88)),
        (Role.TERM, theme.text, QColor(theme.hover)),
        (Role.FOCUS, theme.on_accent, QColor(theme.accent)),
    ):
        chosen = [label for label in labels if scene.marks[label.point - scene.cloud_size].role is role]
        _paint_labels(painter, chosen, _MARK_STYLES[role], ink, plate)


def _paint_labels(painter: QPainter, labels: list[Label], style: _Style, ink: str, plate: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(plate)
    for label in labels:
        painter.drawRoundedRect(QRectF(*label.box), 5, 5)
    painter.setPen(QColor(ink))
    painter.setFont(font(style.size, style.weight))
    across, down = style.padding[0], style.padding[1] + _metrics(style).ascent()
    for _, text, (left, top, _, _) in labels:
        painter.drawText(QPointF(left + across, top + down), text)


def _caption(scene: Scene, viewport: Viewport, canvas: Canvas) -> list[Label]:
    if scene.caption is None:
        return []
    text = str(scene.caption)
    width, height = _size(text, _CLOUD_STYLE)
    box = 10, viewport.size.height() - height - 8, width, height
    canvas.block(box)
    return [Label(-1, text, box)]


def _place_mark_labels(scene: Scene, marks: list[QPointF], canvas: Canvas) -> list[Label]:
    for point in marks:
        canvas.block((point.x() - 3, point.y() - 3, 6, 6))
    labels = []
    for number, mark in sorted(enumerate(scene.marks), key=lambda pair: pair[1].role.value):
        x, y = marks[number].x(), marks[number].y()
        text = _shown(mark.word)
        if canvas.contains(x, y) and (
            box := canvas.claim(boxes_around(x, y, *_size(text, _MARK_STYLES[mark.role]), (8, 22, 40, 62), 8))
        ):
            labels.append(Label(scene.cloud_size + number, text, box))
    return labels


def _place_cloud_labels(
    scene: Scene, pixels: np.ndarray, viewport: Viewport, canvas: Canvas, keep: Sequence[int]
) -> list[Label]:
    candidates = worth_labelling(pixels, viewport.size.width(), viewport.size.height(), viewport.origin).tolist()
    # Air between labels lets a dense map show through; a sparse one can label everything.
    sides, margin = (4, 0) if len(candidates) < 120 else (1, 11)
    if scene.has_long_labels and (margin or scene.is_moving):
        return []
    kept = {point for point in keep if point < len(pixels)}
    marked = {mark.row for mark in scene.marks}
    order = [
        point for point in [*sorted(kept), *(point for point in candidates if point not in kept)] if point not in marked
    ]
    labels = []
    for point, (x, y) in zip(order, pixels[order].tolist(), strict=True):
        text = _shown(scene.words[point])
        boxes = boxes_around(x, y, *_size(text, _CLOUD_STYLE), (4,), sides)
        if box := canvas.claim(boxes, 0 if point in kept else margin):
            labels.append(Label(point, text, box))
    return labels


def _shown(word: str) -> str:
    if not word.isprintable():  # Control characters would make an SVG file invalid.
        word = "".join(letter if letter.isprintable() else " " for letter in word)
    return word if len(word) <= _LONGEST_LABEL else word[: _LONGEST_LABEL - 1] + "…"


def _metrics(style: _Style) -> QFontMetricsF:
    """Not kept: figures are also painted on other threads, which cannot share one."""
    return QFontMetricsF(font(style.size, style.weight))


@lru_cache(50_000)
def _size(text: str, style: _Style) -> tuple[float, float]:
    metrics = _metrics(style)
    return metrics.horizontalAdvance(text) + 2 * style.padding[0], metrics.height() + 2 * style.padding[1]
