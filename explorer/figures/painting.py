"""Paints a scene with QPainter: the same code for the screen, PNG, SVG and PDF."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF

from explorer.figures.cloud import paint_cloud
from explorer.figures.guides import paint_axes, paint_regions, paint_trails, place_regions
from explorer.figures.legend import legend_box, paint_legend
from explorer.figures.lettering import CLOUD_STYLE, Label, Style, label_size, paint_cloud_labels, paint_labels, shown
from explorer.figures.scene import Role, Scene
from explorer.figures.theme import Theme, translucent
from explorer.figures.viewport import Viewport
from explorer.maps.labels import Box, Canvas, boxes_around, worth_labelling

_FEW_POINTS = 600  # among which long labels can find free space
_MARK_RADIUS = {Role.FOCUS: 6.0, Role.TERM: 5.0, Role.PINNED: 5.0, Role.NEIGHBOUR: 3.8}


_CAPTION_STYLE = CLOUD_STYLE._replace(padding=(15, 9))
_MARK_STYLES = {
    Role.FOCUS: Style(18, QFont.Weight.Bold, (9, 3)),
    Role.TERM: Style(16, QFont.Weight.Bold, (7, 2)),
    Role.PINNED: Style(15, QFont.Weight.Bold, (7, 2)),
    Role.NEIGHBOUR: Style(14, QFont.Weight.DemiBold, (4, 1)),
}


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
    paint_axes(painter, scene, viewport, canvas, theme)
    paint_trails(painter, scene, marks, viewport, theme)
    _paint_lines(painter, scene, marks, theme)
    _keep_arrows_clear(scene, marks, canvas)
    mark_labels = _place_mark_labels(scene, marks, canvas)
    regions = place_regions(scene, pixels, viewport, canvas)
    cloud_labels = _place_cloud_labels(scene, pixels[: scene.cloud_size], viewport, canvas, keep, bool(regions))

    plate = translucent(theme.canvas, 0.72)
    paint_cloud_labels(painter, cloud_labels, theme.muted if scene.is_dimmed or regions else theme.text, plate)
    paint_regions(painter, scene, regions, theme)
    _paint_marks(painter, scene, marks, mark_labels, theme)
    paint_labels(painter, caption, _CAPTION_STYLE, theme.muted, QColor(theme.canvas))
    paint_legend(painter, scene, viewport.size.height(), theme)
    return mark_labels + cloud_labels


def paint_hover(painter: QPainter, scene: Scene, point: int, viewport: Viewport, theme: Theme) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    x, y = viewport.pixels(scene.points[point : point + 1])[0].tolist()
    painter.setPen(QPen(QColor(theme.text), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(QPointF(x, y), 6, 6)
    text, style = shown(scene.word(point)), _MARK_STYLES[Role.TERM]
    canvas = Canvas(viewport.size.width(), viewport.size.height())
    if box := canvas.claim(boxes_around(x, y, *label_size(text, style), (8,), 8)):
        paint_labels(painter, [Label(point, text, box)], style, theme.canvas, QColor(theme.text))


def paint_lasso(painter: QPainter, corners: Sequence[QPointF], theme: Theme) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(theme.accent), 1.5, Qt.PenStyle.DashLine))
    painter.setBrush(translucent(theme.accent, 0.1))
    painter.drawPolygon(QPolygonF(corners))


def _paint_lines(painter: QPainter, scene: Scene, marks: list[QPointF], theme: Theme) -> None:
    if scene.arrows:
        painter.setPen(QPen(translucent(theme.muted, 0.8), 1.4, Qt.PenStyle.DashLine))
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
        painter.setBrush(QColor(theme.text if mark.role in (Role.TERM, Role.PINNED) else theme.accent))
        painter.drawEllipse(point, _MARK_RADIUS[mark.role], _MARK_RADIUS[mark.role])
    for role, ink, plate in (
        (Role.NEIGHBOUR, theme.accent, translucent(theme.canvas, 0.88)),
        (Role.PINNED, theme.canvas, QColor(theme.text)),
        (Role.TERM, theme.text, QColor(theme.hover)),
        (Role.FOCUS, theme.on_accent, QColor(theme.accent)),
    ):
        chosen = [label for label in labels if scene.marks[label.point - scene.cloud_size].role is role]
        paint_labels(painter, chosen, _MARK_STYLES[role], ink, plate)


def _caption(scene: Scene, viewport: Viewport, canvas: Canvas) -> list[Label]:
    if scene.caption is None:
        return []
    text = str(scene.caption)
    width, height = label_size(text, _CAPTION_STYLE)
    box = -2, viewport.size.height() - height + 2, width, height
    canvas.block(box)
    return [Label(-1, text, box)]


def _keep_arrows_clear(scene: Scene, marks: list[QPointF], canvas: Canvas) -> None:
    for start, end in scene.arrows:
        line = QLineF(marks[start], marks[end])
        for share in np.linspace(0, 1, min(int(line.length() / 8), 200)).tolist():
            canvas.block((line.pointAt(share).x(), line.pointAt(share).y(), 0, 0))


def _place_mark_labels(scene: Scene, marks: list[QPointF], canvas: Canvas) -> list[Label]:
    for point in marks:
        canvas.block((point.x() - 3, point.y() - 3, 6, 6))
    labels = []
    for number, mark in sorted(enumerate(scene.marks), key=lambda pair: pair[1].role.value):
        x, y = marks[number].x(), marks[number].y()
        text = shown(mark.word)
        if canvas.contains(x, y) and (
            box := canvas.claim(boxes_around(x, y, *label_size(text, _MARK_STYLES[mark.role]), (8, 22, 40, 62, 90), 8))
        ):
            labels.append(Label(scene.cloud_size + number, text, box))
    return labels


def _place_cloud_labels(
    scene: Scene, pixels: np.ndarray, viewport: Viewport, canvas: Canvas, keep: Sequence[int], is_far: bool
) -> list[Label]:
    room = viewport.size.width(), viewport.size.height(), viewport.origin
    if scene.groups.min(initial=0) < 0 <= scene.groups.max():  # What is greyed out goes unnamed.
        coloured = np.flatnonzero(scene.groups >= 0)
        candidates = coloured[worth_labelling(pixels[coloured], *room)].tolist()
    else:
        candidates = worth_labelling(pixels, *room).tolist()
    # Air between labels lets a dense map show through; a sparse one can label everything.
    sides, margin = (4, 0) if len(candidates) < 120 else (1, 26 if is_far else 11)
    if scene.has_long_labels:
        if scene.is_moving or (margin and len(pixels) > _FEW_POINTS):
            return []
        for x, y in (pixels if len(pixels) <= _FEW_POINTS else pixels[candidates]).tolist():
            canvas.block((x - 3, y - 3, 6, 6))
        sides, margin = 4, 0
    kept = {point for point in keep if point < len(pixels)}
    marked = {mark.row for mark in scene.marks}
    order = [
        point for point in [*sorted(kept), *(point for point in candidates if point not in kept)] if point not in marked
    ]
    labels = []
    for point, (x, y) in zip(order, pixels[order].tolist(), strict=True):
        text = shown(scene.word(point))
        boxes = boxes_around(x, y, *label_size(text, CLOUD_STYLE), (8 if scene.has_long_labels else 4,), sides)
        if box := canvas.claim(boxes, 0 if point in kept else margin):
            labels.append(Label(point, text, box))
    return labels
