"""Every word model at its defaults: time and memory beside their estimates, and scores. Prints Markdown tables.

All are scored on the questions and pairs whose words every model knows, which are Swivel's top words.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/word_models.py [--corpus sample:ko-wiki] [--model glove]
"""

import argparse
import multiprocessing
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import psutil
from corpora import open_stream
from scores import ENGLISH, KOREAN, scores, table_head, table_row

from explorer.core.work import finish
from explorer.corpus.stream import WordStream
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.registry import MODELS
from explorer.models.swivel import SWIVEL, SwivelSettings
from explorer.space.model import Model


def measure(name: str, stream: WordStream, tests: tuple[str, ...]) -> list[object]:
    """In a process of its own, so that its memory is its own. The stop is the longest time between two reports."""
    kind, process, done = MODELS[name], psutil.Process(), threading.Event()
    kind.warm_up()
    estimate = kind.estimate(kind.settings_type(), stream)
    sizes, times = [process.memory_info().rss], [time.perf_counter()]

    def watch_memory() -> None:
        while not done.wait(0.01):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch_memory, daemon=True).start()
    result = finish(kind.train(stream, kind.settings_type()), lambda _: times.append(time.perf_counter()))
    times.append(time.perf_counter())
    done.set()
    top = SWIVEL.resolve(SwivelSettings(), stream).top_words
    known = Vocabulary(stream.vocabulary.words[:top], stream.vocabulary.counts[:top])
    return [
        kind.label,
        len(result.history.epoch_losses) or "",
        f"{times[-1] - times[0]:.1f} ({estimate.seconds:.1f})",
        f"{(max(sizes) - sizes[0]) / 1e6:,.0f} ({estimate.bytes / 1e6:,.0f})",
        f"{1000 * np.diff(times).max():.0f}",
        *scores(Model(result, None), tests, known),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", nargs="+", default=["enwiki_10m", "kowiki_7m"])
    parser.add_argument("--model", nargs="+", choices=MODELS, default=list(MODELS))
    options = parser.parse_args()
    for corpus in options.corpus:
        whole, tests = open_stream(corpus), KOREAN if "ko" in corpus else ENGLISH
        stream = WordStream(whole.vocabulary, whole.ids, whole.line_bounds, whole.document_bounds)
        print(f"\n{corpus}: {len(stream.ids):,} tokens, {len(stream.vocabulary):,} words\n")
        table_head("Model", "Epochs", "Seconds (estimate)", "MB (estimate)", "Stop, ms", *tests)
        for name in options.model:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                table_row(*pool.submit(measure, name, stream, tests).result())


if __name__ == "__main__":
    main()
