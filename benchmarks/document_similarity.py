"""How well each model's cosines between documents follow people's ratings, on Lee and KorSTS. Prints Markdown tables.

Each model learns at its defaults from the rated texts, without their ratings: once from those alone (Lee's with its
300 background texts), and once together with the Wikipedia sample in their language.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/document_similarity.py [--model tfidf skipgram]
"""

import argparse
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from corpora import data_folder
from scipy.stats import pearsonr, spearmanr
from scores import table_head, table_row

from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.documents import Documents
from explorer.corpus.view import View, make_view
from explorer.models.kind import view_for
from explorer.models.registry import MODELS
from explorer.space.documents import DocumentSpace, embed_documents
from explorer.space.model import Model
from explorer.space.pooling import POOLINGS, USUAL_POOLING
from explorer.storage.samples import open_sample

VARIANTS = {name: (kind, {}) for name, kind in MODELS.items()} | {"lsa-tfidf": (MODELS["lsa"], {"matrix": "tfidf"})}


class Rated(NamedTuple):
    view: View
    pairs: np.ndarray  # two rows of document numbers
    ratings: np.ndarray
    correlate: object  # the one that the test's authors report


def corpus_of(texts: list[str], tokenizer: str) -> Corpus:
    documents = Documents("rated", Texts.of(texts))
    return Corpus(documents, finish(analyse(documents.texts, AnalysisSettings(tokenizer))))


def cleaned(corpus: Corpus) -> list[str]:
    """Each document as its kept words, so that a sample need not be analysed again."""
    view = finish(make_view(corpus, Cleaning(min_count=1)))
    words = np.array([word.replace(" ", "_") for word in view.vocabulary.words], object)[view.ids]
    lines = [" ".join(words[start:end]) for start, end in pairwise(view.line_bounds)]
    return ["\n".join(lines[a:b]) for a, b in pairwise(view.line_bounds.searchsorted(view.document_bounds))]


def rated_sets() -> dict[str, Rated]:
    folder = data_folder() / "eval"
    lee = [
        line for name in ("lee.cor", "lee_background.cor") for line in (folder / "en" / name).read_bytes().splitlines()
    ]
    lee_pairs = np.triu_indices(50, 1)
    lee_ratings = np.loadtxt(folder / "en" / "similarities0-1.txt")[lee_pairs]
    rows = [line.split("\t") for line in (folder / "ko" / "sts-test.tsv").read_text("utf-8").strip().split("\n")[1:]]
    sentences, sts_ratings = [text for row in rows for text in row[5:7]], np.array([float(row[4]) for row in rows])
    sts_pairs = np.arange(len(sentences)).reshape(-1, 2).T
    sets = {}
    for name, texts, tokenizer, sample, *facts in (
        ("Lee", [line.decode("latin-1") for line in lee], "words", "en-wiki", lee_pairs, lee_ratings, pearsonr),
        ("KorSTS", sentences, "kiwi", "ko-wiki", sts_pairs, sts_ratings, spearmanr),
    ):
        alone = corpus_of(texts, tokenizer)
        together = corpus_of(cleaned(alone) + cleaned(finish(open_sample(sample))), "spaces")
        for title, corpus in ((name, alone), (f"{name} + Wikipedia", together)):
            sets[title] = Rated(finish(make_view(corpus, Cleaning())), *facts)
    return sets


def correlation(space: DocumentSpace, rated: Rated) -> float:
    """A pair with a blank document has the cosine 0."""
    ones, others = rated.pairs
    products = (space.vectors[ones] * space.vectors[others]).sum(axis=1)
    cosines = products * space.inverse_lengths[ones] * space.inverse_lengths[others]
    return float(rated.correlate(cosines.round(6), rated.ratings).statistic)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    names, sets = parser.parse_args().model, rated_sets()
    pooled = {pooling: [] for pooling in POOLINGS}
    table_head("Model", *sets)
    for name in names:
        (kind, settings), found = VARIANTS[name], {}
        for rated in sets.values():
            view = finish(view_for(kind, rated.view))
            model = Model(finish(kind.train(view, kind.settings_type(**settings))), view)
            for pooling in [USUAL_POOLING] if model.result.has_documents else POOLINGS:
                found.setdefault(pooling, []).append(correlation(finish(embed_documents(model, pooling)), rated))
        table_row(name, *found[USUAL_POOLING])
        for pooling in found if len(found) > 1 else ():
            pooled[pooling].append(found[pooling])
    if pooled[USUAL_POOLING]:
        print(f"\nMeans over {len(pooled[USUAL_POOLING])} word models\n")
        table_head("Pooling", *sets, "Mean")
        for pooling, scores in pooled.items():
            table_row(pooling, *np.mean(scores, axis=0).tolist(), float(np.mean(scores)))


if __name__ == "__main__":
    main()
