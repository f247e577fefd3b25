import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from explorer.core.work import finish
from explorer.maps import nearest
from explorer.maps.nearest import nearest_neighbours

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def in_cells(monkeypatch):
    for name, value in {"MAX_EXACT_POINTS": 0, "CANDIDATES": 200, "CELL_SIZE": 20, "BLOCK_LINKS": 3000}.items():
        monkeypatch.setattr(nearest, name, value)
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="module")
def digits():
    return normalize(load_digits().data).astype(np.float32)


def recall(vectors, neighbours, cosines):
    exact = vectors @ vectors.T
    np.testing.assert_allclose(cosines, np.take_along_axis(exact, neighbours, axis=1), atol=1e-5)
    assert all(len({point, *row}) == len(row) + 1 for point, row in enumerate(neighbours.tolist()))
    np.fill_diagonal(exact, -2)
    return (cosines >= np.sort(exact)[:, [-neighbours.shape[1]]] - 1e-5).mean()


@pytest.mark.parametrize("width", [1, 2, 15, 90])
def test_few_points_get_their_exact_neighbours(digits, width):
    assert recall(digits[:500], *finish(nearest_neighbours(digits[:500], width, 2))) == 1


def test_tied_neighbours_never_displace_nearer_ones():
    cosines = np.float32([1, 0.5, 0.5, 0.5, 0.5, 0.1, 0.9, 0.5, 0.7])
    _, kept = finish(nearest_neighbours(np.column_stack([cosines, np.sqrt(1 - cosines**2)]), 4, 1))
    assert sorted(kept[0]) == pytest.approx([0.5, 0.5, 0.7, 0.9])


def test_cells_find_nearly_all_neighbours_whatever_the_threads(digits, in_cells):
    alone, shared = (finish(nearest_neighbours(digits, 15, threads)) for threads in (1, 3))
    assert 0.97 < recall(digits, *alone) < 1
    assert np.array_equal(alone[0], shared[0]) and np.array_equal(alone[1], shared[1])


@pytest.mark.parametrize("width", [15, 300])
def test_copies_and_more_neighbours_than_candidates_still_fill_every_row(digits, in_cells, width):
    vectors = digits[np.minimum(np.arange(900), 100)]
    assert recall(vectors, *finish(nearest_neighbours(vectors, width, 2))) > 0.9
