"""Score against setting: the mean of each value, its interval, and its single seeds."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import Signal

from explorer.core.messages import tr
from explorer.core.setting_texts import value_text
from explorer.figures.theme import translucent
from explorer.gui.appearance import theme
from explorer.gui.compare.tab import title_axes
from explorer.gui.widgets.plot import Plot
from explorer.scoring.marks import Standing
from explorer.scoring.sweeps import Sweep, listed_values

_MOST_TICKS = 12
_WIDE_SPAN = 10  # Values further apart than this, and unevenly, would crowd one end of the axis.


def _positions(sweep: Sweep) -> np.ndarray:
    """To scale if that is readable, and otherwise evenly spaced."""
    if listed_values(sweep.varied) or len(sweep.values) < 3:
        return np.arange(len(sweep.values), dtype=float)
    steps = np.diff(sweep.values)
    return np.array(sweep.values if steps.max() < _WIDE_SPAN * steps.min() else range(len(sweep.values)), float)


class SweepPlot(Plot):
    clicked = Signal(int)  # a value's place

    def __init__(self) -> None:
        super().__init__(tr("Score against setting"))
        self._points: dict[int, tuple[float, float]] = {}
        self._edges = pyqtgraph.PlotCurveItem(pen=None), pyqtgraph.PlotCurveItem(pen=None)
        self._band = pyqtgraph.FillBetweenItem(*self._edges, brush=translucent(theme().accent, 0.12))
        self._bars = pyqtgraph.ErrorBarItem(pen=pyqtgraph.mkPen(translucent(theme().accent, 0.25), width=6))
        self.seeds = pyqtgraph.ScatterPlotItem(size=5, pen=None, brush=translucent(theme().text, 0.5))
        self._ring = pyqtgraph.ScatterPlotItem(size=18, pen=pyqtgraph.mkPen(theme().text, width=1.5), brush=None)
        for item in (*self._edges, self._band, self._bars, self.seeds, self._ring):
            self.addItem(item)
        self.tip.setSize(10)
        self.tip.sigClicked.connect(self._tell)

    def show_sweep(self, sweep: Sweep, measure: str, found: Mapping[int, Standing]) -> None:
        positions = _positions(sweep)
        x = positions[list(found)]
        value, low, high = np.array([each.score[:3] for each in found.values()]).reshape(-1, 3).T
        self._points = dict(zip(found, zip(x, value, strict=True), strict=True))
        # Choices have no order, so no line joins them.
        joined = slice(0) if listed_values(sweep.varied) or len(found) == 1 else slice(None)
        self.curve.setData(x[joined], value[joined])
        for edge, bound in zip(self._edges, (low, high), strict=True):
            edge.setData(x[joined], bound[joined])
        self._bars.setData(x=x, y=value, top=high - value, bottom=value - low)
        self._bars.setVisible(len(x[joined]) < len(x))
        self.tip.setData(x, value, data=list(found))
        singles = [(positions[place], run) for place, each in found.items() if len(each.runs) > 1 for run in each.runs]
        self.seeds.setData(*np.array(singles).reshape(-1, 2).T)
        title_axes(self, tr(sweep.varied.label), measure)
        ticks = [(at, value_text(sweep.varied, each)) for at, each in zip(positions, sweep.values, strict=True)]
        self.getAxis("bottom").setTicks([ticks[:: -(-len(ticks) // _MOST_TICKS)]])
        self.enableAutoRange(y=True) if found else self.setYRange(0, 1)
        margin = max(np.ptp(positions), 1e-9) / (2 * len(positions)) if len(positions) > 1 else 1
        self.setXRange(positions[0] - margin, positions[-1] + margin, padding=0)

    def point_at(self, place: int | None) -> None:
        self._ring.setData(*np.array([point for at, point in self._points.items() if at == place]).reshape(-1, 2).T)

    def _tell(self, _: object, points: Any) -> None:
        self.clicked.emit(int(points[0].data()))
