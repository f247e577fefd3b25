"""A table of words by contexts at each stage, and beside it what explains the picked cell."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.core.messages import tr
from explorer.gui.learn.board import BODY, LEFT, Board, brief, figure, short, vector
from explorer.gui.learn.charts import Axes, axes, bars, lay_out, plane, scatter, table
from explorer.lessons.company import Fitted, Reduced, Weighed, swivel_loss
from explorer.space.model import unit

_LEFT, _RIGHT = BODY.adjusted(0, 0, -372, 0), BODY.adjusted(616, 0, 0, 0)
_ERRORS = np.linspace(-3, 3, 41)


def paint(board: Board, worked: Weighed) -> None:
    size = len(worked.counts)
    first_pair = np.unravel_index(np.argmax(worked.counts), worked.counts.shape)
    word, context = board.picked(size, size, default=tuple(map(int, first_pair)))
    stages = {"counts": _counts, "pmi": _pmi, "ppmi": _ppmi, "svd": _svd, "glove": _glove, "swivel": _swivel}
    stages[worked.settings.stage](board, worked, word, context)  # type: ignore[operator]


def _table(
    board: Board, worked: Weighed, title: str, values: np.ndarray, cell: tuple[int, int], lit: np.ndarray | None = None
) -> str:
    """Returns the names of the cell."""
    words = worked.text.words
    table(board, board.heading(_LEFT, title), values, (words, words), "matrix", cell, largest=(116, 92), lit=lit)
    return f"({brief(words[cell[0]])}, {brief(words[cell[1]])})"


def _counts(board: Board, worked: Weighed, word: int, context: int) -> None:
    pair = _table(board, worked, tr("Words × contexts"), worked.counts, (word, context))
    text, window = worked.text, worked.settings.window
    rows, size = lay_out(
        [text.spell(line) for line in text.lines], board.heading(_RIGHT, tr("In the text")), 24, pitch=2.6
    )
    for line, boxes in zip(text.lines, rows, strict=True):
        for place, (each, box) in enumerate(zip(line, boxes, strict=True)):
            near = line[max(place - window, 0) : place] + line[place + 1 : place + 1 + window]
            is_word, is_context = each == word and context in near, each == context and word in near
            fill = board.theme.accent if is_word else board.tint(board.warm, 0.5) if is_context else ""
            board.chip(box, text.words[each], size, fill, "" if fill else board.theme.muted)
    rule = tr("x = how often the context stands within {window} of the word", window=window)
    board.formula(rule, f"x{pair} =", short(worked.counts[word, context]))


def _pmi(board: Board, worked: Weighed, word: int, context: int) -> None:
    cell, totals = (word, context), worked.totals
    pair = _table(board, worked, tr("PMI"), worked.pmi, cell)
    values = [worked.counts[cell], worked.by_chance(*cell)]
    area = board.heading(_RIGHT, tr("How often the two meet")).adjusted(0, 130, 0, 0)
    bars(board, area, [tr("Counted"), tr("By chance")], values, "meet", [0], show=short, tallest=76)
    board.formula(
        tr("PMI = ln(x / by chance), where by chance = the row’s sum × the column’s sum / the whole sum"),
        f"PMI{pair} = ln({values[0]:g} / ({totals[word]:g} × {totals[context]:g} / {totals.sum():g})) =",
        figure(worked.pmi[cell], 3),
    )


def _ppmi(board: Board, worked: Weighed, word: int, context: int) -> None:
    cell, words = (word, context), worked.text.words
    pair = _table(board, worked, tr("PPMI"), worked.ppmi, cell)
    cosines = unit(worked.ppmi) @ unit(worked.ppmi[word])
    others = [each for each in np.argsort(-cosines.round(5), kind="stable") if each != word]
    area = board.heading(_RIGHT, tr("Cosine with the row of {word}", word=brief(words[word])))
    if others:
        bars(board, area, worked.text.spell(others), cosines[others], "cosine", most=1, tallest=60)
    working = f"PPMI{pair} = max(0, {figure(worked.pmi[cell], 3)}) ="
    board.formula("PPMI = max(0, PMI)", working, figure(worked.ppmi[cell], 3))


def _svd(board: Board, worked: Reduced, word: int, context: int) -> None:
    cell, theme, (left, values, right), rank = (word, context), board.theme, worked.svd, worked.rank
    pair = _table(board, worked, tr("PPMI rebuilt at rank {rank}", rank=rank), worked.rebuilt, cell)
    share = (values[:rank] ** 2).sum() / (values**2).sum()
    title = tr("Singular values: {share:.0%} of their squares kept", share=share)
    area = board.heading(QRectF(_RIGHT.left(), 12, _RIGHT.width(), 140), title)
    width = min(area.width() / len(values), 70)
    for number, value in enumerate(values):
        height = max(84 * value / values[0], 1.5)
        bar = QRectF(area.left() + number * width + 2, area.bottom() - height, width - 4, height)
        board.plate(bar, theme.accent if number < rank else theme.line, radius=3)
        over = QRectF(bar.left() - 2, bar.top() - 22, width, 22)
        board.write(over, short(value, 1 + (width > 40)), 16, theme.muted, key=("singular", number))
    area = board.heading(_RIGHT.adjusted(0, 152, 0, 0), tr("The first two dimensions"))
    points = np.pad(worked.vectors, ((0, 0), (0, 1)))[:, :2]
    colours = [theme.accent if each == word else theme.muted for each in range(len(points))]
    scatter(board, area, plane(board, area, points).points(*points.T), worked.text.words, colours)
    terms = [f"({' × '.join(map(short, (left[word, k], values[k], right[context, k])))})" for k in range(min(rank, 2))]
    board.formula(
        tr("The sum of U × Σ × V over the kept dimensions. The true PPMI is {value}.", value=short(worked.ppmi[cell])),
        f"{pair}:  {' + '.join(terms)}{' + …' * (rank > 2)} =",
        figure(worked.rebuilt[cell]),
    )


def _mark(board: Board, chart: Axes, x: float, y: float, colour: str) -> None:
    point = chart.at(x, y)
    board.line([point, QPointF(point.x(), chart.area.bottom())], colour, 1.5, dashed=True)
    board.dot(point, colour, 8)


def _glove(board: Board, worked: Fitted, word: int, context: int) -> None:
    cell = word, context
    pair = _table(board, worked, tr("Targets: ln x"), worked.targets, cell)
    count, x_max = float(worked.counts[cell]), worked.settings.x_max
    area = board.heading(_RIGHT, tr("Weight: f(x) = min(1, (x / {most}) ^ 0.75)", most=x_max))
    xs = np.linspace(0, np.ceil(max(1.5 * x_max, worked.counts.max())), 91)
    chart = axes(board, area.adjusted(0, 30, 0, -40), (0, xs[-1]), (0, 1), tr("Count x"))
    board.line(chart.points(xs, worked.weight(xs)), board.theme.accent, 3.5)
    weight, rule = float(worked.weight(count)), tr("loss = ½ f(x) (w·c + b + b′ − ln x)², here after training")
    _mark(board, chart, count, weight, board.warm)
    if count:
        guess, target = worked.predictions[cell], worked.targets[cell]
        working = f"{pair}:  ½ × {figure(weight, 3)} × ({figure(guess, 3)} − ln {short(count)})² ="
        board.formula(rule, working, figure(weight * (guess - target) ** 2 / 2, 5))
    else:
        board.formula(rule, f"{pair}:  x = 0,  f(0) =", "0")


def _swivel(board: Board, worked: Fitted, word: int, context: int) -> None:
    cell, theme = (word, context), board.theme
    pair = _table(board, worked, tr("Targets: PMI, with 1 for a count of 0"), worked.targets, cell, worked.counts > 0)
    count, error = float(worked.counts[cell]), float(np.nan_to_num(worked.predictions[cell] - worked.targets[cell]))
    area = board.heading(_RIGHT, tr("The two losses"))
    errors = _ERRORS * max(1, np.ceil(abs(error)) / _ERRORS[-1])
    curves = [[swivel_loss(each, seen) for each in errors] for seen in (count or 1, 0)]
    chart = axes(board, area.adjusted(0, 64, 0, -10), (errors[0], errors[-1]), (0, np.max(curves)), "e = w·c − PMI")
    names = tr("Occurs: ½ (0.1 + 0.25 √x) e²"), tr("Never occurs: ln(1 + exp(e))")
    for number, (curve, name, colour) in enumerate(zip(curves, names, (theme.accent, board.warm), strict=True)):
        board.line(chart.points(errors, curve), colour, 4 if bool(count) != bool(number) else 2)
        board.write(QRectF(area.left(), area.top() + 28 * number, area.width(), 28), name, 18, colour, LEFT, True)
    loss = swivel_loss(error, count)
    _mark(board, chart, error, loss, theme.accent if count else board.warm)
    rule = tr(
        "After training, w·c = {guess}, so e = {error}.",
        guess=figure(worked.predictions[cell], 3),
        error=figure(error, 3),
    )
    working = (
        f"½ × {figure(float(worked.weight(count)), 3)} × {vector([error], 3)}²"
        if count
        else f"ln(1 + exp({figure(error, 3)}))"
    )
    board.formula(rule, f"{pair}:  x = {short(count)},   {working} =", figure(loss, 5))
