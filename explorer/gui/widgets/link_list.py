"""Words that stand between two others, with a bar towards each."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from explorer.figures.theme import translucent
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import tip
from explorer.gui.widgets.rows import LEFT, RIGHT, Rows, plate, write
from explorer.space.closeness import Link

_WORD_SHARE = 0.36  # of the width
_WIDEST_WORD = 200
_FIGURE_WIDTH = 44


class LinkList(Rows):
    _longest = (1.0, 1.0)

    def show_links(self, header: Sequence[str], links: Sequence[Link], longest: Sequence[float]) -> None:
        """`longest` is the figure that fills each side's bar."""
        self._longest = longest[0] or 1, longest[1] or 1
        self.show_table(header, links, lambda link: (link.word, *link.figures, link.score))

    def tooltip(self, row: Link) -> str:
        cells = map(_shown, (*row.figures, row.score))
        return tip("\n".join([row.word, *map("{}: {}".format, self.table.header[1:], cells)]))

    def paint_row(self, painter: QPainter, box: QRect, row: Link) -> None:
        wing = round((box.width() - min(box.width() * _WORD_SHARE, _WIDEST_WORD)) / 2)
        middle = box.adjusted(wing, 0, -wing, 0)
        write(painter, middle.adjusted(4, 0, -4, 0), row.word, theme().text, 15, align=Qt.AlignmentFlag.AlignCenter)
        for is_right, (figure, longest) in enumerate(zip(row.figures, self._longest, strict=True)):
            length = max(2 * (figure > 0), round((wing - _FIGURE_WIDTH) * min(figure / longest, 1)))
            left = middle.right() if is_right else middle.left() - length
            plate(painter, QRect(left, box.center().y() - 4, length, 10), translucent(theme().accent, 0.5), 2)
            left = left + length + 5 if is_right else left - 5 - _FIGURE_WIDTH
            place = QRect(left, box.top(), _FIGURE_WIDTH, box.height())
            write(painter, place, _shown(figure), theme().muted, 12, align=LEFT if is_right else RIGHT)


def _shown(figure: float) -> str:
    return f"{figure:,}" if isinstance(figure, int) else f"{figure:.2f}"
