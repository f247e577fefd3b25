import numpy as np
import pytest
from sklearn.preprocessing import normalize

from explorer.maps.layout import align
from explorer.maps.pca import pca

pytestmark = pytest.mark.filterwarnings("error")


def cloud(count, dimensions, offset=0.0):
    """Unit vectors whose axes have clearly different variances."""
    noise = np.random.default_rng(1).normal(size=(count, dimensions))
    return normalize(offset + noise * 0.6 ** np.arange(dimensions)).astype(np.float32)


def assert_is_principal(points, vectors, tolerance):
    centred = vectors - vectors.mean(axis=0, dtype=np.float64)
    axes = np.linalg.svd(centred, full_matrices=False).Vh[:2]
    axes *= np.sign(axes[[0, 1], np.abs(axes).argmax(axis=1)])[:, None]
    expected = centred @ axes.T
    assert points.dtype == np.float32
    assert np.linalg.norm(points - expected) < tolerance * np.linalg.norm(expected)


@pytest.mark.parametrize("shape", [(3, 5), (40, 100), (700, 100), (5000, 20)])
def test_matches_the_svd_with_each_axis_largest_entry_positive(shape):
    vectors = cloud(*shape)
    assert_is_principal(pca(vectors), vectors, 1e-4)


def test_nearly_parallel_vectors_keep_their_spread():
    vectors = cloud(20_000, 20, offset=500)
    assert_is_principal(pca(vectors), vectors, 1e-2)


def test_axes_from_a_sample_are_close_and_repeatable(monkeypatch):
    monkeypatch.setattr("explorer.maps.pca.MAX_FITTED_VALUES", 100_000)
    vectors = cloud(50_000, 10)
    assert_is_principal(pca(vectors), vectors, 0.05)
    assert np.array_equal(pca(vectors), pca(vectors))


@pytest.mark.parametrize("vectors", [np.empty((0, 4)), np.eye(1, 4), np.zeros((9, 4)), np.full((9, 4), 0.5)])
def test_vectors_without_spread_lie_at_the_origin(vectors):
    assert np.array_equal(pca(vectors.astype(np.float32)), np.zeros((len(vectors), 2)))


def test_one_dimension_lies_on_the_x_axis():
    assert pca(np.float32([[1], [-1], [0]])).tolist() == [[1, 0], [-1, 0], [0, 0]]


def test_two_points_keep_their_distance():
    first, second = pca(np.eye(2, 5, dtype=np.float32))
    assert np.linalg.norm(first - second) == pytest.approx(2**0.5)


@pytest.mark.parametrize("turn", [[[0.6, 0.8], [-0.8, 0.6]], [[-1, 0], [0, 1]]])
def test_align_undoes_a_rotation_or_reflection_and_keeps_the_scale(turn):
    previous = pca(cloud(50, 5))
    aligned = align(3 * previous @ np.float32(turn), previous)
    assert aligned.dtype == np.float32
    np.testing.assert_allclose(aligned, 3 * previous, atol=1e-5)


@pytest.mark.parametrize("count", [0, 1, 6])
def test_align_to_a_collapsed_layout_changes_nothing(count):
    points = pca(cloud(6, 5))[:count]
    np.testing.assert_allclose(align(points, np.zeros_like(points)), points)
