"""Rebuild sample_data/*.embx from the full corpora in $EXPLORER_TEST_DATA/corpora.

Usage: .venv/bin/python scripts/make_samples.py [KEY...]
"""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.documents import Documents
from explorer.corpus.reading import ReadOptions, read_documents
from explorer.storage.project import SUFFIX, Project, save_project


class Recipe(NamedTuple):
    file: str
    text_column: str
    other_columns: tuple[str, ...]
    per_label: int | None = None  # rows drawn from each label; None takes the whole file


RECIPES = {
    "ko-wiki": Recipe("kowiki_sample.jsonl.xz", "text", ("id", "title")),
    "en-wiki": Recipe("enwiki_sample.jsonl.xz", "text", ("id", "title")),
    "ko-news": Recipe("ynat.jsonl.xz", "title", ("label",), per_label=3_000),
    "ko-reviews": Recipe("nsmc.tsv.xz", "document", ("label", "rating"), per_label=12_000),
}


def select(documents: Documents, recipe: Recipe) -> Documents:
    rows = np.arange(len(documents))
    if recipe.per_label:
        labels, rng = np.array(list(documents.columns["label"])), np.random.default_rng(0)
        drawn = [rng.choice(rows[labels == label], recipe.per_label, replace=False) for label in np.unique(labels)]
        rows = np.sort(np.concatenate(drawn))
    return replace(
        documents,
        texts=Texts.of(documents.texts[row] for row in rows),
        columns={name: Texts.of(documents.columns[name][row] for row in rows) for name in recipe.other_columns},
        label_column="label" if "label" in recipe.other_columns else None,
        title_column="title" if "title" in recipe.other_columns else None,
        skipped={},
    )


def main() -> None:
    for key in sys.argv[1:] or RECIPES:
        recipe = RECIPES[key]
        source = Path(os.environ["EXPLORER_TEST_DATA"]) / "corpora" / recipe.file
        documents = finish(read_documents([source], ReadOptions(text_columns=(recipe.text_column,))))
        documents = replace(select(documents, recipe), name=key)
        corpus = Corpus(documents, finish(analyse(documents.texts, AnalysisSettings())), sample=key)
        path = Path(__file__).parent.parent / "sample_data" / (key + SUFFIX)
        finish(save_project(Project({corpus: Cleaning()}), path, smallest=True))
        print(f"{path.name}: {len(documents):,} documents, {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
