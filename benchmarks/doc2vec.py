"""Doc2Vec beside gensim at the same settings, as a Markdown table.

Both train on four fifths of a sample's distinct documents. Accuracy is that of logistic regression, fitted on the
trained vectors and tested on vectors inferred for the other fifth. "Finds itself" is how often the vector inferred
for a training document is nearest to that document's own.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/doc2vec.py [--corpus sample:ko-wiki] [--model pv-dm] [--threads 1]
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from corpora import open_stream
from gensim.models import Doc2Vec
from scores import table_head, table_row
from sklearn.linear_model import LogisticRegression

from explorer.core.texts import bounds_of
from explorer.core.work import finish
from explorer.corpus.stream import WordStream
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.registry import MODELS
from explorer.space.model import unit

Texts = list[np.ndarray]
Trained = tuple[float, np.ndarray, Callable[[Texts], np.ndarray]]  # seconds, vectors, and inference

DIM, WINDOW, NEGATIVE, SUBSAMPLE, RATE = 100, 5, 5, 1e-3, 0.05
SHORT_EPOCHS, LONG_EPOCHS = 40, 10
SOUGHT = 1000
VARIANTS = {  # our model and settings, and gensim's
    "pv-dbow": ("pv-dbow", {}, {"dm": 0}),
    "pv-dbow-words": ("pv-dbow", {"train_words": True}, {"dm": 0, "dbow_words": 1}),
    "pv-dm": ("pv-dm", {"context": "symmetric", "fixed_window": False}, {"dm": 1, "dm_mean": 1}),
    "pv-dm-concat": ("pv-dm", {"context": "symmetric", "combine": "concatenation"}, {"dm": 1, "dm_concat": 1}),
}


def train_ours(variant: str, texts: Texts, vocabulary: Vocabulary, epochs: int, threads: int) -> Trained:
    def stream(some: Texts) -> WordStream:
        bounds = bounds_of([len(text) for text in some])
        return WordStream(vocabulary, np.concatenate(some), bounds, bounds)

    name, own, _ = VARIANTS[variant]
    kind, training = MODELS[name], stream(texts)
    shared = {"dim": DIM, "window": WINDOW, "negative": NEGATIVE, "subsample": SUBSAMPLE, "learning_rate": RATE}
    finish(kind.train(stream(texts[:5]), kind.settings_type(epochs=1, threads=threads, **own)))  # compiles
    began = time.perf_counter()
    result = finish(kind.train(training, kind.settings_type(epochs=epochs, threads=threads, **shared, **own)))
    return time.perf_counter() - began, result.document_vectors, lambda some: finish(kind.infer(result, stream(some)))


def train_gensim(variant: str, texts: Texts, epochs: int, threads: int) -> Trained:
    """Times `train` alone, from a file, which is gensim's fastest way."""
    shared = {"vector_size": DIM, "window": WINDOW, "negative": NEGATIVE, "sample": SUBSAMPLE, "alpha": RATE}
    peer = Doc2Vec(min_count=1, epochs=epochs, workers=threads, **shared, **VARIANTS[variant][2])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "corpus.txt"
        path.write_text("".join(" ".join(map(str, text.tolist())) + "\n" for text in texts))
        peer.build_vocab(corpus_file=str(path))
        began = time.perf_counter()
        peer.train(corpus_file=str(path), total_examples=len(texts), total_words=peer.corpus_total_words, epochs=epochs)
        seconds = time.perf_counter() - began
    return (
        seconds,
        peer.dv.vectors,
        lambda some: np.array([peer.infer_vector(list(map(str, t.tolist()))) for t in some]),
    )


def judge(trained: Trained, texts: Texts, labels: list[str]) -> tuple[str, str]:
    _, vectors, infer = trained
    vectors, count = unit(vectors), len(vectors)
    sought = texts[: min(SOUGHT, count // 10)]
    finds_itself = ((infer(sought) @ vectors.T).argmax(axis=1) == np.arange(len(sought))).mean()
    if not any(labels):
        return "", f"{finds_itself:.3f}"
    classifier = LogisticRegression(max_iter=1000).fit(vectors, labels[:count])
    return f"{classifier.score(unit(infer(texts[count:])), labels[count:]):.3f}", f"{finds_itself:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", nargs="+", default=["sample:ko-news", "sample:ko-reviews", "sample:ko-wiki"])
    parser.add_argument("--model", nargs="+", choices=VARIANTS, default=["pv-dbow", "pv-dm"])
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    options = parser.parse_args()

    table_head("Corpus", "Model", "Threads", "Trainer", "Seconds", "Speed-up", "Accuracy", "Finds itself")
    for name in options.corpus:
        view = open_stream(name)
        texts = np.split(view.ids, view.document_bounds[1:-1])
        distinct = {np.sort(text).tobytes(): number for number, text in enumerate(texts) if len(text)}
        order = np.random.default_rng(0).permutation(list(distinct.values())).tolist()
        texts, labels = [texts[n] for n in order], [view.corpus.documents.label(n) for n in order]
        training, epochs = (
            texts[: len(texts) * 4 // 5],
            LONG_EPOCHS if len(view.ids) > 50 * len(texts) else SHORT_EPOCHS,
        )
        for variant in options.model:
            for threads in options.threads:
                peer = train_gensim(variant, training, epochs, threads)
                ours = train_ours(variant, training, view.vocabulary, epochs, threads)
                row = name, variant, threads
                table_row(*row, "gensim", f"{peer[0]:.1f}", "", *judge(peer, texts, labels))
                timing = f"{ours[0]:.2f}", f"{peer[0] / ours[0]:.1f}×"
                table_row(*row, "Embedding Explorer", *timing, *judge(ours, texts, labels))


if __name__ == "__main__":
    main()
