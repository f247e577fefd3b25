"""The corpora that the benchmarks share, from the folder that EXPLORER_TEST_DATA names."""

import json
import lzma
import os
import sys
from collections import Counter
from itertools import chain
from pathlib import Path

import numpy as np

from explorer.core.texts import bounds_of
from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.stream import WordStream
from explorer.corpus.view import make_view
from explorer.corpus.vocabulary import Vocabulary
from explorer.storage import samples

MIN_COUNT = 5
FILES = {"enwiki_10m": "enwiki_10m.txt.xz", "kowiki_7m": "kowiki_7m.txt.xz", "kowiki_core": "kowiki_core.jsonl.xz"}


def data_folder() -> Path:
    return Path(os.environ.get("EXPLORER_TEST_DATA") or sys.exit("Set EXPLORER_TEST_DATA to the folder of test data."))


def read_lines(name: str, limit: int | None = None) -> list[list[str]]:
    """Split on spaces, up to `limit` tokens."""
    lines, tokens = [], 0
    with lzma.open(data_folder() / "corpora" / FILES[name], "rt", encoding="utf-8") as file:
        for record in file:
            for line in json.loads(record)["text"].split("\n") if ".jsonl" in FILES[name] else [record]:
                lines.append([sys.intern(word) for word in line.split()])
                tokens += len(lines[-1])
            if limit and tokens >= limit:
                break
    return lines


def word_stream(lines: list[list[str]]) -> WordStream:
    counts = {word: count for word, count in Counter(chain(*lines)).most_common() if count >= MIN_COUNT}
    vocabulary = Vocabulary(list(counts), np.array(list(counts.values())))
    index = vocabulary.index
    rows = [[index[word] for word in line if word in index] for line in lines]
    bounds = bounds_of([len(row) for row in rows])
    return WordStream(vocabulary, np.fromiter(chain(*rows), np.int32), bounds, bounds)


def open_stream(name: str) -> WordStream:
    """One of FILES, or a sample as the command line names it."""
    if name in FILES:
        return word_stream(read_lines(name))
    return finish(make_view(finish(samples.open_sample(name.removeprefix(samples.PREFIX))), Cleaning()))
