"""Labels on plates: their sizes, and painting them."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPaintEngine, QPainter

from explorer.figures.theme import font
from explorer.maps.labels import Box

_LONGEST_LABEL = 24
_LARGEST_KEPT_SCALE = 3


class Style(NamedTuple):
    size: int
    weight: QFont.Weight
    padding: tuple[int, int]


CLOUD_STYLE = Style(13, QFont.Weight.Normal, (3, 0))


class Label(NamedTuple):
    point: int
    text: str
    box: Box


def paint_labels(painter: QPainter, labels: list[Label], style: Style, ink: str, plate: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(plate)
    for label in labels:
        painter.drawRoundedRect(QRectF(*label.box), 5, 5)
    painter.setPen(QColor(ink))
    painter.setFont(font(style.size, style.weight))
    across, down = style.padding[0], style.padding[1] + _metrics(style).ascent()
    for _, text, (left, top, _, _) in labels:
        painter.drawText(QPointF(left + across, top + down), text)


def paint_cloud_labels(painter: QPainter, labels: list[Label], ink: str, plate: QColor) -> None:
    """On the screen, each from a picture that is kept: hundreds of them would take a third of a frame to set."""
    scale = painter.deviceTransform().m11()
    if painter.paintEngine().type() != QPaintEngine.Type.Raster or scale > _LARGEST_KEPT_SCALE:
        paint_labels(painter, labels, CLOUD_STYLE, ink, plate)
        return
    colour = plate.rgba()
    for _, text, (left, top, _, _) in labels:
        corner = QPointF(round(left * scale) / scale, round(top * scale) / scale)
        painter.drawImage(corner, _picture(text, ink, colour, scale))


@lru_cache(1500)
def _picture(text: str, ink: str, plate: int, scale: float) -> QImage:
    width, height = label_size(text, CLOUD_STYLE)
    picture = QImage(math.ceil(width * scale), math.ceil(height * scale), QImage.Format.Format_ARGB32_Premultiplied)
    picture.setDevicePixelRatio(scale)
    picture.fill(0)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_labels(painter, [Label(-1, text, (0, 0, width, height))], CLOUD_STYLE, ink, QColor.fromRgba(plate))
    return picture


@lru_cache(5000)
def shown(word: str) -> str:
    if not word.isprintable():  # Control characters would make an SVG file invalid.
        word = "".join(letter if letter.isprintable() else " " for letter in word)
    return word if len(word) <= _LONGEST_LABEL else word[: _LONGEST_LABEL - 1] + "…"


def _metrics(style: Style) -> QFontMetricsF:
    """Not kept: figures are also painted on other threads, which cannot share one."""
    return QFontMetricsF(font(style.size, style.weight))


@lru_cache(50_000)
def label_size(text: str, style: Style) -> tuple[float, float]:
    metrics = _metrics(style)
    return metrics.horizontalAdvance(text) + 2 * style.padding[0], metrics.height() + 2 * style.padding[1]
