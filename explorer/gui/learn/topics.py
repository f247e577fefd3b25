"""Words in the colours of their topics, and the draw that the sampler has just made."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.core.messages import tr
from explorer.gui.learn.board import LEFT, Board, brief, figure
from explorer.gui.learn.charts import lay_out, progress_curve, wrap
from explorer.lessons.topics import Sampled

_TOP_WORDS = 5


def paint(board: Board, worked: Sampled) -> None:
    text, theme, moment = worked.text, board.theme, board.moment
    size, assigned = len(text.stream.ids), worked.assignments[moment]
    colours = [theme.accent, board.warm, *theme.groups[2:]][: worked.settings.topics]
    sweep, place = divmod(max(moment - 1, 0), size)
    chain = worked.chain_at(moment)

    title = tr("Sweep {sweep} of {sweeps}", sweep=sweep + 1, sweeps=len(worked.likelihoods) - 1)
    area = board.heading(QRectF(20, 12, 500, 468), title if moment else tr("Random colours to start with"))
    board.heading(QRectF(528, 12, 100, 30), tr("Mixture"))
    rows, text_size = lay_out([text.spell(line) for line in text.lines], area.adjusted(4, 8, 0, 0), 26, pitch=2.35)
    boxes = [box for row in rows for box in row]
    for each, (box, word) in enumerate(zip(boxes, text.spell(text.stream.ids), strict=True)):
        board.chip(box, word, text_size, colours[assigned[each]], key=("word", each, int(assigned[each])))
        board.spots[sweep * size + each + 1] = box
    for row, shares in zip(rows, chain.shares(), strict=True):
        _split(board, QRectF(528, row[0].center().y() - 9, 96, 18), shares, colours)
    board.plate(boxes[place].adjusted(-3, -3, 3, 3), edge=theme.text, radius=11, weight=3)

    counts, height = chain.topics().word_counts, 248 / len(colours)
    for topic, colour in enumerate(colours):
        card = QRectF(656, 12 + topic * height, 324, height - 6)
        board.plate(card, board.tint(colour, 0.12), radius=10)
        board.write(QRectF(card.left() + 6, card.top(), 30, card.height()), str(topic + 1), 24, colour, bold=True)
        top = [word for word in np.argsort(-counts[:, topic], kind="stable")[:_TOP_WORDS] if counts[word, topic]]
        labels = [f"{brief(text.words[word])} {counts[word, topic]:g}" for word in top]
        places, label_size = wrap(labels, card.adjusted(36, 0, 0, 0), 20)
        for rank, (box, label) in enumerate(zip(places, labels, strict=True)):
            drop = QPointF(0, card.center().y() - (places[0].top() + places[-1].bottom()) / 2)
            board.write(box.translated(drop), label, label_size, bold=True, key=("topic", topic, rank))

    draw, word = worked.draw(moment, place), brief(text.words[text.stream.ids[place]])
    board.write(QRectF(656, 264, 324, 24), tr("The chances of {word}", word=word), 16, theme.muted, LEFT, True)
    _split(board, QRectF(656, 292, 324, 36), draw.chances, colours, numbered=True)
    area = board.heading(QRectF(656, 340, 324, 142), tr("Log-likelihood per word"))
    progress_curve(board, area, worked.likelihoods, moment / size, tr("Sweep"))
    topic, alpha, beta = assigned[place], chain.alpha[0], chain.beta
    board.formula(
        tr(
            "chance ∝ (the topic’s words in this document + α) × (this word in the topic + β) / (the topic’s size + Vβ)"
        ),
        f"{word} → {topic + 1}:  ({draw.in_document[topic]} + {alpha:g}) × ({draw.of_word[topic]:g} + {beta:g}) / "
        f"({draw.sizes[topic]:g} + {len(text.words)} × {beta:g})  → ",
        figure(100 * draw.chances[topic], 1) + "%",
    )


def _split(board: Board, box: QRectF, shares: np.ndarray, colours: list[str], numbered: bool = False) -> None:
    for end, share, colour in zip(shares.cumsum(), shares, colours, strict=True):
        part = QRectF(box.left() + box.width() * (end - share), box.top(), box.width() * share, box.height())
        board.plate(part, colour, radius=2)
        if numbered and part.width() > 42:
            board.write(part, f"{share:.0%}", 18, board.ink_on(colour), bold=True)
