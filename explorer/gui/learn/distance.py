"""Documents as arrows, with the distance and the angle between two of them."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from explorer.core.messages import tr
from explorer.gui.learn.board import CENTRE, LEFT, Board, brief, short, vector
from explorer.gui.learn.charts import Axes, scatter, table
from explorer.gui.learn.counting import document_names
from explorer.lessons.distance import Compared

_MOST_WRITTEN_OUT = 10  # words of a vector


def paint(board: Board, worked: Compared) -> None:
    count = len(worked.counts)
    one, other = picked = board.picked(count, count, default=(0, min(1, count - 1)))
    names = document_names(count)
    _arrows(board, worked, names, one, other)
    measures = {"distance": (tr("Euclidean distance"), worked.distances), "cosine": (tr("Cosine"), worked.cosines)}
    for number, (key, (title, values)) in enumerate(measures.items()):
        area = board.heading(QRectF(630, 12 + 238 * number, 350, 228), title, CENTRE)
        table(board, area, values, (names, names), key, picked, largest=(96, 54))
    first, second = worked.counts[[one, other]]
    words = ", ".join(map(brief, worked.text.words))
    shared = ", ".join(map(brief, worked.text.spell(np.flatnonzero(first * second)))) or tr("(none)")
    board.formula(
        f"({words}):   a = {vector(first)},   b = {vector(second)}"
        if len(first) <= _MOST_WRITTEN_OUT
        else tr("a and b count {count} different words. In both: {words}", count=len(first), words=shared),
        f"|a − b| = √{((first - second) ** 2).sum():g} = {short(worked.distances[picked], 3)}        "
        f"cos θ = a·b / (|a| |b|) = {first @ second:g} / (√{first @ first:g} × √{second @ second:g}) =",
        short(worked.cosines[picked], 3),
    )


def _arrows(board: Board, worked: Compared, names: list[str], one: int, other: int) -> None:
    """No two bags are over 90° apart, so the arrows are turned to sit in the middle of one quadrant."""
    theme, area = board.theme, QRectF(20, 12, 590, 466)
    flat = worked.arrows(one) @ (1, 1j)
    ends = flat * np.exp(1j * (math.pi / 2 - np.angle(flat).max()) / 2)
    inner = area.adjusted(56, 52, -60, -46)
    unit = min(inner.width() / max(ends.real.max(), 1e-3), inner.height() / max(ends.imag.max(), 1e-3))
    chart = Axes(inner, (0, inner.width() / unit), (0, inner.height() / unit))
    origin, tips = chart.at(0, 0), chart.points(ends.real, ends.imag)
    board.plate(area, edge=theme.line, radius=10, weight=1.2)
    board.painter.save()
    board.painter.setClipRect(area)
    for length in range(1, math.ceil(800 / unit)):
        board.stroke(_arc(origin, length * unit, -10, 110), theme.hover, 1.2)
    board.painter.restore()

    colours = [theme.accent if n == one else board.warm if n == other else theme.faint for n in range(len(tips))]
    first, second = (QLineF(origin, tips[number]) for number in (one, other))
    degrees = math.degrees(math.acos(worked.cosines[one, other]))
    radius = min(0.42 * min(first.length(), second.length()), 90)
    board.stroke(_arc(origin, radius, first.angle(), degrees), theme.text, 2)
    for number in np.argsort(-np.abs(ends)):
        board.arrow(origin, tips[number], colours[number], 5 if number in (one, other) else 3)
    gap = QLineF(tips[one], tips[other])
    board.line([gap.p1(), gap.p2()], theme.text, 2, dashed=True)
    below = QRectF(origin.x() - 10, origin.y() + 10, 200, 28)
    board.write(below, f"θ = {degrees:.0f}°", 22, align=LEFT, bold=True, key="angle")
    inks = [theme.muted if colour == theme.faint else colour for colour in colours]
    labels = [*names, short(worked.distances[one, other])]
    scatter(
        board,
        area,
        [*tips, gap.center()],
        labels,
        [*inks, theme.text],
        22,
        [gap, *(QLineF(origin, tip) for tip in tips)],
    )


def _arc(centre: QPointF, radius: float, start: float, sweep: float) -> QPainterPath:
    path, box = QPainterPath(), QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    path.arcMoveTo(box, start)
    path.arcTo(box, start, sweep)
    return path
