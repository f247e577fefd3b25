"""How long it takes to analyse, clean, save and reopen a corpus. Prints a Markdown table.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/analysis.py
"""

import itertools
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from explorer.core.work import Work, finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.companions import appears_with
from explorer.corpus.filters import RowFilter
from explorer.corpus.reading import read_documents
from explorer.corpus.user_dictionary import with_user_words
from explorer.corpus.view import View, make_view
from explorer.models.registry import MODELS
from explorer.space.model import Model
from explorer.storage.analysis_cache import FOLDER_VARIABLE, corpus_of
from explorer.storage.project import Project, open_project, save_project
from explorer.storage.samples import SAMPLES, open_sample


def measure(name: str, start: Callable[[], Work[Any]], runs: int = 3) -> Any:
    """The median time, and the longest wait between two reports, which is how long a cancel can take."""
    seconds, waits = [], []
    for _ in range(runs):
        moments = [time.perf_counter()]
        result = finish(start(), lambda _, moments=moments: moments.append(time.perf_counter()))
        moments.append(time.perf_counter())
        seconds.append(moments[-1] - moments[0])
        waits.append(max(after - before for before, after in itertools.pairwise(moments)))
    print(f"| {name} | {median(seconds):.2f} s | {median(waits) * 1000:.0f} ms |", flush=True)
    return result


def sample_view(key: str) -> Work[View]:
    return (yield from make_view((yield from open_sample(key)), Cleaning()))


def companions(view: View) -> Work[None]:
    yield from ()
    appears_with(view, 0, 20)


def main(folder: Path) -> None:
    os.environ[FOLDER_VARIABLE] = str(folder)
    print("| Step | Time | Longest wait |\n|---|---|---|")
    for key in SAMPLES:
        measure(f"Open and count `sample:{key}`", lambda key=key: sample_view(key))
    documents = finish(read_documents([Path(os.environ["EXPLORER_TEST_DATA"]) / "corpora" / "nsmc.tsv.xz"]))
    corpus = measure(f"Analyse {len(documents):,} reviews", lambda: corpus_of(documents), runs=1)
    measure("The same from the cache", lambda: corpus_of(documents))
    view = measure("Count their words", lambda: make_view(corpus, Cleaning()))
    cleaning = Cleaning(stop_words=("영화",), phrases=True, filters=(RowFilter("rating", low="2"),))
    measure("With a stop word, a filter and phrases", lambda: make_view(corpus, cleaning))
    measure("Add the user word 킬링타임", lambda: with_user_words(corpus, ["킬링타임"]))
    measure("First companions of the commonest word", lambda: companions(view), runs=1)
    measure("Later companions of it", lambda: companions(view))
    kind = MODELS["skipgram"]
    model = Model(finish(kind.train(view, kind.settings_type(epochs=1))), view)
    path = folder / "reviews.embx"
    measure("Save them with a model", lambda: save_project(Project({corpus: Cleaning()}, (model,)), path))
    measure(f"Reopen that project ({path.stat().st_size / 1e6:.0f} MB)", lambda: open_project(path))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
