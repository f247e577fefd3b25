"""PV-DM and PV-DBOW over a batch of windows: the negative-sampling step, with the document's row among the inputs."""

from typing import NamedTuple

import numpy as np

from explorer.kernels.compiling import inline, kernel
from explorer.kernels.emitting import LANES
from explorer.kernels.negative import GROUP, list_targets, negative_step
from explorer.kernels.rows import add_change, padded_zeros, prefetch_row, start_mean, weighted_sum
from explorer.kernels.simd import exp, lane_kernel, load, maximum, splat, store, where_positive
from explorer.kernels.tiles import TILE, score_tile
from explorer.kernels.windows import fill_windows, find_windows


class Context(NamedTuple):
    """The words that join the document in a prediction: none, for PV-DBOW."""

    before: int
    after: int
    padded: bool  # to that many, with the null word
    null: int  # its row of the inputs


class DocumentWindows(NamedTuple):
    words: np.ndarray
    spans: np.ndarray  # as in Windows, but a word may be alone
    documents: np.ndarray  # int32: for each window


def find_document_windows(
    of_lines: np.ndarray,
    ids: np.ndarray,
    line_bounds: np.ndarray,
    keep: np.ndarray,
    starts: np.ndarray,
    length: int,
    radii: tuple[int, int],
    seed: int,
) -> DocumentWindows:
    """As `find_windows`, given the document of each line."""
    lines = np.empty(len(starts) * length, np.int32)
    words, spans = find_windows(ids, line_bounds, keep, starts, length, radii, seed, lines)
    return DocumentWindows(words, spans, of_lines.take(lines[: len(spans)]))


def train(
    inputs: np.ndarray,
    outputs: np.ndarray,
    documents: np.ndarray,
    sources: np.ndarray,
    words: np.ndarray,
    spans: np.ndarray,
    negatives: np.ndarray,
    context: Context,
    rates: tuple[float, float],
) -> tuple[float, int]:
    """Returns the summed loss and the number of predictions.

    Each window has its row of `inputs` in `documents`. Each place has one in `sources`, and one of `outputs` in
    `words`. If `outputs` is wider than `inputs`, a window's rows are concatenated, and otherwise averaged.
    """
    scratch = scratch_for(inputs, outputs, negatives, context)
    return _train(inputs, outputs, documents, sources, words, spans, negatives, context, *rates, scratch), len(spans)


def scratch_for(inputs: np.ndarray, outputs: np.ndarray, negatives: np.ndarray, context: Context) -> tuple:
    targets, rows = np.empty(negatives.shape[1] + 1, np.int32), np.empty(2 + context.before + context.after, np.int32)
    hidden, change = padded_zeros(1, outputs.shape[1]), padded_zeros(1, outputs.shape[1])
    parts, changes = hidden.reshape(-1, inputs.shape[1]), change.reshape(-1, inputs.shape[1])
    return targets, rows, np.zeros(1, np.int32), hidden, change, parts, changes, padded_zeros(GROUP, LANES)


@inline
def list_inputs(
    rows: np.ndarray, document: int, sources: np.ndarray, first: int, centre: int, end: int, context: Context
) -> np.ndarray:
    """The document's row, then those of the context in the order of the text."""
    rows[0], count = document, 1
    for place in range(centre - context.before, centre + context.after + 1):
        # Without branches, as the edges of short lines could not be predicted.
        nearest = min(max(place, first), end - 1)
        rows[count] = sources[nearest] + (place != nearest) * (context.null - sources[nearest])
        count += (place != centre) & ((place == nearest) | context.padded)
    return rows[:count]


@inline
def _combine(parts: np.ndarray, changes: np.ndarray, inputs: np.ndarray, rows: np.ndarray) -> int:
    """Each part is the mean of so many rows: all of them, or one."""
    each = len(rows) if len(parts) == 1 else 1
    for part in range(len(parts)):
        start_mean(parts, changes, part, inputs, rows[part : part + each])
    return each


@lane_kernel
def _train(
    inputs: np.ndarray,
    outputs: np.ndarray,
    documents: np.ndarray,
    sources: np.ndarray,
    words: np.ndarray,
    spans: np.ndarray,
    negatives: np.ndarray,
    context: Context,
    first_rate: float,
    last_rate: float,
    scratch: tuple,
) -> float:
    targets, all_rows, only_row, hidden, change, parts, changes, scores = scratch
    loss, last, slope = 0.0, len(spans) - 1, (last_rate - first_rate) / len(spans)
    for window in range(len(spans)):
        first, centre, end, ahead = spans[window, 0], spans[window, 1], spans[window, 2], min(window + 4, last)
        prefetch_row(outputs, words[spans[ahead, 1]])
        prefetch_row(inputs, documents[ahead])
        listed = list_targets(targets, words[centre], negatives, window, outputs)
        source, moved, rows = inputs, inputs, documents[window : window + 1]
        combined, each = rows, 0
        if context.before:
            prefetch_row(inputs, sources[spans[min(window + 8, last), 1]])
            combined = list_inputs(all_rows, documents[window], sources, first, centre, end, context)
            each = _combine(parts, changes, inputs, combined)
            source, moved, rows = hidden, change, only_row
        loss += negative_step(source, moved, rows, outputs, listed, first_rate + slope * window, 1, scores)
        if context.before:
            for part in range(len(parts)):
                add_change(changes, part, inputs, combined[part : part + each])
    return loss


@kernel
def refine_documents(
    inputs: np.ndarray,
    outputs: np.ndarray,
    first_row: int,
    ids: np.ndarray,
    document_bounds: np.ndarray,
    line_bounds: np.ndarray,
    keep: np.ndarray,
    radii: tuple[int, int],
    seed: int,
    negatives: np.ndarray,
    context: Context,
    first_rate: float,
    last_rate: float,
    scratch: tuple,
) -> None:
    """One epoch that moves only the documents, inputs[first_row:]. Each sees itself alone, at the start of a text."""
    most = np.diff(document_bounds).max() + 1
    words, sizes, lines = np.empty(most, np.int32), np.empty(most, np.int32), np.empty(most, np.int32)
    spans, zero = np.empty((most, 3), np.int32), np.zeros(1, np.int64)
    edges = np.searchsorted(line_bounds, document_bounds)
    for document in range(len(document_bounds) - 1):
        start, end = document_bounds[document], document_bounds[document + 1]
        own_lines = line_bounds[edges[document] : edges[document + 1] + 1] - start
        count = fill_windows(
            ids[start:end], own_lines, keep, zero, zero, end - start, *radii, seed, sizes, words, spans, lines
        )
        row = first_row + document
        _refine(inputs, outputs, row, words, spans[:count], negatives, context, first_rate, last_rate, scratch)


@lane_kernel
def _refine(
    inputs: np.ndarray,
    outputs: np.ndarray,
    document: int,
    words: np.ndarray,
    spans: np.ndarray,
    negatives: np.ndarray,
    context: Context,
    first_rate: float,
    last_rate: float,
    scratch: tuple,
) -> None:
    targets, all_rows, only_row, hidden, change, parts, changes, scores = scratch
    zero, one, slope = splat(0.0), splat(1.0), (last_rate - first_rate) / len(spans)
    for window in range(len(spans)):
        first, centre, end = spans[window, 0], spans[window, 1], spans[window, 2]
        rate = first_rate + slope * window
        prefetch_row(outputs, words[spans[min(window + 2, len(spans) - 1), 1]])
        listed = list_targets(targets, words[centre], negatives, window, outputs)
        rows = list_inputs(all_rows, document, words, first, centre, end, context)
        _combine(parts, changes, inputs, rows)
        for first_target in range(0, len(listed), TILE):
            tile = listed[first_target : first_target + TILE]
            score_tile(scores, hidden, only_row, outputs, tile)
            z = load(scores, 0)
            decay = exp(zero - maximum(z, zero - z))
            store(scores, 0, splat(-rate) * where_positive(z, one, decay) / (one + decay))
            scores[0, 0] += rate * (first_target == 0)
            weighted_sum(change, 0, outputs, tile, scores[0])
            add_change(changes, 0, inputs, rows[:1])
