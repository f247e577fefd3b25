"""Anything that can be painted, as a PNG, SVG or PDF file."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from explorer.core.files import replacing
from explorer.core.messages import UserError
from explorer.figures.painting import paint_scene
from explorer.figures.scene import Camera, Scene
from explorer.figures.theme import FAMILY, Theme, load_fonts
from explorer.figures.viewport import Viewport

SCREEN_DPI = 96
USUAL_DPI = 2 * SCREEN_DPI
_INCHES_PER_METRE = 39.3701
# An SVG file names its typeface, and whoever opens it may lack ours.
_SVG_FAMILIES = f"{FAMILY}, 'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR', sans-serif"


class Figure(NamedTuple):
    paint: Callable[[QPainter], object]
    size: QSize
    title: str = ""


def start_without_window() -> None:
    """Qt needs an application before it can draw text."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["embedding-explorer", "-platform", "offscreen"])
    load_fonts()


def scene_figure(scene: Scene, camera: Camera, size: QSize, theme: Theme) -> Figure:
    viewport = Viewport.fitting(scene, QSizeF(size), camera)
    return Figure(lambda painter: paint_scene(painter, scene, viewport, theme), size, str(scene.caption or ""))


def as_image(figure: Figure, dpi: int) -> QImage:
    image = QImage(figure.size * (dpi / SCREEN_DPI), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(dpi / SCREEN_DPI)
    with QPainter(image) as painter:
        figure.paint(painter)
    image.setDotsPerMeterX(round(dpi * _INCHES_PER_METRE))
    image.setDotsPerMeterY(round(dpi * _INCHES_PER_METRE))
    return image


def save_figure(path: Path, figure: Figure, dpi: int = USUAL_DPI) -> None:
    buffer, suffix = QBuffer(), path.suffix.lower()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        as_image(figure, dpi).save(buffer, "PNG")  # type: ignore[call-overload]  # Qt refuses the stub's bytes.
    elif suffix in (".svg", ".pdf"):
        device = _svg(figure, buffer) if suffix == ".svg" else _pdf(figure, buffer)
        with QPainter(device) as painter:
            figure.paint(painter)
    else:
        raise UserError("A figure's name must end in .png, .svg or .pdf, and {name} does not.", name=path.name)
    content = bytes(buffer.data().data())
    if suffix == ".svg":
        content = content.replace(f'font-family="{FAMILY}"'.encode(), f'font-family="{_SVG_FAMILIES}"'.encode())
    with replacing(path) as file:
        file.write(content)


def _svg(figure: Figure, buffer: QBuffer) -> QSvgGenerator:
    device = QSvgGenerator()
    device.setOutputDevice(buffer)
    device.setResolution(SCREEN_DPI)
    device.setSize(figure.size)
    device.setViewBox(QRect(0, 0, figure.size.width(), figure.size.height()))
    device.setTitle(figure.title)
    return device


def _pdf(figure: Figure, buffer: QBuffer) -> QPdfWriter:
    device = QPdfWriter(buffer)
    device.setResolution(SCREEN_DPI)
    inches = QSizeF(figure.size) / SCREEN_DPI
    device.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, matchPolicy=QPageSize.SizeMatchPolicy.ExactMatch))
    device.setPageMargins(QMarginsF())
    device.setTitle(figure.title)
    return device
