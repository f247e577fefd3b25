"""The colours of a scene's groups, and the key to them."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from explorer.figures.scene import Scene
from explorer.figures.theme import Theme, font, mixed
from explorer.maps.labels import Box

_LINE = 18
_WIDEST = 150
_MOST_LINES = 24


def group_colours(scene: Scene, theme: Theme) -> list[str]:
    """One for each group, and a last for the points in none."""
    count = len(scene.legend) or len(theme.groups)
    if scene.is_ordered:
        ramp = theme.ramp[:: -1 if QColor(theme.canvas).lightnessF() > 0.5 else 1]  # The highest stands out most.
        colours = [_along(ramp, number / max(1, count - 1)) for number in range(count)]
    else:
        shades = [
            *theme.groups,
            *(mixed(each, other, 0.45) for other in (theme.text, theme.canvas) for each in theme.groups),
        ]
        colours = [shades[number % len(shades)] for number in range(count)]
    return [*colours, mixed(theme.line, theme.faint, 0.4)]


def legend_box(scene: Scene, height: float) -> Box:
    names, metrics = _names(scene, height), QFontMetricsF(font(12))
    width = min(max(map(metrics.horizontalAdvance, names), default=0), _WIDEST)
    return (8, 6, width + 30, len(names) * _LINE + 8) if names else (0, 0, 0, 0)


def paint_legend(painter: QPainter, scene: Scene, height: float, theme: Theme) -> None:
    box, names = QRectF(*legend_box(scene, height)), _names(scene, height)
    plate = QColor(theme.canvas)
    plate.setAlphaF(0.88)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(plate)
    painter.drawRoundedRect(box, 6, 6)
    painter.setFont(font(12))
    for number, (name, colour) in enumerate(zip(names, group_colours(scene, theme), strict=False)):
        middle = box.top() + 4 + (number + 0.5) * _LINE
        if name == scene.legend[number]:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawEllipse(QPointF(box.left() + 11, middle), 4.5, 4.5)
        painter.setPen(QColor(theme.text))
        shown = "".join(letter if letter.isprintable() else " " for letter in name[:80])
        shown = painter.fontMetrics().elidedText(shown, Qt.TextElideMode.ElideRight, _WIDEST)
        painter.drawText(QPointF(box.left() + 22, middle + 4), shown)


def _names(scene: Scene, height: float) -> list[str]:
    room = max(2, min(_MOST_LINES, int((height - 50) // _LINE)))
    names = list(scene.legend)
    return names if len(names) <= room else [*names[: room - 1], f"+{len(names) - room + 1:,}"]


def _along(ramp: tuple[str, ...], share: float) -> str:
    place = share * (len(ramp) - 1)
    step = min(int(place), len(ramp) - 2)
    return mixed(ramp[step], ramp[step + 1], place - step)
