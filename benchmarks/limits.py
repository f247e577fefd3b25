"""How near each training kernel comes to one core's limits of arithmetic and of memory. Prints a Markdown table.

Arithmetic is the time that the kernel's multiply-adds would take at the core's peak. Memory is the time of a loop that
only reads and writes the rows that the kernel fetched, in their order, each prefetched. All times are CPU times.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/limits.py [--model cbow] [--dim 50 300] [--negative 2 15]
"""

import argparse
import time
from collections.abc import Callable
from contextlib import closing
from functools import cache
from itertools import product
from typing import Any, NamedTuple
from unittest.mock import patch

import numba
import numpy as np
from corpora import open_stream
from scores import table_head, table_row

from explorer.kernels import doc2vec, fasttext, glove, lda, word2vec
from explorer.kernels.emitting import LANES, emitted
from explorer.kernels.rows import padded_zeros, prefetch_row
from explorer.kernels.simd import lane_sum, lanes, load_from, splat, store
from explorer.models.registry import MODELS

BATCHES = 30
CHAINS = 12  # of multiply-adds that do not wait for each other
AHEAD = 16  # rows
multiply_add = emitted(lanes)(lambda emit, x, y, z: emit.multiply_add(x, y, z))


class Counted(NamedTuple):
    items: int
    multiply_adds: int  # for each dimension or topic
    fetched: list[tuple[np.ndarray, np.ndarray]]  # matrices, and rows of each


@numba.njit
def spin(rounds: int, start: float) -> float:
    a, b, c, d = splat(start), splat(start + 1), splat(start + 2), splat(start + 3)
    e, f, g, h = a + d, b + d, c + d, d + d
    i, j, k, m, x = a + h, b + h, c + h, d + h, a
    for _ in range(rounds):
        a, b, c = multiply_add(x, x, a), multiply_add(x, x, b), multiply_add(x, x, c)
        d, e, f = multiply_add(x, x, d), multiply_add(x, x, e), multiply_add(x, x, f)
        g, h, i = multiply_add(x, x, g), multiply_add(x, x, h), multiply_add(x, x, i)
        j, k, m = multiply_add(x, x, j), multiply_add(x, x, k), multiply_add(x, x, m)
    return lane_sum(a + b + c + d + e + f + g + h + i + j + k + m)


@numba.njit(_nrt=False)
def touch(matrix: np.ndarray, rows: np.ndarray) -> None:
    vectors = matrix.shape[1] // LANES
    for number in range(len(rows)):
        prefetch_row(matrix, rows[min(number + AHEAD, len(rows) - 1)])
        for place in range(rows[number] * vectors, (rows[number] + 1) * vectors):
            store(matrix, place, load_from(matrix, place * LANES) + splat(1.0))


def seconds_of(function: Callable[..., object], *arguments: Any) -> float:
    began = time.thread_time()
    function(*arguments)
    return time.thread_time() - began


def count_windows(inputs, outputs, windows, negatives, averaged, _) -> Counted:
    """A product of two rows takes three multiply-adds: the score, and a step for each. A sum counts as one."""
    count, targets = len(windows.spans), negatives.shape[1] + 1
    context = int((windows.spans[:, 2] - windows.spans[:, 0] - 1).sum())
    centres = windows.words[windows.spans[:, 1]]
    work = 3 * targets * count + 2 * context if averaged else 3 * targets * context
    return Counted(count, work, [(inputs, centres), (outputs, centres), (outputs, negatives.ravel())])


def count_subwords(inputs, outputs, spelling, windows, _, negatives, averaged, rates) -> Counted:
    count, work, ((_, centres), *others) = count_windows(inputs, outputs, windows, negatives, averaged, rates)
    groups = np.arange(count) // fasttext._WINDOWS_AT_ONCE
    words = np.unique(groups * len(outputs) + centres) % len(outputs)
    bounds, rows, _ = spelling
    sizes = np.diff(bounds)[words]
    ngrams = rows[np.repeat(bounds[words] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())]
    return Counted(count, work + 2 * len(ngrams), [(inputs, ngrams), *others])


def count_documents(inputs, outputs, documents, sources, words, spans, negatives, context, _) -> Counted:
    fetched = [(inputs, changes(documents)), (outputs, words[spans[:, 1]]), (outputs, negatives.ravel())]
    work = 3 * (negatives.shape[1] + 1)
    if context.before:
        fetched.append((inputs, sources[spans[:, 1]]))
        work += 2 * (1 + context.before + context.after)
    return Counted(len(spans), work * len(spans), fetched)


def count_cells(factors, cells, starts, length, *_) -> Counted:
    """The score; for each side a product, a square and a step; and one root."""
    rows, columns = (
        np.concatenate([each[:0], *(each[start : start + length] for start in starts)]) for each in cells[:2]
    )
    return Counted(len(rows), 8 * len(rows), list(zip(factors, [changes(rows), columns] * 2, strict=True)))


def count_tokens(tokens, counts, *_) -> Counted:
    """Two conversions, two sums, two products and a comparison."""
    fetched = [(counts.of_words, tokens.words), (counts.of_documents, tokens.documents)]
    return Counted(len(tokens.words), 7 * len(tokens.words), fetched)


def changes(rows: np.ndarray) -> np.ndarray:
    return rows[np.diff(rows, prepend=-1) != 0]


KERNELS = {
    "skipgram": (word2vec, "train_negative", count_windows, "enwiki_10m", {"subsample": 1e-3}),
    "cbow": (word2vec, "train_negative", count_windows, "enwiki_10m", {"subsample": 1e-3}),
    "fasttext": (fasttext, "train_subwords", count_subwords, "enwiki_10m", {"subsample": 1e-4}),
    "glove": (glove, "train_glove", count_cells, "enwiki_10m", {}),
    "pv-dbow": (doc2vec, "train", count_documents, "sample:ko-wiki", {"subsample": 1e-3}),
    "pv-dm": (doc2vec, "train", count_documents, "sample:ko-wiki", {"subsample": 1e-3}),
    "lda": (lda, "resample", count_tokens, "sample:ko-wiki", {}),
}
stream_of = cache(open_stream)


def measure(name: str, shape: dict[str, int]) -> tuple[float, list[Counted]]:
    """The kernel's time over the first batches of a real training, and what it did in each."""
    module, function, count, corpus, settings = KERNELS[name]
    kind, kernel, calls = MODELS[name], getattr(module, function), []
    kind.warm_up()

    def timed(*arguments: Any) -> Any:
        began = time.thread_time()
        outcome = kernel(*arguments)
        calls.append((time.thread_time() - began, arguments))
        return outcome

    training = kind.train(stream_of(corpus), kind.settings_type(threads=1, **settings, **shape))
    with patch.object(module, function, timed), closing(training):
        while len(calls) < 2 * BATCHES:
            next(training)
    seconds, arguments = zip(*calls[BATCHES:], strict=True)  # The first ones wait for fresh memory.
    return sum(seconds), [count(*each) for each in arguments]


def memory_seconds(batches: list[Counted]) -> float:
    fetched = [pair for batch in batches for pair in batch.fetched]
    stand_ins = {matrix.ctypes.data: padded_zeros(*matrix.shape) for matrix, _ in fetched}
    passes = ([seconds_of(touch, stand_ins[matrix.ctypes.data], rows) for matrix, rows in fetched] for _ in range(2))
    return min(map(sum, passes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", nargs="+", choices=KERNELS, default=list(KERNELS))
    parser.add_argument("--dim", nargs="+", type=int, default=[100])
    parser.add_argument("--negative", nargs="+", type=int, default=[5])
    options = parser.parse_args()

    rounds, large = 20_000_000, padded_zeros(1_000_000, 128)
    peak = rounds * CHAINS * LANES / min(seconds_of(spin, rounds, 1.0) for _ in range(5))
    bandwidth = large.nbytes / min(seconds_of(touch, large, np.arange(len(large), dtype=np.int32)) for _ in range(3))
    print(f"Peak: {peak / 1e9:.0f} billion multiply-adds a second; {bandwidth / 1e9:.1f} GB/s read and written back\n")
    table_head("Model", "Shape", "ns an item", "Multiply-adds", "Arithmetic", "Rows fetched", "Memory", "Both")
    for name in options.model:
        shapes = [{"dim": dim, "negative": negative} for dim, negative in product(options.dim, options.negative)]
        for shape in {"glove": [{"dim": dim} for dim in options.dim], "lda": [{"topics": 20}]}.get(name, shapes):
            seconds, batches = measure(name, shape)
            items = sum(batch.items for batch in batches)
            work = next(iter(shape.values())) * sum(batch.multiply_adds for batch in batches)
            rows = sum(len(rows) for batch in batches for _, rows in batch.fetched)
            arithmetic, memory = work / peak / seconds, memory_seconds(batches) / seconds
            table_row(
                MODELS[name].label,
                ", ".join(f"{key} {value}" for key, value in shape.items()),
                f"{1e9 * seconds / items:.0f}",
                f"{work / items:,.0f}",
                f"{arithmetic:.0%}",
                f"{rows / items:.1f}",
                f"{memory:.0%}",
                f"{arithmetic + memory:.0%}",
            )


if __name__ == "__main__":
    main()
