"""Setting two spaces side by side: the time, the longest step, and the words that head the list. Prints a table.

Random halves of one text should have next to no changed words.

Usage: python benchmarks/contrasts.py
"""

import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scores import table_head, table_row

from explorer.contrasting.groups import narrowed
from explorer.contrasting.pairing import pair
from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.filters import RowFilter
from explorer.corpus.view import make_view
from explorer.models.word2vec import SKIPGRAM
from explorer.space.model import Model
from explorer.space.training import train_model
from explorer.storage.samples import open_sample

CASES = (
    ("ko-reviews", "label", ("0", "1")),
    ("ko-reviews", "half", ("0", "1")),
    ("ko-news", "label", ("정치", "스포츠")),
    ("ko-news", "half", ("0", "1")),
    ("ko-wiki", "half", ("0", "1")),
)


def sides(sample: str, column: str, values: tuple[str, str]) -> Iterator[Model]:
    corpus = finish(open_sample(sample))
    halves = Texts.of(map(str, np.random.default_rng(0).integers(0, 2, len(corpus.documents))))
    corpus = replace(corpus, documents=replace(corpus.documents, columns={**corpus.documents.columns, "half": halves}))
    for value in values:
        view = finish(make_view(corpus, narrowed(Cleaning(), RowFilter(column, (value,)))))
        yield finish(train_model(SKIPGRAM.name, view, SKIPGRAM.settings_type()))


def main() -> None:
    finish(pair(*sides(*CASES[2])))  # to load the kernels
    table_head("Sample", "Sides", "Seconds", "Longest step, ms", "Changed", "First")
    for sample, column, values in CASES:
        left, right = sides(sample, column, values)
        times = [time.perf_counter()]
        changes = finish(pair(left, right), lambda _, times=times: times.append(time.perf_counter())).changes
        table_row(
            sample,
            f"{column}: {', '.join(values)}",
            f"{time.perf_counter() - times[0]:.1f}",
            f"{1000 * np.diff(times).max():.0f}",
            f"{len(changes.words):,} of {changes.ranked:,}",
            " ".join(each.word for each in changes.words[:8]),
        )


if __name__ == "__main__":
    main()
