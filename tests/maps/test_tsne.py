import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.spatial.distance import cdist
from scipy.special import rel_entr, softmax
from scipy.stats import entropy
from sklearn.datasets import load_digits
from sklearn.manifold import TSNE
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from explorer.core.messages import UserError
from explorer.core.work import StopEarly, finish
from explorer.maps.affinities import affinities
from explorer.maps.layout import LayoutProgress
from explorer.maps.pca import pca
from explorer.maps.repulsion import exact_repulsion, grid_repulsion
from explorer.maps.tsne import MAX_POINTS, forces, refine, tsne

pytestmark = pytest.mark.filterwarnings("error")


def unit_vectors(count, dimensions=8):
    return normalize(np.random.default_rng(count).normal(size=(count, dimensions))).astype(np.float32)


def similarities(points):
    w = 1 / (1 + cdist(points, points, "sqeuclidean"))
    np.fill_diagonal(w, 0)
    return w


def divergence(p, points):
    w = similarities(points)
    return rel_entr(p, w / w.sum()).sum()


def recall(vectors, points):
    return kneighbors_graph(vectors, 10).multiply(kneighbors_graph(points, 10)).sum() / (10 * len(points))


def plain_affinities(vectors, perplexity):
    def gaussian(squares):
        sharpness = brentq(lambda beta: entropy(softmax(-beta * squares)) - np.log(perplexity), 0, 1e4)
        return softmax(-sharpness * squares)

    p = np.zeros((len(vectors), len(vectors)))
    for row, squares in enumerate(cdist(vectors, vectors, "sqeuclidean")):
        nearest = np.argsort(squares)[1 : int(3 * perplexity) + 1]
        p[row, nearest] = gaussian(squares[nearest])
    return (p + p.T) / (2 * len(vectors))


def first_frame(work):
    return next(progress for progress in work if isinstance(progress, LayoutProgress))


@pytest.fixture
def on_the_grid(monkeypatch):
    monkeypatch.setattr("explorer.maps.repulsion.MAX_EXACT_POINTS", 0)


@pytest.fixture
def finely_divided(monkeypatch):
    """Makes a small map use several blocks and threads, and report every step."""
    monkeypatch.setattr("explorer.maps.affinities.BLOCK_LINKS", 1000)
    monkeypatch.setattr("explorer.maps.affinities._PAGED_IN_AT_ONCE", 5000)
    monkeypatch.setattr("explorer.maps.nearest.BLOCK_LINKS", 1000)
    monkeypatch.setattr("explorer.maps.tsne.LINKS_PER_THREAD", 1000)
    monkeypatch.setattr("explorer.maps.tsne.LINKS_PER_TASK", 4000)
    monkeypatch.setattr("explorer.maps.tsne.FRAME_SECONDS", 0)


@pytest.fixture(scope="module")
def digits():
    vectors = normalize(load_digits().data[:700]).astype(np.float32)
    with threadpool_limits(1):  # OpenMP's spinning threads crawl on a busy machine.
        return vectors, plain_affinities(vectors, 30), TSNE(random_state=0).fit_transform(vectors)


@pytest.mark.parametrize("perplexity", [2, 7.5, 30])
def test_affinities_match_plain_numpy(perplexity, finely_divided):
    vectors = unit_vectors(150)
    found = finish(affinities(vectors, perplexity, threads=2)).toarray()
    np.testing.assert_allclose(found, plain_affinities(vectors, perplexity), rtol=2e-3, atol=1e-8)


@pytest.mark.parametrize("helpers", [0, 3])
def test_forces_are_the_numerical_gradient(helpers):
    links = finish(affinities(unit_vectors(40), 5, threads=1))
    p, points = links.toarray(), 3 * unit_vectors(40, 2)
    nudges = 1e-5 * np.eye(points.size).reshape(-1, *points.shape)
    gradient = [(divergence(p, points + nudge) - divergence(p, points - nudge)) / 2e-5 for nudge in nudges]
    with ThreadPoolExecutor(2) as pool:
        pull, push = forces(points, links, pool, helpers)
    np.testing.assert_allclose(-4 * (pull + push).ravel(), gradient, atol=1e-6)


@pytest.mark.parametrize(("scale", "tolerance"), [(1e-12, 1e-4), (1e-4, 1e-4), (1, 0.002), (8, 0.02), (20, 0.04)])
def test_repulsion_matches_plain_numpy(scale, tolerance):
    points = (np.random.default_rng(0).normal(size=(1500, 2)) * [scale, scale / 2]).astype(np.float32)
    w = similarities(points)
    expected = (w[:, :, None] ** 2 * (points[:, None] - points)).sum(axis=1) / w.sum()
    assert np.linalg.norm(exact_repulsion(points) - expected) < 1e-4 * np.linalg.norm(expected)
    assert np.linalg.norm(grid_repulsion(points) - expected) < tolerance * np.linalg.norm(expected)


def test_a_far_outlier_coarsens_the_grid_instead_of_exhausting_memory():
    points = np.vstack([unit_vectors(50, 2), np.float32([[1e6, 1e6]])])
    assert np.isfinite(grid_repulsion(points)).all()


@pytest.mark.parametrize("method", ["exact", "grid"])
def test_is_as_good_as_scikit_learn(digits, method, request):
    if method == "grid":
        request.getfixturevalue("on_the_grid")
    vectors, p, reference = digits
    points = finish(tsne(vectors))
    assert divergence(p, points) < 1.05 * divergence(p, reference)
    assert recall(vectors, points) > recall(vectors, reference) - 0.01


def test_any_thread_count_gives_the_same_layout(finely_divided):
    vectors = unit_vectors(200)
    alone = finish(tsne(vectors, threads=1))
    assert all(np.array_equal(finish(tsne(vectors, threads=threads)), alone) for threads in (2, 5))


def test_frames_start_from_pca_and_can_be_kept(finely_divided):
    vectors, reports = unit_vectors(100), []
    result = finish(tsne(vectors), reports.append)
    frames = [report for report in reports if isinstance(report, LayoutProgress)]
    fractions = [frame.fraction for frame in frames]
    assert str(reports[0].stage) == "Finding neighbours"
    assert fractions == sorted(set(fractions)) and fractions[0] == 0 and 0.99 < fractions[-1] < 1
    start, linear = frames[0].points, pca(vectors)
    np.testing.assert_allclose(start / start.std(), linear / linear.std(), atol=1e-5)
    np.testing.assert_allclose(frames[-1].points, result, atol=0.1)


def test_stopping_returns_the_latest_frame(finely_divided):
    work = tsne(unit_vectors(100), threads=2)
    frame = [first_frame(work) for _ in range(20)][-1]
    with pytest.raises(StopIteration) as end:
        work.throw(StopEarly())
    assert np.array_equal(end.value.value, frame.points)


def test_stopping_before_any_frame_returns_the_start():
    vectors = unit_vectors(100)
    work = tsne(vectors)
    next(work)
    with pytest.raises(StopIteration) as end:
        work.throw(StopEarly())
    assert np.array_equal(end.value.value, first_frame(tsne(vectors)).points)


@pytest.mark.parametrize("reports", [3, 100])
def test_cancelling_leaves_no_thread(reports, finely_divided):
    before = set(threading.enumerate())
    work = tsne(unit_vectors(100), threads=3)
    for _ in range(reports):
        next(work)
    assert set(threading.enumerate()) - before
    work.close()
    assert not set(threading.enumerate()) - before


AWKWARD = {
    **{f"{count} points": np.eye(count, 5) for count in range(6)},
    "identical": np.full((40, 4), 0.5),
    "all zero": np.zeros((40, 4)),
    "one odd out": np.eye(2)[[0] * 120 + [1]],
    "one dimension": np.resize([1, -1, 0], (40, 1)),
    "orthogonal": np.eye(40),
}


@pytest.mark.parametrize("perplexity", [1, 30, 1000])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_vectors_give_a_finite_layout(name, perplexity):
    points = finish(tsne(AWKWARD[name].astype(np.float32), perplexity))
    assert points.shape == (len(AWKWARD[name]), 2) and points.dtype == np.float32
    assert np.isfinite(points).all()


def test_repeated_vectors_form_separate_groups_on_the_grid(on_the_grid):
    groups = np.arange(600) % 3
    points = finish(tsne(np.eye(3, dtype=np.float32)[groups]))
    assert np.array_equal(groups[similarities(points).argmax(axis=1)], groups)


def test_zero_vectors_gather_by_themselves():
    vectors = unit_vectors(200)
    vectors[:20] = 0
    nearest = similarities(finish(tsne(vectors, 10))).argmax(axis=1)
    assert (nearest[:20] < 20).all() and (nearest[20:] >= 20).all()


@pytest.mark.parametrize(
    ("vectors", "perplexity", "message"),
    [
        (np.ones((MAX_POINTS + 1, 1)), 30, "up to 300,000 points, not 300,001. Show fewer, or use PCA"),
        (np.ones((MAX_POINTS, 1)), 34, "at most 33"),
        (np.eye(5), 0, "at least 1"),
        (np.eye(5), float("nan"), "at least 1"),
        (np.full((5, 2), np.nan), 30, "not finite"),
    ],
)
def test_refuses_at_once_what_it_cannot_map(vectors, perplexity, message):
    with pytest.raises(UserError, match=message):
        next(tsne(vectors.astype(np.float32), perplexity))


def test_warm_up_leaves_nothing_to_compile():
    script = """
import numpy as np
from explorer.core.work import finish
from explorer.kernels import neighbours, tsne as forces
from explorer.maps.tsne import tsne, warm_up

def compiled():
    return [list(item.signatures) for item in (vars(neighbours) | vars(forces)).values() if hasattr(item, "py_func")]

warm_up()
before = compiled()
for count in (50, 2100):
    finish(tsne(np.random.default_rng(0).random((count, 4), np.float32) / 2, 5, threads=2))
assert any(before) and compiled() == before
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_refining_goes_on_from_a_copy_of_the_layout(digits):
    vectors, p, _ = digits
    rough = finish(refine(vectors, pca(vectors), [(1.0, 20)]))
    kept, finer = rough.copy(), finish(refine(vectors, rough, [(1.0, 100)]))
    assert np.array_equal(rough, kept) and divergence(p, finer) < 0.9 * divergence(p, rough)
    assert np.array_equal(finish(refine(vectors[:3], rough[:3], [(1.0, 5)])), rough[:3])
