"""t-SNE beside openTSNE on a skip-gram model of English Wikipedia. Prints a Markdown table.

The points are its commonest words or, for more points than it has words, passages of its text.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/tsne.py [--points 10000 100000] [--threads 2] [--alone]
"""

import argparse
import time
from collections.abc import Iterator

import numpy as np
import openTSNE
from corpora import open_stream
from scipy.sparse import coo_array
from sklearn.metrics import pairwise_distances_chunked
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from explorer.core.work import core_count, finish
from explorer.maps.affinities import affinities
from explorer.maps.tsne import tsne, warm_up
from explorer.models.registry import MODELS
from explorer.models.word2vec import Word2VecSettings

PERPLEXITY = 30.0
RECALLED = 10
PASSAGE = 30  # words
SCORED = 10_000  # Quality is measured from this many of the points, evenly spaced.


def vector_sets(counts: list[int]) -> Iterator[np.ndarray]:
    stream = open_stream("enwiki_10m")
    result = finish(MODELS["skipgram"].train(stream, Word2VecSettings(dim=100, epochs=3, threads=1)))
    words = normalize(result.word_vectors)
    for count in counts:
        if count <= len(words):
            yield words[:count]
        else:
            passages = sum(words[places] for places in stream.ids[: count * PASSAGE].reshape(count, PASSAGE).T)
            yield normalize(passages - np.mean(passages, axis=0))


def map_ours(vectors: np.ndarray, threads: int) -> np.ndarray:
    with threadpool_limits(1):  # As in the window.
        return finish(tsne(vectors, PERPLEXITY, threads))


def map_peer(vectors: np.ndarray, threads: int) -> np.ndarray:
    """openTSNE's defaults have the same start, rates and steps. Between unit vectors its distance ranks as cosine."""
    with threadpool_limits(threads):
        return np.asarray(openTSNE.TSNE(perplexity=PERPLEXITY, n_jobs=threads, random_state=0).fit(vectors))


def scored(rows: np.ndarray) -> np.ndarray:
    return rows[:: max(1, len(rows) // SCORED)]


def nearest(rows: np.ndarray) -> np.ndarray:
    return NearestNeighbors(n_neighbors=RECALLED + 1).fit(rows).kneighbors(scored(rows))[1][:, 1:]


def divergence(links: coo_array, points: np.ndarray) -> float:
    """KL(P ‖ Q), with Q normalised over every pair of a scored point and another."""
    points = points.astype(np.float64)
    sample = scored(points)
    chunks = pairwise_distances_chunked(sample, points, metric="sqeuclidean", working_memory=64)
    total = (sum((1 / (1 + squares)).sum() for squares in chunks) / len(sample) - 1) * len(points)
    q = 1 / (1 + ((points[links.row] - points[links.col]) ** 2).sum(axis=1)) / total
    return float((links.data * np.log(links.data / q)).sum())


def recall(true: np.ndarray, found: np.ndarray) -> float:
    """The share of each row of true neighbours that is in the same row of those found."""
    return float((true[:, :, None] == found[:, None]).any(axis=2).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", nargs="+", type=int, default=[10_000])
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--alone", action="store_true", help="leave out openTSNE, which takes minutes over many points")
    options = parser.parse_args()
    methods = {"Embedding Explorer": map_ours} | ({} if options.alone else {"openTSNE": map_peer})

    warm_up()
    print(f"Perplexity {PERPLEXITY:g}. Found: the share of the true neighbours that our search finds.\n")
    print(f"| Points | Found | Threads | t-SNE | Seconds | KL | {RECALLED}-neighbour recall |")
    print("|---|---|---|---|---|---|---|")
    for vectors in vector_sets(options.points):
        true = nearest(vectors)
        with threadpool_limits(1):
            links = finish(affinities(vectors, PERPLEXITY, core_count()))
        found = (links[scored(np.arange(len(vectors)))[:, None], true].toarray() > 0).mean()
        for threads in options.threads:
            for name, lay_out in methods.items():
                began = time.perf_counter()
                points = lay_out(vectors, threads)
                seconds = time.perf_counter() - began
                quality = f"{divergence(links.tocoo(), points):.3f} | {recall(true, nearest(points)):.3f}"
                print(
                    f"| {len(vectors):,} | {found:.3f} | {threads} | {name} | {seconds:.2f} | {quality} |", flush=True
                )


if __name__ == "__main__":
    main()
