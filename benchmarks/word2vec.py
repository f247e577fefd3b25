"""Word2Vec and FastText beside gensim at the same settings, on 10M words of English Wikipedia, as a Markdown table.

gensim has no GloVe, so GloVe's time, counting included, is set against that of gensim's skip-gram.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/word2vec.py [--model skipgram] [--threads 1] [--tokens 1000000]
"""

import argparse
import tempfile
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

from corpora import MIN_COUNT, read_lines, word_stream
from gensim.models import FastText, Word2Vec
from scores import ENGLISH, peer_model, scores, table_head, table_row

from explorer.core.work import finish
from explorer.corpus.stream import WordStream
from explorer.models.registry import MODELS
from explorer.space.model import Model

WORD2VEC = {"window": 5, "epochs": 3, "subsample": 1e-3, "learning_rate": 0.025}
SETTINGS = {
    "skipgram": WORD2VEC,
    "cbow": WORD2VEC,
    "fasttext": WORD2VEC | {"subsample": 1e-4, "learning_rate": 0.05, "min_n": 3, "max_n": 6},
    "glove": {"window": 10, "epochs": 10, "x_max": 10.0, "learning_rate": 0.05},
}


def train_ours(name: str, stream: WordStream, dim: int, negative: int, threads: int) -> tuple[float, Model]:
    kind, negatives = MODELS[name], {} if name == "glove" else {"negative": negative}
    settings = kind.settings_type(dim=dim, threads=threads, **SETTINGS[name], **negatives)
    kind.warm_up()
    began = time.perf_counter()
    result = finish(kind.train(replace(stream), settings))  # a new stream, so that no count is reused
    return time.perf_counter() - began, Model(result, None)


@cache
def train_gensim(name: str, corpus_file: str, dim: int, negative: int, threads: int) -> tuple[float, Model]:
    """Times `train` alone, without gensim's own loss, which would slow it."""
    settings = dict(SETTINGS[name])
    peer = (FastText if name == "fasttext" else Word2Vec)(
        sg=name != "cbow",
        vector_size=dim,
        negative=negative,
        sample=settings.pop("subsample"),
        alpha=settings.pop("learning_rate"),
        workers=threads,
        min_count=MIN_COUNT,
        **settings,
    )
    peer.build_vocab(corpus_file=corpus_file)
    began = time.perf_counter()
    peer.train(corpus_file=corpus_file, total_words=peer.corpus_total_words, epochs=peer.epochs)
    return time.perf_counter() - began, peer_model(peer.wv.index_to_key, peer.wv.vectors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--dim", type=int, default=100)
    parser.add_argument("--negative", type=int, default=5)
    parser.add_argument("--tokens", type=int, help="use only the first lines, up to this many tokens")
    parser.add_argument("--epochs", type=int, help="for every model but GloVe, in place of 3")
    options = parser.parse_args()
    for name in SETTINGS.keys() - {"glove"} if options.epochs else ():
        SETTINGS[name]["epochs"] = options.epochs

    lines = read_lines("enwiki_10m", options.tokens)
    stream = word_stream(lines)
    print(f"{len(stream.ids):,} tokens, {options.dim} dimensions, {options.negative} negatives\n")
    table_head("Model", "Threads", "Trainer", "Seconds", "Speed-up", "Analogies", "WordSim ρ", "SimLex ρ", "Last loss")
    with tempfile.TemporaryDirectory() as folder:
        corpus_file = Path(folder) / "corpus.txt"
        corpus_file.write_text("".join(" ".join(line) + "\n" for line in lines), "utf-8")
        for name in options.model:
            for threads in options.threads:
                label, shared = MODELS[name].label, (options.dim, options.negative, threads)
                peer_seconds, peer = train_gensim("skipgram" if name == "glove" else name, str(corpus_file), *shared)
                seconds, model = train_ours(name, stream, *shared)
                if name != "glove":
                    table_row(label, threads, "gensim", f"{peer_seconds:.1f}", "", *scores(peer, ENGLISH), "")
                timing = f"{seconds:.1f}", f"{peer_seconds / seconds:.1f}×"
                loss = f"{model.result.history.epoch_losses[-1]:.4f}"
                table_row(label, threads, "Embedding Explorer", *timing, *scores(model, ENGLISH), loss)


if __name__ == "__main__":
    main()
