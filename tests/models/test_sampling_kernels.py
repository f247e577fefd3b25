import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.texts import bounds_of
from explorer.kernels.sampling import alias_table, draw, thresholds
from explorer.kernels.windows import find_windows


def windows_of(ids, bounds, radii, *, keep=None, length=None, starts=None, seed=1):
    """Each window as (centre, context)."""
    keep = thresholds(np.ones(ids.max() + 1) if keep is None else keep)
    length = length or len(ids)
    starts = np.arange(0, len(ids), length, dtype=np.int64) if starts is None else starts
    words, spans = find_windows(ids, bounds, keep, starts, length, radii, seed)
    words = words.tolist()
    return [(words[centre], words[first:centre] + words[centre + 1 : end]) for first, centre, end in spans]


@pytest.mark.parametrize(
    ("line", "centre", "context"),
    [
        ("The fat cat sat on the mat", "sat", "fat cat on the"),
        ("개울가 에서 속옷 빨래 를 하는 남녀", "속옷", "개울가 에서 빨래 를"),
    ],
)
def test_the_worked_windows(stream_of, line, centre, context):
    stream = stream_of([line])
    found = dict(windows_of(stream.ids, stream.line_bounds, (2, 2)))
    assert [stream.vocabulary.words[i] for i in found[stream.vocabulary.index[centre]]] == context.split()


line_lengths = st.lists(st.integers(0, 40), min_size=1, max_size=8).filter(any)


@given(line_lengths, st.integers(1, 12), st.integers(1, 20), st.randoms())
def test_windows_are_cut_from_the_kept_words_of_one_line(lengths, radius, length, random):
    bounds, ids = bounds_of(lengths), np.arange(sum(lengths), dtype=np.int32)
    keep = np.array([random.random() < 0.7 for _ in ids], float)
    lines = [[i for i in line.tolist() if keep[i]] for line in np.split(ids, bounds[1:-1])]
    expected = [
        (word, line[max(0, i - radius) : i] + line[i + 1 : i + radius + 1])
        for line in lines
        for i, word in enumerate(line)
        if len(line) > 1
    ]
    assert windows_of(ids, bounds, (radius, radius), keep=keep, length=length) == expected


@given(line_lengths, st.integers(1, 12), st.integers(1, 20), st.integers(0, 2**63 - 1))
def test_blocks_in_separate_batches_give_the_windows_of_the_whole_text(lengths, radius, length, seed):
    bounds, ids = bounds_of(lengths), np.arange(sum(lengths), dtype=np.int32)
    text = {"ids": ids, "bounds": bounds, "radii": (1, radius), "keep": np.full(len(ids), 0.5), "seed": seed}
    parts = [windows_of(**text, length=length, starts=np.array([start])) for start in range(0, len(ids), length)]
    assert [window for part in parts for window in part] == windows_of(**text)


def test_words_are_kept_at_their_rate_and_radii_are_uniform():
    ids = np.tile(np.arange(3, dtype=np.int32), 30_000)
    found = windows_of(ids, bounds_of([len(ids)]), (1, 4), keep=np.array([0.1, 0.6, 1.0]), length=64)
    assert np.bincount([centre for centre, _ in found]) / 30_000 == pytest.approx([0.1, 0.6, 1], abs=0.01)
    sizes = np.bincount([len(context) for _, context in found]) / len(found)
    assert sizes[2::2] == pytest.approx([0.25] * 4, abs=0.01)


@given(st.lists(st.floats(1e-6, 1e6), min_size=1, max_size=50))
def test_an_alias_table_holds_exactly_its_weights(weights):
    table = alias_table(np.array(weights))
    below = table[:, 0] / 2**32
    held = np.bincount(table[:, 1:].T.ravel(), np.concatenate([below, 1 - below])) / len(table)
    assert held == pytest.approx(np.array(weights) / sum(weights), abs=1e-8)


def test_draws_follow_the_weights():
    weights, drawn = np.array([900, 50, 30, 15, 5]) ** 0.75, np.empty(400_000, np.int32)
    draw(alias_table(weights), 7, drawn)
    assert np.bincount(drawn) / len(drawn) == pytest.approx(weights / weights.sum(), abs=0.002)
