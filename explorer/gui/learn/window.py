"""The pictures of the sliding window, subsampling and negative samples."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF

from explorer.core.messages import tr
from explorer.gui.learn.board import BODY, CENTRE, LEFT, RIGHT, Board, brief, figure, short
from explorer.gui.learn.charts import bars, lay_out
from explorer.lessons.lesson import Text
from explorer.lessons.window import DRAWS, Drawn, Slid, Subsampled


def paint(board: Board, worked: Slid | Subsampled | Drawn) -> None:
    if isinstance(worked, Slid):
        _pairs(board, worked)
    elif isinstance(worked, Subsampled):
        _subsampling(board, worked)
    else:
        _negatives(board, worked)


def sentence(
    board: Board, text: Text, area: QRectF, size: int, fills: Mapping[int, str], framed: Sequence[int]
) -> dict[int, QRectF]:
    """The line that holds the `framed` places, with a frame around them. Returns the box of each place."""
    number, along = text.place(framed[0])
    words = text.spell(text.lines[number])
    (row,), size = lay_out([words], area, size, centred=True)
    boxes = dict(enumerate(row, framed[0] - along))
    margin = 0.125 * size
    window = boxes[min(framed)].united(boxes[max(framed)]).adjusted(-margin, -2 * margin, margin, 2 * margin)
    for (place, box), word in zip(boxes.items(), words, strict=True):
        ink = "" if place in framed else board.theme.muted
        board.chip(box, word, size, fills.get(place, ""), ink)
    board.plate(window, edge=board.theme.text, radius=0.4 * size, weight=2)
    return boxes


def _pairs(board: Board, worked: Slid) -> None:
    text, theme, (centre, context) = worked.text, board.theme, worked.windows[board.moment]
    soft, ids = board.tint(theme.accent, 0.3), text.stream.ids
    fills = dict.fromkeys(context, soft) | {centre: board.warm}
    boxes = sentence(board, text, QRectF(BODY.left(), 34, BODY.width(), 80), 34, fills, [centre, *context])
    board.spots = {moment: boxes[each.centre] for moment, each in enumerate(worked.windows) if each.centre in boxes}
    word, around = text.words[ids[centre]], text.spell(ids[context])
    pitch = min(70, 300 / len(around))
    size, height, middle = int(min(25, 0.52 * pitch)), 0.8 * pitch, 322
    for left, name in ((BODY.left(), "cbow"), (510, "skipgram")):
        is_cbow, card = name == "cbow", QRectF(left, 122, 470, 356)
        board.plate(card, edge=theme.line, radius=10, weight=1.2)
        title = tr("CBOW: the context predicts the centre") if is_cbow else tr("Skip-gram: the centre predicts each")
        board.heading(card.adjusted(8, 10, -8, 0), title, CENTRE)
        near, far = left + 30, left + 290
        own = QRectF(far if is_cbow else near, middle - 28, 150, 56)
        board.chip(own, word, 25, board.warm, key=(name, "centre"))
        for number, other in enumerate(around):
            offset = number - (len(around) - 1) / 2
            box = QRectF(near if is_cbow else far, middle + offset * pitch - height / 2, 150, height)
            board.chip(box, other, size, soft, key=(name, number))
            ends = box.center().y(), middle + offset * 44 / len(around)
            start, end = ends if is_cbow else ends[::-1]
            board.arrow(QPointF(near + 158, start), QPointF(far - 8, end), theme.muted, 2)
    pairs = sum(len(each.context) for each in worked.windows)
    board.formula(
        tr("The whole text gives {windows} windows and {pairs} pairs.", windows=worked.moments, pairs=pairs),
        f"{', '.join(map(brief, around))}  ↔ ",
        brief(word),
    )


def _by_count(text: Text) -> tuple[list[int], list[str]]:
    counts = text.stream.vocabulary.counts
    order = sorted(range(len(counts)), key=lambda word: -counts[word])
    return order, [f"{brief(text.words[word])} ×{counts[word]}" for word in order]


def _subsampling(board: Board, worked: Subsampled) -> None:
    text, theme, kept = worked.text, board.theme, worked.kept[board.moment]
    (order, labels), ids = _by_count(text), text.stream.ids
    (rank,) = board.picked(len(order))
    word, area = order[rank], board.heading(QRectF(620, 12, 360, 468), tr("Chance of being kept"))
    cells = bars(board, area, labels, worked.chances[order], "keep", [rank], 1)
    board.spots = {(row,): cells.box(row, 0).adjusted(-90, 0, 50, 0) for row in range(len(order))}
    title = tr("Epoch {epoch} keeps {kept} of {all} words", epoch=board.moment + 1, kept=len(kept), all=len(ids))
    area = board.heading(QRectF(20, 12, 580, 468), title).adjusted(0, 24, 0, 0)
    rows, size = lay_out([text.spell(line) for line in text.lines], area, 31, pitch=3.4)
    for place, box in enumerate(box for row in rows for box in row):
        if place in kept:
            board.chip(box, text.words[ids[place]], size, theme.accent if ids[place] == word else "")
        else:
            board.write(box, text.words[ids[place]], size, theme.faint)
            board.line([box.bottomLeft() + QPointF(6, -6), box.topRight() + QPointF(-6, 6)], board.warm, 2.5)
    t, count = worked.settings.subsample, text.stream.vocabulary.counts[word]
    ratio = f"{t:g} / {short(count / len(ids), 3)}"
    working = f"f = {count} / {len(ids)},   min(1, √({ratio}) + {ratio}) =" if t else "t = 0  → "
    rule = tr("P(keep) = min(1, √(t / f) + t / f), where f is the word’s share of the text")
    board.formula(rule, f"{brief(text.words[word])}:  {working}", figure(worked.chances[word], 3))


def _negatives(board: Board, worked: Drawn) -> None:
    text, theme, exponent = worked.text, board.theme, worked.settings.exponent
    (order, _), counts = _by_count(text), text.stream.vocabulary.counts
    (rank,) = board.picked(len(order))
    chances, shares = worked.weights / worked.weights.sum(), counts / counts.sum()
    board.plate(QRectF(700, 18, 18, 14), board.tint(theme.accent, 0.35), radius=3)
    board.write(QRectF(728, 12, 250, 26), tr("Chance of being drawn"), 17, theme.muted, LEFT)
    board.plate(QRectF(700, 46, 18, 14), edge=board.warm, radius=3, weight=2)
    board.write(QRectF(728, 40, 250, 26), tr("Share of the text"), 17, theme.muted, LEFT)
    width, floor = min(880 / len(order), 150), 394
    for number, label in enumerate((tr("Count"), tr("Drawn"))):
        board.write(QRectF(10, floor + 32 + 26 * number, 78, 26), label, 16, theme.muted, RIGHT, True)
    for place, word in enumerate(order):
        left, ink = 540 + (place - len(order) / 2) * width, theme.accent if place == rank else theme.text
        bar, ghost = (
            QRectF(left + 0.14 * width, floor, 0.72 * width, -300 * value[word] / shares.max()).normalized()
            for value in (chances, shares)
        )
        board.plate(bar, theme.accent if place == rank else board.tint(theme.accent, 0.35), radius=4)
        board.plate(ghost, edge=board.warm, radius=4, weight=2)
        over = QRectF(left, min(bar.top(), ghost.top()) - 28, width, 26)
        board.write(over, figure(chances[word], 3), 19, ink, key=("chance", text.words[word]))
        board.write(QRectF(left + 1, floor + 4, width - 2, 28), text.words[word], 20, ink, bold=True)
        for number, value in enumerate((counts[word], worked.draws[word])):
            board.write(QRectF(left, floor + 32 + 26 * number, width, 26), f"{value:,}", 17, theme.muted)
        board.spots[(place,)] = QRectF(left, 70, width, 410)
    word = order[rank]
    board.formula(
        tr("P = count ^ exponent / the sum of that over all words. Above, {draws:,} real draws.", draws=DRAWS),
        f"P({brief(text.words[word])}) = {counts[word]} ^ {exponent:g} / {short(worked.weights.sum(), 3)} = "
        f"{short(worked.weights[word], 3)} / {short(worked.weights.sum(), 3)} =",
        figure(chances[word], 3),
    )
