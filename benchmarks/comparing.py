"""Scores beside gensim's on the same vectors, and a sweep of windows 1 to 8. Prints Markdown tables.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/comparing.py [--only scores|sweep] [--corpus sample:en-wiki]
"""

import argparse
import time
from collections.abc import Callable
from functools import partial

from corpora import data_folder, open_stream
from gensim.models import KeyedVectors
from scores import ENGLISH, peer_model, table_head, table_row
from threadpoolctl import threadpool_limits

from explorer.core.work import finish
from explorer.models.word2vec import CBOW, SKIPGRAM, Word2VecSettings
from explorer.scoring.marking import mark_exam
from explorer.scoring.marks import standings
from explorer.scoring.queueing import train_all
from explorer.scoring.reading import read_exam
from explorer.scoring.shipped import shipped
from explorer.scoring.sweeps import Sweep, variable_settings


def timed(measure: Callable[[], float]) -> tuple[float, float]:
    began = time.perf_counter()
    return measure(), time.perf_counter() - began


def beside_gensim(corpus: str) -> None:
    """Both times include reading the test."""
    result = finish(CBOW.train(open_stream(corpus), Word2VecSettings(epochs=5)))
    words, vectors = result.vocabulary.words, result.word_vectors
    peer = KeyedVectors(vectors.shape[1])
    peer.add_vectors(words, vectors)

    def ours(name: str) -> float:
        exam = finish(read_exam(data_folder() / "eval" / name))
        return finish(mark_exam(peer_model(words, vectors), exam)).score().value

    def theirs(name: str) -> float:
        path = str(data_folder() / "eval" / name)
        return peer.evaluate_word_analogies(path)[0] if name == ENGLISH[0] else peer.evaluate_word_pairs(path)[1][0]

    print(f"{corpus}: {len(words):,} words × {vectors.shape[1]}\n")
    table_head("Test", "Score", "gensim's", "Seconds", "gensim's", "Times faster")
    for name in ENGLISH:
        (score, seconds), (peer_score, peer_seconds) = timed(partial(ours, name)), timed(partial(theirs, name))
        table_row(name, f"{score:.5f}", f"{peer_score:.5f}", seconds, peer_seconds, f"{peer_seconds / seconds:.1f}")


def sweep_windows() -> None:
    SKIPGRAM.warm_up()
    view, settings, began = open_stream("sample:ko-wiki"), Word2VecSettings(), time.perf_counter()
    sweep = Sweep(SKIPGRAM.name, settings, variable_settings(settings)[0], tuple(range(1, 9)))
    models = [model for _, model in sorted(finish(train_all(sweep.orders, view)).items())]
    exams = [shipped("ko-meaning"), shipped("ko-words")]
    found = [standings([[finish(mark_exam(model, exam))] for model in models]) for exam in exams]
    print(f"\nsample:ko-wiki, trained and scored in {time.perf_counter() - began:.1f} s\n")
    table_head("Window", "Seconds", *(str(exam.name) for exam in exams))
    for window, model, *own in zip(sweep.values, models, *found, strict=True):
        table_row(window, f"{model.result.history.seconds:.1f}", *(each.score.value for each in own))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("scores", "sweep"))
    parser.add_argument("--corpus", default="sample:en-wiki")
    options = parser.parse_args()
    threadpool_limits(1)  # as in the window
    if options.only != "sweep":
        beside_gensim(options.corpus)
    if options.only != "scores":
        sweep_windows()


if __name__ == "__main__":
    main()
