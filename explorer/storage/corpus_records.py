"""Corpora and their views, as a JSON record and a shelf of arrays each."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from explorer.core.texts import Texts
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import Analysis, AnalysisSettings, Corpus
from explorer.corpus.documents import SKIP_REASONS, Documents, SkippedRows
from explorer.corpus.filters import RowFilter
from explorer.corpus.origin import Origin
from explorer.corpus.reading import ReadOptions
from explorer.corpus.view import View
from explorer.corpus.word_classes import PARTS_OF_SPEECH
from explorer.storage.packing import Record, Shelf, checked_text, checked_texts, require, unpack_settings


def pack_corpus(corpus: Corpus, shelf: Shelf) -> Record:
    documents = corpus.documents
    _pack_cells(documents, shelf)
    if documents.skipped_rows:
        _pack_cells(documents.skipped_rows, shelf / "skipped")
        (shelf / "skipped").put_integers("before", documents.skipped_rows.before)
    return {
        "name": documents.name,
        "sample": corpus.sample,
        "columns": list(documents.columns),
        "text_columns": documents.text_columns,
        "text_place": documents.text_place,
        "has_skipped_rows": documents.skipped_rows is not None,
        "label_column": documents.label_column,
        "title_column": documents.title_column,
        "skipped": dict(documents.skipped),
        "origin": _pack_origin(documents.origin) if documents.origin and not corpus.sample else None,
        **pack_analysis(corpus.analysis, shelf),
    }


def unpack_corpus(record: Record, shelf: Shelf) -> Corpus:
    texts, columns = _unpack_cells(record, shelf)
    require(len(texts), "texts")
    skipped_rows = None
    if record.get("has_skipped_rows"):
        before = (shelf / "skipped").integers("before", np.int64)
        skipped_rows = SkippedRows(before, *_unpack_cells(record, shelf / "skipped"))
        require(len(before) == len(skipped_rows.texts), "before")
    require({record["label_column"], record["title_column"]} <= {None, *columns}, "columns")
    require(set(record["skipped"]) <= set(SKIP_REASONS), "skipped")
    documents = Documents(
        checked_text(record["name"]),
        texts,
        columns,
        checked_texts(record["text_columns"]),
        record["label_column"],
        record["title_column"],
        {reason: int(count) for reason, count in record["skipped"].items()},
        skipped_rows,
        min(max(int(record.get("text_place", 0)), 0), len(columns)),
        _unpack_origin(record["origin"]) if record.get("origin") else None,
    )
    analysis = unpack_analysis(record, shelf)
    require(len(analysis.document_starts) == len(texts), "document_starts")
    return Corpus(documents, analysis, None if record["sample"] is None else checked_text(record["sample"]))


def _pack_origin(origin: Origin) -> Record | None:
    """A project may be shared, so it does not tell where on the computer its files lay."""
    short = origin.without_folders()
    paths = [path.as_posix() for path in short.paths] if short else []
    if not paths or not all(map(str.isprintable, paths)):  # A name in another encoding cannot be written.
        return None
    return {"paths": paths, "options": asdict(origin.options)}


def _unpack_origin(record: Record) -> Origin | None:
    paths, options = checked_texts(record["paths"]), dict(record["options"])
    columns = checked_texts(options.pop("text_columns"))
    require(paths and all(isinstance(value, str | int | None) for value in options.values()), "origin")
    if any(Path(path).anchor for path in paths):  # Someone else's project must not point into this computer.
        return None
    return Origin(tuple(map(Path, paths)), ReadOptions(columns, **options))


def _pack_cells(rows: Documents | SkippedRows, shelf: Shelf) -> None:
    shelf.put_texts("texts", rows.texts)
    for number, values in enumerate(rows.columns.values()):
        shelf.put_texts(f"columns/{number}", values)


def _unpack_cells(record: Record, shelf: Shelf) -> tuple[Texts, dict[str, Texts]]:
    texts, names = shelf.texts("texts"), checked_texts(record["columns"])
    return texts, {name: shelf.texts(f"columns/{at}", len(texts)) for at, name in enumerate(names)}


def pack_analysis(analysis: Analysis, shelf: Shelf) -> Record:
    shelf.put_texts("forms", analysis.forms)
    shelf.put_texts("tags", analysis.tags)
    shelf.put_integers("tokens", analysis.tokens)
    shelf.put_steps("document_starts", analysis.document_starts)
    _pack_places(analysis, shelf)
    return {"analysis": asdict(analysis.settings), "stopped_at": analysis.stopped_at, "kiwi": analysis.kiwi_release}


def unpack_analysis(record: Record, shelf: Shelf) -> Analysis:
    settings = unpack_settings(AnalysisSettings, record["analysis"])
    checked_texts(record["analysis"].get("user_words", []))
    forms, stopped_at = shelf.texts("forms"), record.get("stopped_at")
    tokens = shelf.integers("tokens", np.int32, below=len(forms))
    document_starts, tags = shelf.steps("document_starts", np.int64), shelf.texts("tags", len(forms))
    require(len(set(zip(forms.strings(), tags.strings(), strict=True))) == len(forms), "forms")
    return Analysis(
        settings,
        forms,
        tags,
        tokens,
        document_starts=document_starts,
        stopped_at=None if stopped_at is None else int(stopped_at),
        kiwi_release=checked_text(record.get("kiwi", "")),
        **_unpack_places(shelf, len(tokens), len(document_starts)),
    )


def pack_view(view: View, shelf: Shelf) -> Record:
    shelf.put_integers("ids", view.ids)
    _pack_places(view, shelf)
    for name in ("vocabulary", "rare", "dropped"):
        shelf.put_vocabulary(name, getattr(view, name))
    shelf.put_integers("classes", view.classes)
    shelf.put_texts("phrases", Texts.of(view.phrases))
    shelf.put_integers("included", view.included)
    return {"cleaning": asdict(view.cleaning), "min_count": view.min_count}


def unpack_view(record: Record, shelf: Shelf, corpus: Corpus) -> View:
    vocabulary = shelf.vocabulary("vocabulary")
    ids = shelf.integers("ids", np.int32, below=len(vocabulary))
    require(np.array_equal(vocabulary.counts, np.bincount(ids)) and vocabulary.counts.all(), "counts")
    return View(
        vocabulary=vocabulary,
        ids=ids,
        corpus=corpus,
        cleaning=unpack_cleaning(record["cleaning"]),
        min_count=int(record["min_count"]),
        rare=shelf.vocabulary("rare"),
        dropped=shelf.vocabulary("dropped"),
        classes=shelf.integers("classes", np.uint8, len(vocabulary), below=len(PARTS_OF_SPEECH)),
        phrases=tuple(shelf.texts("phrases").strings()),
        included=shelf.integers("included", np.uint8, len(corpus.documents), below=2).astype(bool),
        **_unpack_places(shelf, len(ids), len(corpus.documents)),
    )


def unpack_cleaning(record: Record) -> Cleaning:
    filters = [
        RowFilter(
            checked_text(each["column"]),
            None if each["values"] is None else checked_texts(each["values"]),
            checked_text(each["low"]),
            checked_text(each["high"]),
        )
        for each in record.get("filters", [])
    ]
    synonyms = [checked_texts(group) for group in record.get("synonyms", [])]
    require(all(synonyms), "synonyms")
    lists = {"stop_words": checked_texts(record.get("stop_words", [])), "synonyms": synonyms, "filters": filters}
    return unpack_settings(Cleaning, record | lists)


def _pack_places(tokens: Analysis | View, shelf: Shelf) -> None:
    shelf.put_steps("starts", tokens.starts)
    shelf.put_integers("lengths", tokens.lengths)
    shelf.put_bounds("line_sizes", tokens.line_bounds)
    shelf.put_bounds("document_sizes", tokens.document_bounds)


def _unpack_places(shelf: Shelf, tokens: int, documents: int) -> dict[str, np.ndarray]:
    lines, whole = shelf.bounds("line_sizes", tokens), shelf.bounds("document_sizes", tokens, documents)
    require(np.array_equal(lines[lines.searchsorted(whole)], whole), "lines")  # None runs into the next document.
    return {
        "starts": shelf.steps("starts", np.uint32, tokens),
        "lengths": shelf.integers("lengths", np.uint8, tokens),
        "line_bounds": lines,
        "document_bounds": whole,
    }
