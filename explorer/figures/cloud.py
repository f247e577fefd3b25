"""Paints a scene's cloud of points."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from explorer.figures.legend import group_colours
from explorer.figures.scene import Scene
from explorer.figures.theme import Theme, translucent
from explorer.figures.viewport import Viewport


def warm_up() -> None:
    """Compile or load the kernel. Call this off the window's thread before painting a cloud on it."""
    from explorer.kernels.raster import draw_discs

    pixels, groups = np.zeros((0, 2), np.float32), np.zeros(0, np.int32)
    draw_discs(np.zeros((1, 1), np.uint32), pixels, groups, np.zeros(1, np.uint32), 1.0, 1.0)


def paint_cloud(painter: QPainter, scene: Scene, pixels: np.ndarray, viewport: Viewport, theme: Theme) -> None:
    area = QRectF(QPointF(), viewport.size)
    room = viewport.scale / math.sqrt(max(1, len(pixels)))  # about the distance between points
    radius = min(4.5, max(0.7, 1.05 * math.sqrt(room)))
    opacity = 0.4 if scene.marks else 0.8
    names = group_colours(scene, theme)
    groups = scene.groups % np.int32(len(names)) if scene.documents is not None else scene.groups
    if len(pixels) and painter.paintEngine().type() == QPaintEngine.Type.Raster:
        from explorer.kernels.raster import draw_discs

        ratio = painter.deviceTransform().m11()
        width, height = math.ceil(area.width() * ratio), math.ceil(area.height() * ratio)
        image = np.full((height, width), QColor(theme.canvas).rgb(), np.uint32)
        colours = np.array([QColor(name).rgb() for name in names], np.uint32)
        draw_discs(image, pixels * np.float32(ratio), groups, colours, radius * ratio, opacity)
        picture = QImage(image.data, width, height, QImage.Format.Format_RGB32)
        picture.setDevicePixelRatio(ratio)
        painter.drawImage(QPointF(), picture)
        return
    painter.fillRect(area, QColor(theme.canvas))
    painter.setPen(Qt.PenStyle.NoPen)
    for group, name in reversed(list(enumerate(names))):
        painter.setBrush(translucent(name, opacity))
        for x, y in pixels[groups == group].tolist():
            if area.contains(x, y):
                painter.drawEllipse(QPointF(x, y), radius, radius)
