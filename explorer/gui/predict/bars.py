"""Probabilities as bars: of the candidates for one place, and of each word of a sentence."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from explorer.core.messages import tr
from explorer.figures.theme import font, mixed, translucent
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import tip
from explorer.gui.widgets.figure import offer_saving
from explorer.gui.widgets.rows import RIGHT, plate, write
from explorer.gui.widgets.word_list import Scored, WordList
from explorer.space.predictions import Chance, probability_text

_CENTRE = Qt.AlignmentFlag.AlignCenter
_SHORTEST_BAR_BITS = 17  # a chance of about one in 100,000
_TEXT, _GAP, _WIDEST = 20, 16, 180


def chance_text(probability: float) -> str:
    if probability >= 0.0001:
        return f"{probability:.1%}" if probability >= 0.001 else f"{probability:.2%}"
    return "<0.01%" if probability else "0"


class Candidates(WordList):
    """The longest bar is the likeliest word's."""

    chances: Sequence[Chance] = ()

    def show_chances(self, chances: Sequence[Chance], same_list: bool = False) -> None:
        self.chances, most = chances, max((each.probability for each in chances), default=0) or 1
        rows = [Scored(c.label, chance_text(c.probability), c.probability / most, (c.probability,)) for c in chances]
        self.show_words((tr("Word"), tr("Probability")), rows, same_list)

    def paint_row(self, painter: QPainter, box: QRect, row: Scored) -> None:
        colours, is_word = theme(), bool(self.chances[self.rows.index(row)].word)
        bar = QRect(box.left() - 4, box.top() + 2, max(2, round((box.width() - 44) * row.share)), box.height() - 4)
        plate(painter, bar, translucent(colours.accent if is_word else colours.faint, 0.24), 4)
        write(painter, box, row.figure, colours.muted, 12, align=RIGHT)
        write(painter, box.adjusted(2, 0, -48, 0), row.word, colours.text if is_word else colours.muted, 15)


class _Chart(QWidget):
    """Of the words of a sentence, each in a box of its own."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.chances: Sequence[Chance] = ()
        self.setAccessibleName(name)
        offer_saving(self)

    def show_chances(self, chances: Sequence[Chance]) -> None:
        self.chances = chances
        self.setAccessibleDescription(", ".join(f"{each.label} {probability_text(each.bits)}" for each in chances))
        self.updateGeometry()
        self.update()

    def shares(self) -> list[float]:
        """Of the sentence's surprise. Impossible words have all of it."""
        is_possible = all(each.probability for each in self.chances)
        weights = [each.bits if is_possible else float(not each.probability) for each in self.chances]
        total = sum(weights)
        return [weight / total if total else 1 / len(weights) for weight in weights]

    def boxes(self, width: int) -> list[QRect]:
        raise NotImplementedError

    def paint_word(self, painter: QPainter, box: QRect, number: int, share: float) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, (box, share) in enumerate(zip(self.boxes(self.width()), self.shares(), strict=True)):
                if box.adjusted(-_GAP, 0, 0, 0).intersects(event.rect()):
                    self.paint_word(painter, box, number, share)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            for box, chance, share in zip(self.boxes(self.width()), self.chances, self.shares(), strict=True):
                if box.contains(event.pos()):
                    facts = tr(
                        "Probability {probability}: {bits:.1f} bits, {share:.0%} of the sentence’s surprise",
                        probability=probability_text(chance.bits),
                        bits=chance.bits,
                        share=share,
                    )
                    QToolTip.showText(event.globalPos(), tip(f"{chance.label}\n{facts}"), self, box)
                    return True
        return super().event(event)


class SentenceBars(_Chart):
    """A bar over each word, on a logarithmic scale. The words wrap as text does."""

    def __init__(self, name: str, bar_height: int = 48) -> None:
        super().__init__(name)
        self._height = bar_height + 2 * _TEXT + 8
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for box in self.boxes(width)), default=self._height)

    def sizeHint(self) -> QSize:
        return QSize(_WIDEST, self.heightForWidth(self.width()))

    def boxes(self, width: int) -> list[QRect]:
        words, figures, left, top, boxes = QFontMetrics(font(15)), QFontMetrics(font(12)), 0, 0, []
        for each in self.chances:
            needed = max(words.horizontalAdvance(each.label), figures.horizontalAdvance(probability_text(each.bits)))
            size = min(max(needed + 6, 36), _WIDEST)
            if left and left + size > width:
                left, top = _GAP, top + self._height
            boxes.append(QRect(left, top, size, self._height))
            left += size + _GAP
        return boxes

    def paint_word(self, painter: QPainter, box: QRect, number: int, share: float) -> None:
        chance, colours = self.chances[number], theme()
        name = QRect(box.left(), box.bottom() - _TEXT - 3, box.width(), _TEXT)
        room = self._height - 2 * _TEXT - 8
        height = 2 if math.isinf(chance.bits) else max(2, round(room * (1 - chance.bits / _SHORTEST_BAR_BITS)))
        bar = QRect(box.center().x() - 13, name.top() - 2 - height, 28, height)
        colour = colours.danger if not chance.probability else colours.faint if chance.mark else colours.accent
        plate(painter, bar, colour, 3)
        figure = QRect(box.left(), bar.top() - _TEXT, box.width(), _TEXT)
        write(
            painter,
            figure,
            probability_text(chance.bits),
            colours.muted if chance.probability else colour,
            12,
            align=_CENTRE,
        )
        write(painter, name, chance.label, colours.muted if chance.mark else colours.text, 15, align=_CENTRE)
        if number:
            write(painter, QRect(box.left() - _GAP, name.top(), _GAP, _TEXT), "×", colours.faint, 12, align=_CENTRE)


class ShareStrip(_Chart):
    """One bar for the whole sentence, divided among its words."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFixedHeight(26)

    def boxes(self, width: int) -> list[QRect]:
        left, boxes = 0.0, []
        for share in self.shares():
            boxes.append(QRect(round(left), 0, round(left + share * width) - round(left), self.height()))
            left += share * width
        return boxes

    def paint_word(self, painter: QPainter, box: QRect, number: int, share: float) -> None:
        chance, colours = self.chances[number], theme()
        shade = mixed(colours.accent_soft, colours.accent, 0.15 * (number % 2))
        plate(
            painter, box.adjusted(0, 0, -(box.width() > 3), 0), shade if chance.probability else colours.danger_soft, 3
        )
        widths = QFontMetrics(font(12)).horizontalAdvance
        fitting = (text for text in (f"{chance.label} {share:.0%}", chance.label) if widths(text) + 4 < box.width())
        write(painter, box, next(fitting, ""), colours.text, 12, align=_CENTRE)
