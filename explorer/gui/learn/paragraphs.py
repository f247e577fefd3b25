"""One of Doc2Vec's predictions, beside the list of its document's windows."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.core.messages import tr
from explorer.gui.learn.board import LEFT, RIGHT, Board, brief, figure, vector
from explorer.gui.learn.charts import Cells, bars, heat_map
from explorer.gui.learn.counting import document_names
from explorer.gui.learn.window import sentence
from explorer.lessons.paragraphs import Predicted, Prediction
from explorer.space.model import unit

_LIKELIEST = 5


def paint(board: Board, worked: Predicted) -> None:
    text, theme, now = worked.text, board.theme, worked.predictions[board.moment]
    document, answer = text.place(now.place)[0], int(text.stream.ids[now.place])
    framed = list(range(now.place - sum(word is not None for word in now.context), now.place + 1))
    fills = dict.fromkeys(framed, theme.accent) | {now.place: board.warm}
    sentence(board, text, QRectF(20, 22, 620, 56), 24, fills, framed)

    inputs, green, middle = _inputs(worked, now), theme.groups[2], 280
    pitch = min(76, 360 / len(inputs))
    scale = float(np.abs(now.rows).max())
    for number, name in enumerate(inputs):
        y = middle + (number - (len(inputs) - 1) / 2) * pitch
        board.chip(QRectF(20, y - 22, 104, 44), name, 20, theme.accent if number else green)
        heat_map(board, Cells(130, y - 22, 45, 44), now.rows[number : number + 1], ("row", number), 1, scale)
        board.arrow(QPointF(316, y), QPointF(362, middle + (y - middle) / 4), theme.muted, 2)
    hidden = Cells(368, middle - 88, 52, 44)
    board.write(hidden.box(-0.8, 0), "h", 20, theme.muted, bold=True)
    heat_map(board, hidden, now.hidden[:, None], "h", 1, scale)
    board.arrow(QPointF(426, middle), QPointF(456, middle), theme.muted, 2)
    chances = 1 / (1 + np.exp(-now.scores.astype(np.float64)))
    likeliest = sorted(
        np.argsort(-chances - (np.arange(len(chances)) == answer))[:_LIKELIEST], key=lambda w: -chances[w]
    )
    area = board.heading(QRectF(462, middle - 30 - 22 * len(likeliest), 190, 260), "σ(h · W′)", RIGHT)
    bars(board, area, text.spell(likeliest), chances[likeliest], "chance", [likeliest.index(answer)], 1, tallest=44)

    _windows(board, worked, document)
    if now.context:
        rule = tr("PV-DM: the mean of the document’s vector and the previous words’ predicts the next word.")
        board.formula(rule, f"h = ({' + '.join(inputs)}) / {len(inputs)} =", vector(now.hidden))
    else:
        rule = tr("PV-DBOW: the document’s vector alone predicts each of its words.")
        board.formula(rule, f"h = {inputs[0]} =", vector(now.hidden))


def _inputs(worked: Predicted, prediction: Prediction) -> list[str]:
    document = document_names(len(worked.documents))[worked.text.place(prediction.place)[0]]
    return [document, *("∅" if word is None else brief(worked.text.words[word]) for word in prediction.context)]


def _windows(board: Board, worked: Predicted, document: int) -> None:
    text, theme, names = worked.text, board.theme, document_names(len(worked.documents))
    area = board.heading(QRectF(676, 12, 304, 468), tr("This document’s windows"))
    vectors_top = area.bottom() - 32 * len(names)
    first, end = text.stream.line_bounds[document : document + 2].tolist()
    rows = Cells(area.left(), area.top(), area.width(), min(46, (vectors_top - 38 - area.top()) / (end - first)))
    for place in range(first, end):
        prediction, box = worked.predictions[place], rows.box(place - first, 0)
        if place == board.moment:
            board.plate(box, theme.accent_soft)
        line = f"[{', '.join(_inputs(worked, prediction))}] → {brief(text.words[text.stream.ids[place]])}"
        ink = theme.muted if None in prediction.context else theme.text
        board.write(box.adjusted(10, 0, -6, 0), line, 19, ink, LEFT, key=("window", place))
        board.spots[place] = box
    board.heading(QRectF(area.left(), vectors_top - 30, area.width(), 30), tr("Document vectors"))
    board.heading(QRectF(area.left(), vectors_top - 30, area.width(), 30), tr("Cosine"), RIGHT)
    cells, directions = Cells(area.left() + 66, vectors_top, 45, 32), unit(worked.documents)
    heat_map(board, cells, worked.documents, "documents", 1)
    for number, name in enumerate(names):
        box = QRectF(area.left(), cells.box(number, 0).top(), 62, 32)
        cosine = figure(directions[number] @ directions[document])
        board.write(box.translated(area.width() - 62, 0), cosine, 18, theme.accent, RIGHT, True, ("cosine", number))
        board.write(box, name, 17, theme.text if number == document else theme.muted, LEFT, True)
        if number != document:
            board.spots[int(text.stream.line_bounds[number])] = box.united(cells.box(number, 0, 1, 4))
