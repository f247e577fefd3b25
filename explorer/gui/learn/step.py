"""One step of CBOW or skip-gram, from the one-hot vectors to the update, beside the words in a plane."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.core.messages import tr
from explorer.gui.learn.board import LEFT, RIGHT, SMALLEST, Board, brief, figure, short, vector
from explorer.gui.learn.charts import Cells, heat_map, plane, progress_curve, scatter
from explorer.gui.learn.window import sentence
from explorer.lessons.step import CHANCES, LOOKUP, LOSS, MEAN, ONE_HOT, PHASES, SCORES, UPDATE, Stepped

_TOP, _BOTTOM = 140, 478
_AHEAD = 0.14  # the opacity of what is yet to come


def paint(board: Board, worked: Stepped) -> None:
    slide = _Slide(board, worked)
    slide.header()
    slide.network()
    slide.words_in_plane()
    board.formula(*slide.formula())


class _Slide:
    def __init__(self, board: Board, worked: Stepped) -> None:
        self.board, self.worked, self.words = board, worked, worked.text.words
        self.number, self.phase = divmod(board.moment, len(PHASES))
        self.step = step = worked.steps[self.number]
        ids = worked.text.stream.ids
        self.sources, self.answer = ids[step.sources].tolist(), int(ids[step.answer])
        self.is_sampled = worked.settings.output == "negative"
        self.shown = self.number + (self.phase == UPDATE)  # whose matrices
        self.edge = 660 if worked.settings.dim == 2 else 730  # between the network and the plane
        self.scores = worked.outputs[self.number] @ step.hidden

    def header(self) -> None:
        board, step, theme = self.board, self.step, self.board.theme
        names = tr("One-hot"), tr("Look up"), tr("Mean"), tr("Scores"), tr("Softmax"), tr("Loss"), tr("Update")
        pitch = (self.edge - 16) / len(PHASES)
        for phase, name in zip(PHASES, names, strict=True):
            box, is_now = QRectF(20 + pitch * phase, 12, pitch - 4, 30), phase == self.phase
            fill = theme.accent if is_now else theme.accent_soft if phase < self.phase else theme.panel
            name = tr("Sigmoid") if phase == CHANCES and self.is_sampled else name
            board.chip(box, name, 15, fill, "" if is_now else theme.muted, key="phase" if is_now else None)
            board.spots[self.number * len(PHASES) + phase] = box
        fills = dict.fromkeys(step.sources, theme.accent) | {step.answer: board.warm}
        framed = [step.window.centre, *step.window.context]
        sentence(board, self.worked.text, QRectF(20, 60, self.edge - 20, 46), 20, fills, framed)

    def network(self) -> None:
        board, worked, step, theme = self.board, self.worked, self.step, self.board.theme
        size, dim = len(self.words), worked.settings.dim
        height, width = min((_BOTTOM - _TOP) / size, 72), min(58, 156 / dim)
        most = max(len(each.sources) for each in worked.steps[: worked.epoch_steps])
        dots = min(20, (110 - 10 * dim) / most)
        one_hot = Cells(106, _TOP, dots, height)
        inputs = Cells(one_hot.left + dots * most + 10, _TOP, width, height)
        hidden = Cells(inputs.left + dim * width + 22, _TOP + (size * height - dim * 36) / 2, 50, 36)
        outputs = Cells(hidden.left + hidden.width + 22, _TOP, width, height)
        scores = Cells(outputs.left + dim * width + 8, _TOP, 50, height)
        chances = Cells(scores.left + scores.width + 8, _TOP, self.edge - scores.left - scores.width - 8, height)
        scale = max(np.abs(worked.inputs[self.shown]).max(), np.abs(worked.outputs[self.shown]).max())

        for row, word in enumerate(self.words):
            ink = board.warm if row == self.answer else theme.accent if row in self.sources else theme.muted
            board.write(QRectF(8, _TOP + row * height, 90, height), word, min(one_hot.size, 19), ink, RIGHT, True)
        self._column(ONE_HOT, "x", one_hot, len(self.sources))
        for row, column in np.ndindex(size, len(self.sources)):
            box, is_hot = one_hot.box(row, column), self.sources[column] == row
            board.plate(box.adjusted(1, 1, -1, -1), theme.accent if is_hot else theme.panel, radius=3)
            if dots >= 11:
                board.write(box, str(int(is_hot)), SMALLEST + 1, theme.on_accent if is_hot else theme.faint)
        self._column(ONE_HOT, "W", inputs, dim)
        rows = np.arange(size)[:, None]
        lit = np.isin(rows, self.sources) | (self.phase < LOOKUP)
        heat_map(board, inputs, worked.inputs[self.shown], "W", scale=scale, lit=lit)
        self._column(MEAN, "h", hidden)
        heat_map(board, hidden, step.hidden[:, None], "h", scale=scale)
        middle = hidden.box(0, 0, dim).center().y()
        for row in set(self.sources):
            start = inputs.box(row, dim)
            board.line([QPointF(start.left(), start.center().y()), QPointF(hidden.left, middle)], theme.accent, 1.6)
        self._column(SCORES, "W′", outputs, dim)
        heat_map(board, outputs, worked.outputs[self.shown], "W′", scale=scale, lit=np.isin(rows, step.scored))
        for row in set(step.scored):
            end = QPointF(outputs.left, outputs.box(row, 0).center().y())
            board.line([QPointF(hidden.left + hidden.width, middle), end], theme.faint, 1.2)
        self._column(SCORES, "u", scores)
        for row in set(step.scored):
            board.write(scores.box(row, 0), figure(self.scores[row]), min(scores.size, 17), key=("u", row))
        self._column(CHANCES, "σ(u)" if self.is_sampled else "p", chances)
        for row, chance in dict(zip(step.scored, step.chances, strict=True)).items():
            box = chances.box(row, 0).adjusted(0, 0.14 * height, 0, -0.14 * height)
            board.plate(box, theme.panel, radius=3)
            fill = board.tint(board.warm, 0.7) if row == self.answer else board.tint(theme.accent, 0.35)
            board.plate(QRectF(box.left(), box.top(), box.width() * chance, box.height()), fill, radius=3)
            board.write(box.adjusted(0, 0, -4, 0), figure(chance), min(chances.size, 17), align=RIGHT, key=("p", row))
        board.painter.setOpacity(1)
        if self.phase >= LOSS:
            board.plate(chances.box(self.answer, 0), edge=board.warm, radius=5)
        if self.phase == UPDATE:
            for cells, matrices in ((inputs, worked.inputs), (outputs, worked.outputs)):
                changed = np.flatnonzero((matrices[self.number] != matrices[self.shown]).any(axis=1))
                for row in changed.tolist():
                    board.plate(cells.box(row, 0, 1, dim), edge=theme.text, radius=5, weight=1.8)

    def _column(self, phase: int, name: str, cells: Cells, columns: int = 1) -> None:
        """Names the part of the network that is drawn next, and fades it if its turn has not come."""
        self.board.painter.setOpacity(1 if self.phase >= phase else _AHEAD)
        over = QRectF(cells.left, cells.top - 28, columns * cells.width, 26)
        self.board.write(over, name, 19, self.board.theme.muted, bold=True)

    def words_in_plane(self) -> None:
        board, worked, theme = self.board, self.worked, self.board.theme
        left = self.edge + 18
        area = board.heading(QRectF(left, 15, 980 - left, 340), tr("The rows of W"))
        chart = plane(board, area, worked.points[: self.shown + 2 * worked.epoch_steps].reshape(-1, 2))
        trails = worked.points[[self.shown, *range(0, self.shown, 3 * worked.epoch_steps)[::-1]]]
        for word in range(len(self.words)):
            board.line(chart.points(*trails[:, word].T), board.tint(theme.accent, 0.25), 1.6)
        colours = [theme.accent if word in self.sources else theme.muted for word in range(len(self.words))]
        scatter(board, area, chart.points(*trails[0].T), self.words, colours, 18)
        title = tr("Mean loss · step {step} of {steps}", step=self.number + 1, steps=len(worked.steps))
        board.write(QRectF(left, 360, 980 - left, 24), title, 16, theme.muted, LEFT, True, "step")
        losses = worked.epoch_losses
        done = self.number / (len(worked.steps) - 1) * (len(losses) - 1)
        progress_curve(board, QRectF(left - 8, 386, 994 - left, 98), losses, 1 + done, tr("Epoch"), 1)

    def formula(self) -> tuple[str, str, str]:
        worked, step, phase, row = self.worked, self.step, self.phase, self.answer
        before, answer, first = worked.inputs[self.number], brief(self.words[row]), self.sources[0]
        source, chance = brief(self.words[first]), step.chances[step.scored.index(row)]
        if phase == ONE_HOT:
            hot = vector(np.eye(len(self.words))[first])
            return tr("Each input word is a one-hot vector x."), f"x({source}) =", hot
        if phase == LOOKUP:
            return tr("Multiplying x by W just picks a row."), f"x({source}) W =", vector(before[first])
        if phase == MEAN:
            rows = " + ".join(f"W[{brief(self.words[each])}]" for each in self.sources)
            return tr("h is the mean of the picked rows."), f"h = ({rows}) / {len(self.sources)} =", vector(step.hidden)
        if phase == SCORES:
            working = f"u({answer}) = {vector(step.hidden)} · {vector(worked.outputs[self.number, row])} ="
            return tr("A word’s score is h times its row of W′."), working, figure(self.scores[row])
        power = figure(self.scores[row])
        if phase == CHANCES and self.is_sampled:
            rule = tr("Only the true word and the negatives are scored: σ(u) = 1 / (1 + exp(−u))")
            return rule, f"{answer}:  σ({power}) =", figure(chance, 3)
        if phase == CHANCES:
            working = f"p({answer}) = exp({power}) / {figure(np.exp(self.scores).sum(), 3)} ="
            return tr("Softmax: p = exp(u) / the sum of exp(u) over all words"), working, figure(chance, 3)
        if phase == LOSS and self.is_sampled:
            others = "".join(f" − ln(1 − {figure(each, 3)})" for each in step.chances[1:])
            rule = tr("The true word should get 1, and each negative 0.")
            return rule, f"L = −ln {figure(chance, 3)}{others} =", figure(step.loss, 3)
        if phase == LOSS:
            rule = tr("Cross-entropy: the loss is −ln of the true word’s probability.")
            return rule, f"L = −ln p({answer}) = −ln {figure(chance, 3)} =", figure(step.loss, 3)
        rule = tr(
            "Rows that move against their gradient: {inputs} in W, and {outputs} of {all} in W′.",
            inputs=len(set(self.sources)),
            outputs=len(set(step.scored)),
            all=len(self.words),
        )
        old, new = worked.outputs[self.number : self.number + 2, row]
        working = f"W′[{answer}] = {vector(old)} + {worked.rate:g} × (1 − {short(chance)}) × h ="
        return rule, working, vector(new)
