"""The pictures of one-hot vectors, bags of words, the document-term matrix and TF-IDF."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from explorer.core.messages import tr
from explorer.gui.learn.board import BODY, CENTRE, RIGHT, Board, brief, figure, short, vector
from explorer.gui.learn.charts import lay_out, table, wrap
from explorer.lessons.counting import Counted


def document_names(count: int) -> list[str]:
    return [tr("Doc {number}", number=number + 1) for number in range(count)]


def paint(board: Board, worked: Counted) -> None:
    {"onehot": _one_hot, "bag": _bags}.get(worked.settings.stage, _matrix)(board, worked)


def _one_hot(board: Board, worked: Counted) -> None:
    words = worked.text.words
    one, other = picked = board.picked(len(words), len(words), default=(0, min(1, len(words) - 1)))
    left, right = BODY.adjusted(0, 0, -490, 0), BODY.adjusted(490, 0, 0, 0)
    left, right = board.heading(left, tr("One-hot vectors"), CENTRE), board.heading(right, tr("Distance"), CENTRE)
    table(board, left, worked.one_hot, (words, words), "onehot", picked, largest=(80, 66))
    table(board, right, worked.distances, (words, words), "distance", picked, largest=(80, 66), scale=5)
    first, second = worked.one_hot[[one, other]]
    squares = " + ".join(f"({a:g} − {b:g})²" for a, b in zip(first, second, strict=True) if a or b)
    board.formula(
        tr("distance = √(sum of the squared differences)"),
        f"d({brief(words[one])}, {brief(words[other])}) = √({squares}) =",
        short(worked.distances[one, other], 5),
    )


def _bags(board: Board, worked: Counted) -> None:
    text, theme = worked.text, board.theme
    lines = text.lines
    (chosen,) = board.picked(len(lines))
    height = min(BODY.height() / len(lines), 220)
    for number, line in enumerate(lines):
        band = QRectF(BODY.left(), BODY.center().y() + (number - len(lines) / 2) * height, BODY.width(), height)
        board.spots[(number,)], middle = band, band.center().y()
        colours = {word: board.tint(theme.groups[word % len(theme.groups)], 0.4) for word in line}
        boxes, size = wrap(text.spell(line), QRectF(band.left(), band.top(), 500, height - 8), 28)
        drop = middle - (boxes[0].top() + boxes[-1].bottom()) / 2
        for box, word in zip(boxes, line, strict=True):
            board.chip(box.translated(0, drop), text.words[word], size, colours[word])
        board.arrow(QPointF(535, middle), QPointF(590, middle), theme.faint, 3)
        inside = _bag(board, QRectF(605, band.top() + 4, 375, height - 10), number == chosen)
        held = sorted(colours, key=text.words.__getitem__)
        labels = [f"{brief(text.words[word])} ×{worked.counts[number, word]:g}" for word in held]
        boxes, size = wrap(labels, inside, 21, centred=True)
        drop = inside.center().y() - (boxes[0].top() + boxes[-1].bottom()) / 2
        for box, word, label in zip(boxes, held, labels, strict=True):
            board.chip(box.translated(0, drop), label, size, colours[word], key=("bag", number, text.words[word]))
    names, counts = document_names(len(lines)), worked.counts
    twins = [names[chosen]] + [names[n] for n in np.flatnonzero((counts == counts[chosen]).all(axis=1)) if n != chosen]
    board.formula(f"({', '.join(map(brief, text.words))})", " = ".join(twins) + " =", vector(counts[chosen]))


def _bag(board: Board, box: QRectF, is_chosen: bool) -> QRectF:
    """Returns its inside."""
    colour, rise = board.theme.accent if is_chosen else board.theme.faint, 0.16 * box.height() * (box.height() > 100)
    body = box.adjusted(0, rise, 0, 0)
    board.plate(body, board.theme.panel, colour, radius=min(26, body.height() / 4))
    if rise:
        handle = QRectF(box.center().x() - 55, box.top(), 110, 2 * rise)
        path = QPainterPath(QPointF(handle.right(), body.top()))
        path.arcTo(handle, 0, 180)
        board.stroke(path, colour, 2.5)
    return body.adjusted(10, 4, -10, -4)


def _matrix(board: Board, worked: Counted) -> None:
    text, theme, is_weighed = worked.text, board.theme, worked.settings.stage == "tfidf"
    document, word = picked = board.picked(*worked.counts.shape)
    line, names = text.lines[document], document_names(len(worked.counts))
    (boxes,), size = lay_out([text.spell(line)], QRectF(BODY.left(), 24, BODY.width(), 60), 26, centred=True)
    for box, each in zip(boxes, line, strict=True):
        board.chip(box, text.words[each], size, theme.accent if each == word else "")
    values, area = worked.tfidf if is_weighed else worked.counts, BODY.adjusted(0, 86, 0, 0)
    cells = table(board, area, values, (names, text.words), "matrix", picked, 5, (150, 92), 2 * is_weighed)
    count, name = worked.counts[picked], f"({brief(text.words[word])}, {names[document]})"
    if not is_weighed:
        ones = " + ".join("1" if each == word else "0" for each in line)
        board.formula(tr("tf = how often the word occurs in the document"), f"tf{name} = {ones} =", short(count))
        return
    for row, (label, numbers) in enumerate({"df": worked.frequencies, "idf": worked.idf}.items()):
        row_at = len(names) + 0.1 + 0.75 * row
        side = cells.box(row_at, 0)
        board.write(QRectF(side.left() - 60, side.top(), 50, side.height()), label, 20, theme.muted, RIGHT, True)
        for column, number in enumerate(numbers):
            shown, colour = short(number, 5 if cells.width > 75 else 2), theme.accent if column == word else theme.muted
            board.write(cells.box(row_at, column), shown, min(cells.size, 19), colour, key=(label, column))
    board.formula(
        tr("TF-IDF = tf × log₁₀(N / df), where df of the N documents have the word"),
        f"{name}:  {count:g} × log₁₀({len(names)} / {worked.frequencies[word]:g}) = "
        f"{count:g} × {figure(worked.idf[word], 5)} =",
        figure(worked.tfidf[picked], 5),
    )
