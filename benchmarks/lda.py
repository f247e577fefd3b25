"""LDA beside tomotopy at the same settings, as a Markdown table. Both fit α every 10 sweeps.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/lda.py [--corpus sample:ko-news] [--topics 100] [--threads 1]
"""

import argparse
import time
import warnings
from itertools import pairwise

import numpy as np
import tomotopy
from corpora import open_stream
from scores import table_head, table_row

from explorer.core.work import finish
from explorer.corpus.stream import WordStream
from explorer.models.lda import LDA, LdaSettings
from explorer.models.result import Topics
from explorer.space.topics import coherences


def train_ours(stream: WordStream, settings: LdaSettings) -> tuple[float, float, Topics]:
    """Times everything: the random start, the curve, and inferring each document's shares at the end."""
    began = time.perf_counter()
    result = finish(LDA.train(stream, settings))
    return time.perf_counter() - began, result.history.epoch_losses[-1], result.topics


def train_tomotopy(stream: WordStream, settings: LdaSettings) -> tuple[float, float, Topics]:
    """Times the sweeps alone."""
    peer = tomotopy.LDAModel(k=settings.topics, alpha=settings.alpha, eta=settings.beta, seed=settings.seed)
    for first, end in pairwise(stream.document_bounds):
        if end > first:
            peer.add_doc(list(map(str, stream.ids[first:end].tolist())))
    with warnings.catch_warnings(action="ignore"):  # that its threads do not repeat
        peer.train(0, workers=settings.threads)
        began = time.perf_counter()
        peer.train(settings.epochs, workers=settings.threads)
    seconds = time.perf_counter() - began
    counts = np.zeros((len(stream.vocabulary), peer.k), np.float32)
    rows = np.array(list(peer.used_vocabs), int)
    for document in peer.docs:
        np.add.at(counts, (rows[document.words], document.topics), 1)
    return seconds, peer.ll_per_word, Topics(counts, peer.alpha, peer.eta)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", nargs="+", default=["sample:ko-wiki", "sample:ko-news"])
    parser.add_argument("--topics", nargs="+", type=int, default=[20])
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--sweeps", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=3, help="each figure is the mean over so many")
    options = parser.parse_args()

    LDA.warm_up()
    print(f"{options.sweeps} sweeps; tomotopy runs on {tomotopy.isa}\n")
    table_head("Corpus", "Topics", "Threads", "Trainer", "Seconds", "Speed-up", "Log-likelihood", "Coherence")
    for name in options.corpus:
        stream = open_stream(name)
        for topics in options.topics:
            for threads in options.threads:
                runs = []
                for seed in range(1, options.seeds + 1):
                    settings = LdaSettings(topics, options.sweeps, 0.1, True, 0.01, threads, seed)
                    for train in (train_tomotopy, train_ours):
                        seconds, likelihood, found = train(stream, settings)
                        runs.append((seconds, likelihood, np.mean(finish(coherences(found, stream)))))
                peer, ours = np.reshape(runs, (-1, 2, 3)).mean(axis=0)
                for label, (seconds, *quality), speed_up in (
                    ("tomotopy", peer, ""),
                    ("Embedding Explorer", ours, f"{peer[0] / ours[0]:.1f}×"),
                ):
                    table_row(name, topics, threads, label, f"{seconds:.2f}", speed_up, *map("{:.3f}".format, quality))


if __name__ == "__main__":
    main()
