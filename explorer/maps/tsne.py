"""t-SNE (van der Maaten and Hinton, 2008) that can be watched, paused and stopped while it converges."""

import time
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.work import StopEarly, Work, core_count, finish
from explorer.maps.affinities import NEIGHBOURS_PER_PERPLEXITY, affinities, neighbour_count
from explorer.maps.layout import LayoutProgress
from explorer.maps.pca import pca
from explorer.maps.repulsion import grid_repulsion, repulsion

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_POINTS = 300_000
MAX_LINKS = 30_000_000
PERPLEXITY = 30.0
PHASES = ((12.0, 250), (1.0, 500))  # The exaggeration of the pull, and the number of steps.
START_SPREAD = 1e-4
FRAME_SECONDS = 0.033
LINKS_PER_THREAD = 200_000  # Fewer are quicker to do than to hand over.
LINKS_PER_TASK = 1_000_000


def tsne(vectors: np.ndarray, perplexity: float = PERPLEXITY, threads: int | None = None) -> Work[np.ndarray]:
    """Lay out unit vectors so that cosine neighbours stay together. The result is the same for any thread count."""
    _check(vectors, perplexity)
    points = pca(vectors)
    if len(points) <= 3 or not points.any():
        return points  # Their plane holds them exactly.
    points *= START_SPREAD / points[:, 0].std()
    return (yield from refine(vectors, points, PHASES, threads, perplexity))


def refine(
    vectors: np.ndarray,
    start: np.ndarray,
    phases: Sequence[tuple[float, int]],
    threads: int | None = None,
    perplexity: float = PERPLEXITY,
) -> Work[np.ndarray]:
    """Go on from a copy of this layout, at its own scale. Up to three points stay where they are."""
    _check(vectors, perplexity)
    points, threads = np.array(start, np.float32, order="C"), threads or core_count()
    if len(points) > 3:
        with suppress(StopEarly):
            links = yield from affinities(vectors, perplexity, threads)
            yield from _descend(points, links, phases, threads)
    return points


def warm_up() -> None:
    """Compile or load every kernel, so that the first map starts at once."""
    grid_repulsion(finish(tsne(np.eye(4, dtype=np.float32), threads=1)))


def _check(vectors: np.ndarray, perplexity: float) -> None:
    count = len(vectors)
    if count > MAX_POINTS:
        raise UserError(
            "t-SNE maps up to {limit:,} points, not {count:,}. Show fewer, or use PCA.", limit=MAX_POINTS, count=count
        )
    if not np.isfinite(vectors).all():
        raise UserError("Some vectors hold values that are not finite numbers. Train or import them again.")
    if not perplexity >= 1:
        raise UserError("The perplexity must be at least 1, not {value}.", value=perplexity)
    if count * neighbour_count(count, perplexity) > MAX_LINKS:
        raise UserError(
            "With {count:,} points the perplexity can be at most {limit:,}. Lower it, or show fewer points.",
            count=count,
            limit=MAX_LINKS // (count * NEIGHBOURS_PER_PERPLEXITY),
        )


def _descend(points: np.ndarray, links: "csr_array", phases: Sequence[tuple[float, int]], threads: int) -> Work[None]:
    """Move the points, in place, down the gradient of the Kullback-Leibler divergence."""
    from explorer.kernels.tsne import move

    stage = Message("Arranging the map")
    helpers = min(threads - 1, links.nnz // LINKS_PER_THREAD)
    all_steps = sum(steps for _, steps in phases)
    done, next_frame = 0, 0.0
    with ThreadPoolExecutor(max(1, helpers)) as pool:
        for exaggeration, steps in phases:
            velocity, gains = np.zeros_like(points), np.ones_like(points)
            rate = len(points) / exaggeration
            for _ in range(steps):
                if time.perf_counter() >= next_frame:
                    yield LayoutProgress(stage, done / all_steps, points=points.copy())
                    next_frame = time.perf_counter() + FRAME_SECONDS
                pull, push = forces(points, links, pool, helpers)
                move(points, rate * (exaggeration * pull + push), velocity, gains)
                done += 1


def forces(points: np.ndarray, links: "csr_array", pool: Executor, helpers: int) -> tuple[np.ndarray, np.ndarray]:
    """The pull and the push on each point. Their sum is minus a quarter of the divergence's gradient."""
    from explorer.kernels.tsne import attract

    pull = np.empty_like(points)
    places = points.view(np.complex64).ravel()

    def pull_rows(start: int, end: int) -> None:
        attract(places, links.indptr, links.indices, links.data, start, pull[start:end])

    if not helpers:
        pull_rows(0, len(points))
        return pull, repulsion(points)
    parts = max(helpers, links.nnz // LINKS_PER_TASK)
    cuts = [len(points) * part // parts for part in range(parts + 1)]
    tasks = [(pool.submit(pull_rows, *rows), rows) for rows in pairwise(cuts)]
    push = repulsion(points)
    for task, rows in reversed(tasks):  # This thread takes those that no helper has begun.
        pull_rows(*rows) if task.cancel() else task.result()
    return pull, push
