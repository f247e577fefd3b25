"""The parts that the lessons' pictures are made of: rows of words, heat maps, bars, curves and planes."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from explorer.gui.learn.board import CENTRE, LEFT, RIGHT, SMALLEST, Board, figure, short, width_of
from explorer.lessons.lesson import Pick
from explorer.maps.labels import Canvas, boxes_around

_WIDEST_LABEL = 130


def lay_out(
    lines: Sequence[Sequence[str]], area: QRectF, size: int, centred: bool = False, pitch: float = 2.05
) -> tuple[list[list[QRectF]], int]:
    """A box for each word, a row for each line, and the size of text at which they fit. `pitch` is in sizes."""

    def widths(line: Sequence[str], size: int) -> np.ndarray:
        return np.array([min(width_of(word, size, True), 8 * size) + 1.15 * size for word in line])

    widest = max(widths(line, size).sum() for line in lines)
    size = max(SMALLEST, int(min(size, size * area.width() / max(widest, 1), area.height() / len(lines) / pitch)))
    step, rows = min(pitch * size, area.height() / len(lines)), []
    for number, line in enumerate(lines):
        spans = widths(line, size)
        spans *= min(1, area.width() / max(spans.sum(), 1))
        ends = area.left() + centred * (area.width() - spans.sum() + 0.25 * size) / 2 + spans.cumsum()
        height = min(1.7 * size, step - 2)
        top = area.top() + number * step
        rows.append(
            [QRectF(end - span, top, span - 0.25 * size, height) for end, span in zip(ends, spans, strict=True)]
        )
    return rows, size


def wrap(words: Sequence[str], area: QRectF, size: int, centred: bool = False) -> tuple[list[QRectF], int]:
    """As `lay_out`, for words that run on from one row to the next."""
    while True:
        lines: list[list[str]] = [[]]
        used = 0.0
        for word in words:
            span = min(width_of(word, size, True), 8 * size) + 1.15 * size
            if lines[-1] and used + span > area.width():
                lines, used = [*lines, []], 0
            lines[-1].append(word)
            used += span
        if len(lines) * 2.05 * size <= area.height() or size <= SMALLEST:
            rows, size = lay_out(lines, area, size, centred)
            return [box for row in rows for box in row], size
        size -= 1


def label_width(labels: Sequence[str], size: int) -> float:
    return min(max(width_of(label, size, True) for label in labels), _WIDEST_LABEL) + 12


@dataclass(frozen=True)
class Cells:
    """Where a table's cells lie."""

    left: float
    top: float
    width: float
    height: float

    def box(self, row: float, column: float, rows: int = 1, columns: int = 1) -> QRectF:
        left, top = self.left + column * self.width, self.top + row * self.height
        return QRectF(left, top, columns * self.width, rows * self.height)

    @property
    def size(self) -> int:
        return int(min(max(0.52 * self.height, SMALLEST), 26))


def heat_map(
    board: Board,
    cells: Cells,
    values: np.ndarray,
    key: object,
    decimals: int = 2,
    scale: float = 0,
    lit: np.ndarray | None = None,
) -> None:
    """With as many of the decimals as fit. NaN is left blank, and the cells that are not `lit` are pale."""
    finite = values[np.isfinite(values)]
    scale = scale or np.abs(finite).max(initial=0) or 1

    def widest(size: int) -> float:
        return max(width_of(short(value, decimals), size) for value in {0.0, *finite.tolist()})

    room = cells.width - 5
    while decimals > 1 and widest(SMALLEST + 2 * (decimals > 2)) > room:
        decimals -= 1
    size = max(min(cells.size, int(cells.size * (room - 2) / widest(cells.size))), SMALLEST)
    for (row, column), value in np.ndenumerate(values):
        box, is_lit = cells.box(row, column), lit is None or np.broadcast_to(lit, values.shape)[row, column]
        fill = board.heat(value / scale * (1 if is_lit else 0.25) if np.isfinite(value) else 0)
        if np.isnan(value):
            board.plate(box.adjusted(1, 1, -1, -1), edge=board.theme.hover, radius=4, weight=1)
        else:
            board.plate(box.adjusted(1, 1, -1, -1), fill, radius=4)
            text = short(value, decimals)
            ink = board.theme.faint if text in ("0", "−∞") else board.ink_on(fill) if is_lit else board.theme.muted
            board.write(box, text, size, ink, key=(key, row, column))


def table(
    board: Board,
    area: QRectF,
    values: np.ndarray,
    labels: tuple[Sequence[str], Sequence[str]],
    key: object,
    picked: Pick,
    decimals: int = 2,
    largest: tuple[float, float] = (124, 62),
    spare_rows: int = 0,
    scale: float = 0,
    lit: np.ndarray | None = None,
) -> Cells:
    """A heat map with headings, whose cells can be picked. Headings too wide for their columns are slanted."""
    (rows, columns), muted, accent = labels, board.theme.muted, board.theme.accent
    size = int(min(21, max(SMALLEST, 0.5 * (area.height() - 60) / len(rows))))
    side = label_width(rows, size)
    width = min(largest[0], (area.width() - side) / len(columns))
    head_size = min(size, int(size * (width - 4) / max(1, *(width_of(each, size, True) for each in columns))))
    is_slanted = head_size < min(size, 15)
    slant = min(label_width(columns, size), 96)
    head = 0.8 * slant + 8 if is_slanted else 1.7 * size
    width = min(width, (area.width() - side - 24 * is_slanted) / len(columns))
    height = min(largest[1], (area.height() - head) / (len(rows) + spare_rows))
    left = area.center().x() - (width * len(columns) - side) / 2
    cells = Cells(left, area.top() + head, width, height)
    heat_map(board, cells, values, key, decimals, scale, lit)
    for row, label in enumerate(rows):
        box = QRectF(left - side, cells.box(row, 0).top(), side - 10, height)
        board.write(box, label, size, accent if row == picked[0] else muted, RIGHT, True, (key, row, None))
    for column, label in enumerate(columns):
        colour, box, name = accent if column == picked[1] else muted, cells.box(0, column), (key, None, column)
        if is_slanted:
            board.painter.save()
            board.painter.translate(box.center().x() - 3, box.top() - 7)
            board.painter.rotate(-50)
            board.write(QRectF(0, -12, slant - 10, 24), label, size, colour, LEFT, True, name)
            board.painter.restore()
        else:
            board.write(QRectF(box.left(), area.top(), width, head), label, head_size, colour, CENTRE, True, name)
    for cell in np.ndindex(values.shape):
        board.spots[(*cell, key)] = cells.box(*cell)
    board.plate(cells.box(*picked[:2]), edge=board.theme.text, radius=5)
    return cells


def bars(
    board: Board,
    area: QRectF,
    labels: Sequence[str],
    values: Sequence[float] | np.ndarray,
    key: object,
    lit: Collection[int] = (),
    most: float = 0,
    show: Callable[[float], str] = figure,
    tallest: float = 46,
) -> Cells:
    """Lying down, a row each. Returns where a bar of the length `most` would lie."""
    theme, height = board.theme, min(tallest, area.height() / len(labels))
    size = int(min(max(20, 0.45 * height), 24, max(SMALLEST, 0.6 * height)))
    side = min(label_width(labels, size), area.width() / 2)
    end = label_width([show(value) for value in values], size)
    cells = Cells(area.left() + side, area.top(), area.width() - side - end, height)
    most = most or max(values) or 1
    for row, (label, value) in enumerate(zip(labels, values, strict=True)):
        box, ink = cells.box(row, 0), theme.accent if row in lit else theme.text
        board.write(QRectF(area.left(), box.top(), side - 10, height), label, size, ink, RIGHT, True, (key, row, None))
        bar = QRectF(box.left(), box.top() + 0.16 * height, max(box.width() * value / most, 1.5), 0.68 * height)
        board.plate(bar, theme.accent if row in lit else board.tint(theme.accent, 0.35), radius=3)
        board.write(QRectF(bar.right() + 7, box.top(), end, height), show(value), size, ink, LEFT, key=(key, row))
    return cells


@dataclass(frozen=True)
class Axes:
    area: QRectF
    across: tuple[float, float]
    up: tuple[float, float]

    def at(self, x: float, y: float) -> QPointF:
        (left, right), (low, high) = self.across, self.up
        return QPointF(
            self.area.left() + self.area.width() * (x - left) / ((right - left) or 1),
            self.area.bottom() - self.area.height() * (y - low) / ((high - low) or 1),
        )

    def points(self, xs: Sequence[float] | np.ndarray, ys: Sequence[float] | np.ndarray) -> list[QPointF]:
        return [self.at(x, y) for x, y in zip(xs, ys, strict=True)]


def axes(board: Board, area: QRectF, across: tuple[float, float], up: tuple[float, float], name: str) -> Axes:
    """With their ends numbered, and the horizontal one named."""
    inner, muted = area.adjusted(42, 8, -12, -24), board.theme.muted
    board.line([inner.topLeft(), inner.bottomLeft(), inner.bottomRight()], board.theme.faint, 1.2)
    under = QRectF(inner.left(), inner.bottom() + 3, inner.width(), 20)
    for text, align in ((short(across[0], 1), LEFT), (name, CENTRE), (short(across[1], 1), RIGHT)):
        board.write(under, text, 14, muted, align)
    for value, y in zip(up, (inner.bottom() - 4, inner.top()), strict=True):
        board.write(QRectF(area.left(), y - 10, 36, 20), short(value, 1), 14, muted, RIGHT)
    return Axes(inner, across, up)


def progress_curve(
    board: Board, area: QRectF, values: Sequence[float] | np.ndarray, at: float, name: str, first: int = 0
) -> None:
    """A value after each round, from the `first`, drawn as far as `at`."""
    rounds = first + np.arange(len(values))
    chart = axes(board, area, (first, rounds[-1]), (min(values), max(values)), name)
    so_far = np.append(rounds[rounds < at], at)
    points = chart.points(so_far, np.interp(so_far, rounds, values))
    board.line(points, board.theme.accent, 2.5)
    board.dot(points[-1], board.theme.accent, 5)


def plane(board: Board, area: QRectF, extent: np.ndarray) -> Axes:
    """Through the origin, equal in both directions, and with room for these points."""
    low, high = np.minimum(extent.min(axis=0), 0), np.maximum(extent.max(axis=0), 0)
    sides = np.array([area.width(), area.height()])
    half = sides / 2 * (np.max((high - low) / (sides - (64, 60))) or 1)
    chart = Axes(area, *zip((low + high) / 2 - half, (low + high) / 2 + half, strict=True))
    origin = chart.at(0, 0)
    board.plate(area, edge=board.theme.line, radius=10, weight=1.2)
    board.line([QPointF(area.left(), origin.y()), QPointF(area.right(), origin.y())], board.theme.line, 1)
    board.line([QPointF(origin.x(), area.top()), QPointF(origin.x(), area.bottom())], board.theme.line, 1)
    return chart


def scatter(
    board: Board,
    area: QRectF,
    points: Sequence[QPointF],
    labels: Sequence[str],
    colours: Sequence[str],
    size: int = 17,
    lines: Sequence[QLineF] = (),
) -> None:
    """Dots, each with its label in the nearest free place. If there are `lines` to keep clear of, the labels alone."""
    canvas, corner = Canvas(area.width(), area.height()), area.topLeft()
    along = (line.pointAt(share) for line in lines for share in np.linspace(0, 1, int(line.length() / 6)))
    for point in (*points, *along):
        canvas.block((point.x() - corner.x() - 4, point.y() - corner.y() - 4, 8, 8))
    for point, label, colour in zip(points, labels, colours, strict=True):
        inside, width = point - corner, label_width([label], size) - 8
        if place := canvas.claim(boxes_around(inside.x(), inside.y(), width, size + 2, range(9, 130, 12), 8)):
            box = QRectF(*place).translated(corner)
            nearest = QPointF(np.clip(point.x(), box.left(), box.right()), np.clip(point.y(), box.top(), box.bottom()))
            if (nearest - point).manhattanLength() > 19:
                board.line([point, nearest], board.theme.faint, 1)
            board.write(box, label, size, colour, bold=True)
        if not lines:
            board.dot(point, colour)
