"""Words cut into n-grams, and the share of them that each has in common with the first."""

from PySide6.QtCore import QRectF

from explorer.core.messages import tr
from explorer.gui.learn.board import BODY, Board, brief
from explorer.gui.learn.charts import Cells, bars, wrap
from explorer.lessons.pieces import Pieced

_MOST_TERMS = 5


def paint(board: Board, worked: Pieced) -> None:
    cuts, words, theme = worked.cuts[worked.settings.letters], worked.text.words, board.theme
    chosen, piece = board.picked(len(cuts), max(len(cut.pieces) for cut in cuts))
    height = min(BODY.height() / len(cuts), 260)
    for number, (word, cut) in enumerate(zip(words, cuts, strict=True)):
        band = QRectF(BODY.left(), BODY.center().y() + (number - len(cuts) / 2) * height, BODY.width(), height - 8)
        board.plate(band, edge=theme.line, radius=10, weight=1.2)
        inner = band.adjusted(16, 0.07 * height, -16, -4)
        tile = min(0.27 * height, 630 / len(cut.letters))
        letters = Cells(inner.left(), inner.top(), tile, max(tile, 30))
        lit = cut.pieces[piece] if number == chosen and piece < len(cut.pieces) else None
        for place, letter in enumerate(cut.letters):
            box = letters.box(0, place).adjusted(1.5, 1.5, -1.5, -1.5)
            board.plate(box, theme.panel)
            board.write(box, letter, int(0.58 * letters.height), theme.muted if letter in "<>" else "", bold=True)
        labels = [each.text for each in cut.pieces] + [f"<{word}>"]
        boxes, size = wrap(labels, inner.adjusted(0, letters.height + 0.07 * height, 0, 0), 27)
        for place, each in enumerate(cut.pieces):
            board.chip(boxes[place], each.text, size, theme.accent if each.is_shared else "", key=(word, place))
            board.spots[(number, place)] = boxes[place]
        board.plate(boxes[-1], edge=theme.faint, radius=8, weight=1.5)
        board.write(boxes[-1], labels[-1], size, theme.muted, bold=True, key=(word, len(cut.pieces)))
        if lit:
            board.plate(boxes[piece].adjusted(-1, -1, 1, 1), edge=board.warm, radius=9, weight=3)
            board.plate(letters.box(0, lit.start, 1, lit.length), edge=board.warm, radius=8, weight=3)
        if number:
            _shares(board, worked, number, QRectF(680, band.top() + 4, 284, letters.height + 0.13 * height))
    cut = cuts[chosen]
    terms = [f"z({each.text})" for each in cut.pieces]
    terms = terms if len(terms) <= _MOST_TERMS else [*terms[:2], "…", terms[-1]]
    board.formula(
        tr("A word’s vector is the mean of its pieces’ vectors z. Filled pieces are shared with the first word."),
        f"({' + '.join([*terms, f'z(<{brief(words[chosen])}>)'])}) / {len(cut.pieces) + 1} =",
        f"v({brief(words[chosen])})",
    )


def _shares(board: Board, worked: Pieced, number: int, area: QRectF) -> None:
    cuts = [each[number] for each in worked.cuts.values()]
    names = [
        f"{name} {cut.shared}/{len(cut.pieces)}" for name, cut in zip((tr("Characters"), tr("Jamo")), cuts, strict=True)
    ]
    shares = [cut.shared / max(len(cut.pieces), 1) for cut in cuts]
    lit = [list(worked.cuts).index(worked.settings.letters)]
    bars(board, area, names, shares, ("shared", number), lit, 1, "{:.0%}".format, 36)
