import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from explorer.core.work import finish
from explorer.senses.grouping import directions, find_senses, group
from explorer.senses.mapping import map_uses
from explorer.senses.uses import find_uses
from tests.senses.reading import MONEY, RIVER, BagReader, sentences
from tests.senses.test_uses import view_of


def mapped(lines):
    return finish(map_uses(finish(find_uses("bank", view_of("\n".join(lines)), 200)), BagReader()))


def blobs(sizes, spreads):
    rng, truth = np.random.default_rng(1), np.repeat(range(len(sizes)), sizes)
    offsets = rng.normal(size=(len(truth), 64)) * np.take(spreads, truth)[:, None]
    return directions((rng.normal(size=(len(sizes), 64))[truth] + offsets).astype(np.float32)), truth


@pytest.mark.parametrize(
    ("sizes", "spreads"),
    [
        ((90, 70, 40), (1, 1, 0.1)),
        ((20, 20), (1, 1)),
        ((4, 4, 4, 4), (0.5,) * 4),
        ((3, 3), (0.5, 0.5)),
        ((2, 2, 2), (0.5,) * 3),
        ((3, 3, 3), (0.5,) * 3),
    ],
)
def test_the_number_of_senses_is_found_and_the_commonest_comes_first(sizes, spreads):
    units, truth = blobs(sizes, spreads)
    members = group(units)
    assert adjusted_rand_score(truth, members) == 1
    assert tuple(np.bincount(members)) == sizes


def test_a_number_can_be_asked_for():
    units, _ = blobs((30, 30), (1, 1))
    assert [group(units, count).max() + 1 for count in (1, 3, 8)] == [1, 3, 8]


def test_senses_are_named_by_their_own_words_and_part_with_the_layers():
    use_map = mapped(sentences())
    senses = find_senses(use_map.uses, use_map.reading.vectors, 2)
    assert senses.members.tolist() == [0] * 36 + [1] * 24
    assert set(senses.words[0]) < set(MONEY)
    assert set(senses.words[1]) < set(RIVER)
    none, weak, strong, _ = (use_map.agreement(layer, senses.members) for layer in range(4))
    assert (none, strong) == (None, 1)
    assert weak < 0.9
    assert not use_map.points[0].any()
    for points in use_map.points[2:]:
        distances = np.linalg.norm(points[:, None] - points, axis=2) + 1e9 * np.eye(60)
        assert np.mean(senses.members[distances.argmin(axis=1)] == senses.members) > 0.95
    assert np.corrcoef(use_map.points[2].ravel(), use_map.points[3].ravel())[0, 1] > 0.8


@pytest.mark.parametrize("count", [None, 1, 2, 8])
@pytest.mark.parametrize("lines", [*(sentences(size, 0) for size in (1, 2, 3, 4, 8, 9, 21)), ["bank"] * 5])
def test_few_or_bare_uses(lines, count):
    use_map = mapped(lines)
    assert np.isfinite(use_map.points).all()
    for layer in (0, 2):
        senses = find_senses(use_map.uses, use_map.reading.vectors, layer, count)
        assert sorted(set(senses.members)) == list(range(len(senses.names)))
        assert sorted(senses.order) == list(range(len(lines)))
        assert len(senses.names) <= (count or 8)
