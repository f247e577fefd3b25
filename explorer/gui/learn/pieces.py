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
    tile = min(0.29 * height, 630 / max(len(cut.letters) for cut in cuts))
    texts = [[*(each.text for each in cut.pieces), f"<{word}>"] for word, cut in zip(words, cuts, strict=True)]
    below = QRectF(0, 0.16 * height + max(tile, 30), BODY.width() - 32, 0.84 * height - max(tile, 30) - 12)
    size = min(wrap(labels, below, 36)[1] for labels in texts)
    for number, (word, cut, labels) in enumerate(zip(words, cuts, texts, strict=True)):
        band = QRectF(BODY.left(), BODY.center().y() + (number - len(cuts) / 2) * height, BODY.width(), height - 8)
        board.plate(band, edge=theme.line, radius=10, weight=1.2)
        letters = Cells(band.left() + 16, band.top() + 0.08 * height, tile, max(tile, 30))
        lit = cut.pieces[piece] if number == chosen and piece < len(cut.pieces) else None
        for place, letter in enumerate(cut.letters):
            box = letters.box(0, place).adjusted(1.5, 1.5, -1.5, -1.5)
            board.plate(box, theme.panel)
            board.write(box, letter, int(0.58 * letters.height), theme.muted if letter in "<>" else "", bold=True)
        boxes, _ = wrap(labels, below.translated(letters.left, band.top()), size)
        for place, each in enumerate(cut.pieces):
            board.chip(boxes[place], each.text, size, theme.accent if each.is_shared else "", key=(word, place))
            board.spots[(number, place)] = boxes[place]
        board.plate(boxes[-1], edge=theme.faint, radius=8, weight=1.5)
        board.write(boxes[-1], labels[-1], size, theme.muted, bold=True, key=(word, len(cut.pieces)))
        if lit:
            board.plate(boxes[piece].adjusted(-1, -1, 1, 1), edge=board.warm, radius=9, weight=3)
            board.plate(letters.box(0, lit.start, 1, lit.length), edge=board.warm, radius=8, weight=3)
        if number:
            _shares(board, worked, number, QRectF(680, letters.top - 6, 284, letters.height + 12))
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
    count = 1 if cuts[0] == cuts[1] else 2  # Without Hangul they are the same.
    lit = [list(worked.cuts).index(worked.settings.letters) % count]
    bars(board, area, names[:count], shares[:count], ("shared", number), lit, 1, "{:.0%}".format, 36)
