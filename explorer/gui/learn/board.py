"""What the lessons draw on: a slide of a fixed size, which is scaled to fill its widget."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from explorer.figures.theme import Theme, font, mixed
from explorer.lessons.lesson import Pick

WIDTH, HEIGHT = 1000, 570
BODY = QRectF(20, 12, 960, 468)  # above the formula
SMALLEST = 13  # text shrinks to this, and then loses its end
LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
_LONGEST = 300  # characters measured

Target = tuple | int  # what a click picks, perhaps with the name of its table, or the moment that it goes to


@lru_cache(128)
def _font(size: int, bold: bool) -> QFont:
    return font(size, QFont.Weight.DemiBold if bold else QFont.Weight.Normal)


@lru_cache(20_000)
def width_of(text: str, size: int, bold: bool = False) -> float:
    return QFontMetricsF(_font(size, bold)).horizontalAdvance(text[:_LONGEST])


def figure(value: float, decimals: int = 2) -> str:
    """With a true minus sign, and never −0."""
    return "−∞" if value == -math.inf else f"{round(float(value), decimals) + 0.0:.{decimals}f}".replace("-", "−")


def short(value: float, decimals: int = 2) -> str:
    """Without the zeros at its end."""
    text = figure(value, decimals)
    return text.rstrip("0").rstrip(".") if "." in text else text


def vector(values: Iterable[float], decimals: int = 2) -> str:
    return f"({', '.join(short(value, decimals) for value in values)})"


def brief(word: str) -> str:
    """So that one long word cannot push the numbers out of a formula."""
    return word if len(word) <= 12 else word[:11] + "…"


class Board:
    def __init__(self, painter: QPainter, theme: Theme, picked: Pick, moment: int) -> None:
        self.painter, self.theme, self.moment, self._picked = painter, theme, moment, picked
        self.warm = theme.groups[1]  # against the accent: what is predicted, or compared with
        self.spots: dict[Target, QRectF] = {}
        self.current: Target | None = None
        self.written: dict[object, str] = {}  # the texts that were given a key, as they show

    def picked(self, *sizes: int, default: Pick = ()) -> Pick:
        """The person's pick, if it lies within these sizes."""
        fits = len(self._picked) == len(sizes) and all(at < n for at, n in zip(self._picked, sizes, strict=True))
        self.current = chosen = self._picked if fits else default or (0,) * len(sizes)
        return chosen

    def tint(self, colour: str, strength: float) -> str:
        return mixed(self.theme.canvas, colour, strength)

    def ink_on(self, fill: str) -> str:
        theme, (red, green, blue, _) = self.theme, QColor(fill).getRgb()  # type: ignore[misc]
        dark, light = sorted((theme.text, theme.canvas), key=lambda name: QColor(name).lightness())
        return dark if 0.3 * red + 0.59 * green + 0.11 * blue > 135 else light  # type: ignore[has-type]

    def heat(self, share: float) -> str:
        """From −1 to 1."""
        colour, strength = self.theme.accent if share > 0 else self.theme.ramp[-1], min(abs(share), 1)
        return mixed(self.theme.panel, colour, round(0.85 * strength, 2))

    def write(
        self,
        box: QRectF,
        text: str,
        size: int = 18,
        colour: str = "",
        align: Qt.AlignmentFlag = CENTRE,
        bold: bool = False,
        key: object = None,
    ) -> None:
        """One line, made smaller and then shorter until it fits."""
        if (wanted := width_of(text, size, bold)) > box.width() + 0.5:
            size = min(size, max(SMALLEST, int(size * box.width() / wanted)))
            metrics = QFontMetricsF(_font(size, bold))
            text = metrics.elidedText(text[:_LONGEST], Qt.TextElideMode.ElideRight, box.width() + 2)
        self.painter.setFont(_font(size, bold))
        self.painter.setPen(QColor(colour or self.theme.text))
        flags = align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
        self.painter.drawText(box, flags, text)
        if key is not None:
            self.written[key] = text

    def heading(self, area: QRectF, text: str, align: Qt.AlignmentFlag = LEFT) -> QRectF:
        """Returns the area below it."""
        self.write(QRectF(area.left(), area.top(), area.width(), 24), text, 16, self.theme.muted, align, True)
        return area.adjusted(0, 30, 0, 0)

    def plate(self, box: QRectF, fill: str = "", edge: str = "", radius: float = 6, weight: float = 2.5) -> None:
        self.painter.setPen(QPen(QColor(edge), weight) if edge else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(box, radius, radius)

    def chip(self, box: QRectF, text: str, size: int, fill: str = "", ink: str = "", key: object = None) -> None:
        fill = fill or self.theme.hover
        self.plate(box, fill, radius=min(9, box.height() / 4))
        self.write(box.adjusted(3, 0, -3, 0), text, size, ink or self.ink_on(fill), bold=True, key=key)

    def dot(self, centre: QPointF, colour: str, radius: float = 6) -> None:
        self.painter.setPen(QPen(QColor(self.theme.canvas), 1.5))
        self.painter.setBrush(QColor(colour))
        self.painter.drawEllipse(centre, radius, radius)

    def stroke(self, path: QPainterPath, colour: str, weight: float = 2, dashed: bool = False) -> None:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        pen = QPen(QColor(colour), weight, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
        self.painter.strokePath(path, pen)

    def line(self, points: Sequence[QPointF], colour: str, weight: float = 2, dashed: bool = False) -> None:
        path = QPainterPath()
        path.addPolygon(QPolygonF(list(points)))
        self.stroke(path, colour, weight, dashed)

    def arrow(self, start: QPointF, end: QPointF, colour: str, weight: float = 2.5) -> None:
        back = QLineF(end, start)
        head = min(3.2 * weight + 3, back.length())
        if head < 1:
            return
        wings = [QLineF.fromPolar(head, back.angle() + turn).translated(end).p2() for turn in (-26, 26)]
        self.line([start, (wings[0] + wings[1]) / 2], colour, weight)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawPolygon(QPolygonF([end, *wings]))

    def formula(self, general: str, filled: str, result: str = "") -> None:
        """The rule, and under it the same with the current numbers."""
        band = QRectF(BODY.left(), 488, BODY.width(), 74)
        self.plate(band, self.theme.panel, radius=10)
        top, room = band.top(), band.width() - 28
        self.write(QRectF(band.left() + 14, top + 6, room, 26), general, 17, self.theme.muted, key="rule")
        filled += " " * bool(result)
        size = min(25, max(SMALLEST, int(25 * room / (width_of(filled, 25) + width_of(result, 25, True) + 1))))
        right = width_of(result, size, True)
        left = min(width_of(filled, size), room - right)
        start = band.center().x() - (left + right) / 2
        self.write(QRectF(start, top + 33, left, 34), filled, size, align=LEFT, key="working")
        self.write(QRectF(start + left, top + 33, right, 34), result, size, self.theme.accent, LEFT, True, "result")
        self.written["formula"] = self.written["working"] + result
