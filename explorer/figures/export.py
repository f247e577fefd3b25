"""A scene as a PNG, SVG or PDF file."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from explorer.core.files import replacing
from explorer.core.messages import UserError
from explorer.figures.painting import paint_scene
from explorer.figures.scene import Camera, Scene
from explorer.figures.theme import Theme, load_fonts
from explorer.figures.viewport import Viewport

_PNG_SCALE = 2
_PIXELS_PER_INCH = 96


def start_without_window() -> None:
    """Qt needs an application before it can draw text."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["embedding-explorer", "-platform", "offscreen"])
    load_fonts()


def save_figure(path: Path, scene: Scene, camera: Camera, size: QSize, theme: Theme) -> None:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    device: QImage | QSvgGenerator | QPdfWriter
    match path.suffix.lower():
        case ".png":
            device = QImage(size * _PNG_SCALE, QImage.Format.Format_RGB32)
            device.setDevicePixelRatio(_PNG_SCALE)
        case ".svg":
            device = QSvgGenerator()
            device.setOutputDevice(buffer)
            device.setResolution(_PIXELS_PER_INCH)
            device.setSize(size)
            device.setViewBox(QRect(0, 0, size.width(), size.height()))
            device.setTitle(str(scene.caption or ""))
        case ".pdf":
            device = QPdfWriter(buffer)
            device.setResolution(_PIXELS_PER_INCH)
            device.setPageSize(QPageSize(QSizeF(size) / _PIXELS_PER_INCH, QPageSize.Unit.Inch))
            device.setPageMargins(QMarginsF())
        case _:
            raise UserError("A figure's name must end in .png, .svg or .pdf, and {name} does not.", name=path.name)
    with QPainter(device) as painter:
        paint_scene(painter, scene, Viewport.fitting(scene, QSizeF(size), camera), theme)
    if isinstance(device, QImage):
        device.save(buffer, "PNG")  # type: ignore[call-overload]  # The stub asks for bytes, which Qt refuses.
    with replacing(path) as file:
        file.write(buffer.data().data())
