from collections import Counter

import numpy as np
import pytest

from explorer.core.texts import bounds_of
from explorer.corpus.stream import WordStream
from explorer.corpus.vocabulary import Vocabulary


@pytest.fixture(scope="session")
def stream_of():
    """Lines split on spaces, as a stream."""

    def build(lines, min_count=1):
        lines = [line.split() for line in lines]
        counted = Counter(word for line in lines for word in line)
        counts = {word: count for word, count in counted.most_common() if count >= min_count}
        vocabulary = Vocabulary(list(counts), np.array(list(counts.values()), np.int64))
        rows = [[vocabulary.index[word] for word in line if word in counts] for line in lines]
        bounds = bounds_of([len(row) for row in rows])
        return WordStream(vocabulary, np.array([i for row in rows for i in row], np.int32), bounds, bounds)

    return build


@pytest.fixture(scope="session")
def documents_of():
    """Some documents of a stream with one line each, over its whole vocabulary. None is an empty document."""

    def pick(stream, numbers):
        bounds = stream.document_bounds
        rows = [stream.ids[:0] if n is None else stream.ids[bounds[n] : bounds[n + 1]] for n in numbers]
        bounds = bounds_of([len(row) for row in rows])
        return WordStream(stream.vocabulary, np.concatenate(rows), bounds, bounds)

    return pick


@pytest.fixture(scope="session")
def topics(stream_of):
    """60,000 words. Each line keeps to one of ten topics, which is the first letter of its words."""
    rng = np.random.default_rng(0)
    return stream_of([" ".join(f"{topic}{n}" for n in rng.integers(30, size=12)) for topic in "abcdefghij" * 500])
