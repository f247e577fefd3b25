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
from explorer.figures.svg_fonts import with_typeface
from explorer.figures.theme import Theme, load_fonts
from explorer.figures.viewport import Viewport

SCREEN_DPI = 96
USUAL_DPI = 2 * SCREEN_DPI
_INCHES_PER_METRE = 39.3701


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
    write_figure(path, painted(path, figure, dpi))


def painted(path: Path, figure: Figure, dpi: int) -> QImage | bytes:
    """The quick half of saving, which for a widget must run on the window's thread."""
    suffix = path.suffix.lower()
    if suffix == ".png":
        return as_image(figure, dpi)
    if suffix not in (".svg", ".pdf"):
        raise UserError("A figure's name must end in .png, .svg or .pdf, and {name} does not.", name=path.name)
    buffer = _buffer()
    device = _svg(figure, buffer) if suffix == ".svg" else _pdf(figure, buffer)
    with QPainter(device) as painter:
        figure.paint(painter)
    return bytes(buffer.data().data())


def write_figure(path: Path, content: QImage | bytes) -> None:
    if isinstance(content, QImage):
        content.save(buffer := _buffer(), "PNG")  # type: ignore[call-overload]  # Qt refuses the stub's bytes.
        content = bytes(buffer.data().data())
    elif path.suffix.lower() == ".svg":
        content = with_typeface(content.decode()).encode()
    with replacing(path) as file:
        file.write(content)


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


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
