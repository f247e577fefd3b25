"""Paints a scene's cloud: every point of a small one, and a large one as shading that gives way to points."""

import math
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from explorer.figures.density import Density, Grid, crowding
from explorer.figures.legend import group_colours
from explorer.figures.scene import Scene
from explorer.figures.scratch import scratch
from explorer.figures.theme import Theme, translucent
from explorer.figures.viewport import Viewport
from explorer.maps.labels import worth_labelling

MOST_PLAIN_POINTS = 20_000  # More are shaded, and are a picture inside an SVG or PDF unless few of them are in view.
_EMBEDDED_SCALE = 2  # that picture's pixels to each of the figure's
_CELL = 3.0  # pixels
_MOST_CELLS = 70_000  # On a large screen the cells grow instead.
_SHADED = (0.05, 0.5)  # The points to a square pixel, where the cloud is dense, at which shading begins and is full.
_MOST_DRAWN = (0.25, 0.09)  # points to a square pixel, without shading and with it

_crowding: WeakKeyDictionary[Scene, float] = WeakKeyDictionary()


def warm_up() -> None:
    """Compile or load the kernels. Call this off the window's thread before painting a cloud on it."""
    from explorer.kernels.raster import draw_discs

    pixels, groups = np.zeros((1000, 2), np.float32), np.zeros(1000, np.int32)
    colours, origin = np.zeros(2, np.uint32), np.zeros(2)
    density = Density(Grid.over(1, 1, origin, _CELL), pixels, groups, colours)
    density.thinned(1)
    density.shading(0, 1, 1)
    worth_labelling(pixels, 1, 1, origin)
    draw_discs(np.zeros((1, 1), np.uint32), pixels, groups, colours, 1.0, 1.0)


def paint_cloud(painter: QPainter, scene: Scene, pixels: np.ndarray, viewport: Viewport, theme: Theme) -> None:
    """Fills the whole viewport. Points of group -1 lie beneath the others."""
    area = QRectF(QPointF(), viewport.size)
    room = viewport.scale / math.sqrt(max(1, len(pixels)))  # about the distance between points
    radius = min(4.5, max(0.7, 1.05 * math.sqrt(room)))
    opacity = 0.4 if scene.is_dimmed else 0.8
    names, groups = group_colours(scene, theme), scene.groups
    colours = np.array([QColor(name).rgb() for name in names], np.uint32)
    shading = None
    if len(pixels) > MOST_PLAIN_POINTS:
        if scene not in _crowding:
            _crowding[scene] = crowding(scene.points[: scene.cloud_size])
        crowded = _crowding[scene] / viewport.scale**2
        strength = float(np.interp(math.log(crowded), np.log(_SHADED), (0, 1)))
        cell = max(_CELL, math.sqrt(area.width() * area.height() / _MOST_CELLS))
        grid = Grid.over(area.width(), area.height(), viewport.origin, cell)
        density = Density(grid, pixels, groups, colours)
        drawn = density.thinned(max(1.0, cell**2 * float(np.interp(strength, (0, 1), _MOST_DRAWN))))
        pixels, groups = pixels.take(drawn, axis=0), groups.take(drawn)
        if strength:
            shading = grid, density.shading(QColor(theme.canvas).rgb(), crowded, strength * opacity / 0.8)
            radius, opacity = max(0.9, radius * (1 - 0.3 * strength)), opacity * (1 - 0.4 * strength)

    is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
    if len(pixels) and (is_raster or len(pixels) > MOST_PLAIN_POINTS):
        from explorer.kernels.raster import draw_discs

        ratio = painter.deviceTransform().m11() if is_raster else _EMBEDDED_SCALE
        image = scratch("cloud", (math.ceil(area.height() * ratio), math.ceil(area.width() * ratio)), np.uint32)
        picture = _as_picture(image)
        picture.setDevicePixelRatio(ratio)
        with QPainter(picture) as ground:
            _paint_ground(ground, QRectF(QPointF(), picture.deviceIndependentSize()), theme, shading)
        draw_discs(image, pixels * np.float32(ratio), groups, colours, radius * ratio, opacity)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.drawImage(QPointF(), picture)
        return
    _paint_ground(painter, area, theme, shading)
    painter.setPen(Qt.PenStyle.NoPen)
    for group in [-1, *reversed(range(len(names)))]:
        painter.setBrush(translucent(names[group], opacity))
        for x, y in pixels[groups == group].tolist():
            if area.contains(x, y):
                painter.drawEllipse(QPointF(x, y), radius, radius)


def _paint_ground(painter: QPainter, area: QRectF, theme: Theme, shading: tuple[Grid, np.ndarray] | None) -> None:
    if shading is None:
        painter.fillRect(area, QColor(theme.canvas))
        return
    grid, image = shading
    painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.LosslessImageRendering)
    painter.drawImage(area, _as_picture(image), QRectF(QPointF(*-grid.corner / grid.cell), area.size() / grid.cell))


def _as_picture(image: np.ndarray) -> QImage:
    """It shares the array's memory."""
    return QImage(image.data, image.shape[1], image.shape[0], QImage.Format.Format_RGB32)
