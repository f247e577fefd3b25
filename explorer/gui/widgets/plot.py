"""A quiet line plot in the theme's colours."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsView

from explorer.figures.theme import font
from explorer.gui.appearance import theme
from explorer.gui.widgets.figure import offer_saving
from explorer.gui.widgets.quantities import rough


class Plot(pyqtgraph.PlotWidget):
    def __init__(self, name: str) -> None:
        super().__init__(background=theme().canvas, enableMenu=False)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        offer_saving(self)
        self.getPlotItem().setContentsMargins(0, 6, 6, 0)  # room for the outermost labels
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(theme().line)
            axis.setTextPen(theme().muted)
            axis.setStyle(tickFont=font(11), tickLength=3, maxTextLevel=0, maxTickLevel=0)
            axis.enableAutoSIPrefix(False)
        self.getAxis("left").setWidth(44)
        self.curve = pyqtgraph.PlotCurveItem(pen=pyqtgraph.mkPen(theme().accent, width=2), antialias=True)
        self.curve.setZValue(1)
        self.tip = pyqtgraph.ScatterPlotItem(size=8, pen=pyqtgraph.mkPen(theme().canvas), brush=QColor(theme().accent))
        self.tip.setZValue(2)
        self.faint: list[pyqtgraph.PlotCurveItem] = []
        self._faint_points: Sequence[np.ndarray] = ()
        self.addItem(self.curve)
        self.addItem(self.tip)

    def show_curve(self, points: np.ndarray, marked: np.ndarray) -> None:
        self.curve.setData(*points.T)
        self.tip.setData(*marked.T)

    def show_faint(self, curves: Sequence[np.ndarray]) -> None:
        if list(map(id, curves)) == list(map(id, self._faint_points)):
            return
        for item in self.faint:
            self.removeItem(item)
        self._faint_points = curves
        self.faint = [pyqtgraph.PlotCurveItem(*points.T, pen=theme().faint, antialias=True) for points in curves]
        for item in self.faint:
            self.addItem(item)

    def paint_figure(self, painter: QPainter) -> None:
        """pyqtgraph's pens count device pixels, and its symbols are bitmaps, unless they are told otherwise."""
        items = [item for item in self.scene().items() if isinstance(item, pyqtgraph.GraphicsItem)]
        pens = (getattr(item, "opts", {}).get("pen") or getattr(item, "currentPen", None) for item in items)
        widths = [(pen, pen.widthF()) for pen in pens if isinstance(pen, QPen)]
        for pen, width in widths:
            pen.setWidthF((width or 1) * painter.device().devicePixelRatioF())
        for item in items:
            item.setExportMode(True, {"antialias": True})
        QGraphicsView.render(self, painter, QRectF(self.rect()), self.viewport().rect())
        for item in items:
            item.setExportMode(False)
        for pen, width in widths:
            pen.setWidthF(width)

    def label_powers_of_ten(self) -> None:
        """For points that are logarithms."""
        for side in ("left", "bottom"):
            self.getAxis(side).setTicks([[(power, rough(10**power)) for power in range(10)]])
