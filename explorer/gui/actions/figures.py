"""Maps, plots and heat maps, on their way into files."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from explorer.core.messages import tr
from explorer.figures.export import SCREEN_DPI, USUAL_DPI, Figure, painted, save_figure, scene_figure, write_figure
from explorer.gui.appearance import theme
from explorer.gui.dialogs.files import ask_to_save
from explorer.gui.jobs import call
from explorer.gui.session import Session
from explorer.gui.widgets.grid import Grid
from explorer.gui.widgets.map_view import MapView
from explorer.gui.widgets.plot import Plot

_DPIS = (USUAL_DPI, SCREEN_DPI, 300, 600)


def choose_figure_file(picture: QWidget, session: Session) -> None:
    if isinstance(picture, MapView):
        figure = scene_figure(picture.scene, picture.camera, picture.viewport.size.toSize(), theme())
    else:
        drawn = picture.whole() if isinstance(picture, Grid) else picture
        figure = Figure(partial(_render, drawn), drawn.size(), picture.accessibleName())

    def write(path: Path, label: str) -> None:
        dpi = dpis.get(label, USUAL_DPI)
        if isinstance(picture, MapView):
            session.projects.write(path, call(save_figure, path, figure, dpi))
        else:
            session.projects.write(path, call(write_figure, path, painted(path, figure, dpi)))

    sizes = {dpi: figure.size * (dpi / SCREEN_DPI) for dpi in _DPIS}
    dpis = {f"PNG, {dpi} dpi, {size.width()} × {size.height()}": dpi for dpi, size in sizes.items()}
    kinds = dict.fromkeys(dpis, ".png") | {"SVG": ".svg", "PDF": ".pdf"}
    ask_to_save(picture, session.preferences, tr("Save the figure"), picture.accessibleName(), kinds, write)


def _render(picture: QWidget, painter: QPainter) -> None:
    painter.fillRect(picture.rect(), QColor(theme().canvas))
    if isinstance(picture, Plot):
        picture.paint_figure(painter)
    else:
        picture.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
