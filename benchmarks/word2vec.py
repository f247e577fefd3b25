"""Word2Vec beside gensim, at the same settings, on 10M words of English Wikipedia. Prints a Markdown table.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/word2vec.py [--model skipgram] [--threads 1] [--tokens 1000000]
"""

import argparse
import lzma
import os
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

from explorer.core.texts import bounds_of
from explorer.core.work import finish
from explorer.corpus.stream import WordStream
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.registry import MODELS, warm_up
from explorer.models.word2vec import Word2VecSettings

MIN_COUNT = 5


def read_lines(path: Path, limit: int | None) -> list[str]:
    lines, tokens = [], 0
    with lzma.open(path, "rt", encoding="utf-8") as file:
        for line in file:
            lines.append(line)
            tokens += len(line.split())
            if limit and tokens >= limit:
                break
    return lines


def word_stream(lines: list[str]) -> WordStream:
    counted = Counter(word for line in lines for word in line.split())
    counts = {word: count for word, count in counted.most_common() if count >= MIN_COUNT}
    vocabulary = Vocabulary(list(counts), np.array(list(counts.values())))
    rows = [np.array([vocabulary.index[word] for word in line.split() if word in counts], np.int32) for line in lines]
    bounds = bounds_of([len(row) for row in rows])
    return WordStream(vocabulary, np.concatenate(rows), bounds, bounds)


def train_ours(model: str, stream: WordStream, settings: Word2VecSettings) -> tuple[float, KeyedVectors]:
    began = time.perf_counter()
    result = finish(MODELS[model].train(stream, settings))
    seconds = time.perf_counter() - began
    vectors = KeyedVectors(settings.dim)
    vectors.add_vectors(stream.vocabulary.words, result.word_vectors)
    return seconds, vectors


def train_gensim(model: str, corpus_file: str, settings: Word2VecSettings) -> tuple[float, KeyedVectors]:
    """Times `train` alone, without gensim's own loss, which would slow it."""
    peer = Word2Vec(
        sg=model == "skipgram",
        vector_size=settings.dim,
        window=settings.window,
        negative=settings.negative,
        sample=settings.subsample,
        alpha=settings.learning_rate,
        workers=settings.threads,
        min_count=MIN_COUNT,
    )
    peer.build_vocab(corpus_file=corpus_file)
    began = time.perf_counter()
    peer.train(corpus_file=corpus_file, total_words=peer.corpus_total_words, epochs=settings.epochs)
    return time.perf_counter() - began, peer.wv


def quality(vectors: KeyedVectors, folder: Path) -> str:
    analogies = vectors.evaluate_word_analogies(str(folder / "questions-words.txt"))[0]
    rhos = [vectors.evaluate_word_pairs(str(folder / name))[1][0] for name in ("wordsim353.tsv", "simlex999.txt")]
    return " | ".join(f"{score:.3f}" for score in (analogies, *rhos))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", nargs="+", choices=["skipgram", "cbow"], default=["skipgram", "cbow"])
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--dim", type=int, default=100)
    parser.add_argument("--negative", type=int, default=5)
    parser.add_argument("--tokens", type=int, help="use only the first lines, up to this many tokens")
    options = parser.parse_args()
    if "EXPLORER_TEST_DATA" not in os.environ:
        parser.error("set EXPLORER_TEST_DATA to the folder of test corpora")
    data = Path(os.environ["EXPLORER_TEST_DATA"])

    lines = read_lines(data / "corpora" / "enwiki_10m.txt.xz", options.tokens)
    stream = word_stream(lines)
    warm_up()
    print(f"{len(stream.ids):,} tokens, {options.dim} dimensions, {options.negative} negatives\n")
    print("| Model | Threads | Trainer | Seconds | Speed-up | Analogies | WordSim ρ | SimLex ρ |")
    print("|---|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        corpus_file = Path(folder) / "corpus.txt"
        corpus_file.write_text("".join(lines), "utf-8")
        for model in options.model:
            for threads in options.threads:
                settings = Word2VecSettings(
                    dim=options.dim,
                    negative=options.negative,
                    threads=threads,
                    window=5,
                    epochs=3,
                    subsample=1e-3,
                    learning_rate=0.025,
                )
                runs = {
                    "gensim": train_gensim(model, str(corpus_file), settings),
                    "Embedding Explorer": train_ours(model, stream, settings),
                }
                for name, (seconds, vectors) in runs.items():
                    timing = f"{seconds:.1f} | {runs['gensim'][0] / seconds:.1f}×"
                    scores = quality(vectors, data / "eval" / "en")
                    print(f"| {MODELS[model].label} | {threads} | {name} | {timing} | {scores} |", flush=True)


if __name__ == "__main__":
    main()
