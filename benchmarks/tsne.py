"""t-SNE beside openTSNE on the commonest words of a skip-gram model of English Wikipedia. Prints a Markdown table.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/tsne.py [--points 10000] [--threads 1]
"""

import argparse
import time

import numpy as np
import openTSNE
from corpora import open_stream
from scipy.sparse import coo_array
from sklearn.metrics import pairwise_distances_chunked
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from explorer.core.work import core_count, finish
from explorer.maps.affinities import affinities
from explorer.maps.tsne import tsne, warm_up
from explorer.models.registry import MODELS
from explorer.models.word2vec import Word2VecSettings

PERPLEXITY = 30.0
RECALLED = 10


def word_vectors() -> np.ndarray:
    stream = open_stream("enwiki_10m")
    result = finish(MODELS["skipgram"].train(stream, Word2VecSettings(dim=100, epochs=3, threads=1)))
    return normalize(result.word_vectors)


def map_ours(vectors: np.ndarray, threads: int) -> np.ndarray:
    with threadpool_limits(1):  # As in the window.
        return finish(tsne(vectors, PERPLEXITY, threads))


def map_peer(vectors: np.ndarray, threads: int) -> np.ndarray:
    """openTSNE's defaults have the same start, rates and steps. Between unit vectors its distance ranks as cosine."""
    with threadpool_limits(threads):
        return np.asarray(openTSNE.TSNE(perplexity=PERPLEXITY, n_jobs=threads, random_state=0).fit(vectors))


def divergence(links: coo_array, points: np.ndarray) -> float:
    """KL(P ‖ Q), with Q normalised over every pair."""
    points = points.astype(np.float64)
    chunks = pairwise_distances_chunked(points, metric="sqeuclidean", working_memory=64)
    total = sum((1 / (1 + squares)).sum() for squares in chunks) - len(points)
    q = 1 / (1 + ((points[links.row] - points[links.col]) ** 2).sum(axis=1)) / total
    return float((links.data * np.log(links.data / q)).sum())


def recall(vectors: np.ndarray, points: np.ndarray) -> float:
    """The share of each vector's nearest neighbours that are also its nearest on the map."""
    return (
        kneighbors_graph(vectors, RECALLED).multiply(kneighbors_graph(points, RECALLED)).sum(axis=1).mean() / RECALLED
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", nargs="+", type=int, default=[10_000])
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    options = parser.parse_args()

    words = word_vectors()
    warm_up()
    print(f"{words.shape[1]} dimensions, perplexity {PERPLEXITY:g}\n")
    print(f"| Points | Threads | t-SNE | Seconds | Speed-up | KL | {RECALLED}-neighbour recall |")
    print("|---|---|---|---|---|---|---|")
    for count in options.points:
        vectors = words[:count]
        links = finish(affinities(vectors, PERPLEXITY, core_count())).tocoo()
        for threads in options.threads:
            seconds = {}
            for name, lay_out in (("openTSNE", map_peer), ("Embedding Explorer", map_ours)):
                began = time.perf_counter()
                points = lay_out(vectors, threads)
                seconds[name] = time.perf_counter() - began
                timing = f"{seconds[name]:.2f} | {seconds['openTSNE'] / seconds[name]:.1f}×"
                quality = f"{divergence(links, points):.3f} | {recall(vectors, points):.3f}"
                print(f"| {len(vectors):,} | {threads} | {name} | {timing} | {quality} |", flush=True)


if __name__ == "__main__":
    main()
