"""The classifier test on all of ynat or nsmc, and the speed of the questions to documents. Prints Markdown tables.

The network's seconds are those of its own training, after the model's. The test's include the baseline.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/classifier.py [--corpus nsmc] [--part dan logistic questions]
"""

import argparse
import time
from functools import cache

import numpy as np
from corpora import data_folder
from scores import table_head, table_row

from explorer.classifying import ClassifierSettings, classify
from explorer.classifying.dan import train_dan
from explorer.classifying.split import split_documents
from explorer.classifying.trial import TFIDF_BASELINE
from explorer.classifying.verdict import score
from explorer.core.work import Work, finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings
from explorer.corpus.reading import ReadOptions, read_documents
from explorer.corpus.view import View, make_view
from explorer.maps.colourings import clusters
from explorer.maps.document_map import map_documents
from explorer.maps.settings import MapSettings
from explorer.models.kind import view_for
from explorer.models.registry import MODELS
from explorer.space.documents import METRICS, embed_documents
from explorer.space.duplicates import near_duplicates
from explorer.space.model import Model
from explorer.space.rarity import with_every_word
from explorer.storage.analysis_cache import corpus_of

CORPORA = {"ynat": ("ynat.jsonl.xz", "title"), "nsmc": ("nsmc.tsv.xz", "document")}
SEEDS = (1, 2, 3)


@cache
def trained(name: str, view: View) -> Model:
    kind = MODELS[name]
    view = finish(view_for(kind, view))
    return Model(finish(kind.train(view, kind.settings_type())), view)


def timed(work: Work) -> tuple[object, float, float]:
    """The result, the seconds, and the longest time between two reports in milliseconds."""
    times = [time.perf_counter()]
    result = finish(work, lambda _: times.append(time.perf_counter()))
    times.append(time.perf_counter())
    return result, times[-1] - times[0], 1000 * np.diff(times).max()


def network(view: View, _: list[str]) -> None:
    model, unabridged = trained("skipgram", view), finish(with_every_word(view))
    splits = [finish(split_documents(view, "label", 0.2, seed)) for seed in SEEDS]
    finish(train_dan(model, unabridged, splits[0], ClassifierSettings("dan", epochs=1)))  # compiles
    table_head("Skip-gram's vectors", *(f"Accuracy, seed {seed}" for seed in SEEDS), "Seconds", "Stop, ms")
    for source in ("tuned", "frozen", "scratch"):
        accuracies, times = [], []
        for seed, split in zip(SEEDS, splits, strict=True):
            settings = ClassifierSettings("dan", word_vectors=source, seed=seed)
            classifier, *spent = timed(train_dan(model, unabridged, split, settings))
            accuracies.append(score(split, classifier.predicted).accuracy)
            times.append(spent)
        seconds, stop = np.median(times, axis=0)
        table_row(source, *accuracies, f"{seconds:.1f}", f"{stop:.0f}")


def logistic(view: View, names: list[str]) -> None:
    table_head("Model", "Accuracy", "Macro-F1", "TF-IDF baseline", "Seconds", "Stop, ms")
    for name in names:
        verdict, seconds, stop = timed(classify(trained(name, view), "label", ClassifierSettings()))
        baseline = verdict.baselines[TFIDF_BASELINE].accuracy
        table_row(name, verdict.accuracy, verdict.macro_f1, baseline, f"{seconds:.1f}", f"{stop:.0f}")


def questions(view: View, _: list[str]) -> None:
    """Seconds, with the longest stop in milliseconds in brackets."""
    table_head("Model", "Vectors", *(f"{metric}, ms" for metric in METRICS), "Near-duplicates", "Clusters", "t-SNE map")
    for name in ("tfidf", "skipgram"):
        space, *embedding = timed(embed_documents(trained(name, view)))
        searches = []
        for metric in METRICS:
            times = []
            for document in np.flatnonzero(space.squares)[:50]:
                began = time.perf_counter()
                space.nearest(space.vector_of_document(document), 100, metric, leave_out=document)
                times.append(time.perf_counter() - began)
            searches.append(f"{1000 * np.median(times):.1f}")
        works = near_duplicates(space), clusters(space), map_documents(space, MapSettings())
        cells = ["{:.1f} ({:.0f})".format(*spent) for spent in (embedding, *(timed(work)[1:] for work in works))]
        table_row(name, cells[0], *searches, *cells[1:])


def main() -> None:
    parts = {"dan": network, "logistic": logistic, "questions": questions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", choices=CORPORA, default="ynat")
    parser.add_argument("--part", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--model", nargs="+", choices=MODELS, default=["tfidf", "skipgram", "pv-dbow", "pv-dm", "lda"])
    options = parser.parse_args()
    file, column = CORPORA[options.corpus]
    documents = finish(read_documents([data_folder() / "corpora" / file], ReadOptions(text_columns=(column,))))
    view = finish(make_view(finish(corpus_of(documents, AnalysisSettings())), Cleaning()))
    for part in options.part:
        print(f"\n{options.corpus}: {len(documents):,} documents\n")
        parts[part](view, options.model)


if __name__ == "__main__":
    main()
