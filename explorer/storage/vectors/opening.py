"""Telling a vector file by its content, and opening it as a model."""

import re
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.settings import Settings
from explorer.core.work import Progress, Work
from explorer.corpus.reading.decoding import ENCODINGS
from explorer.corpus.reading.sources import Source, explained, members_of, readable, sources_in
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.result import History, Result
from explorer.space.model import IMPORTED, Model
from explorer.storage.archive import fitting_in_memory
from explorer.storage.vectors import fasttext, projector
from explorer.storage.vectors.layout import Layout, find_layout
from explorer.storage.vectors.matrix import check_numbers
from explorer.storage.vectors.npz import read_npz
from explorer.storage.vectors.rows import read_binary, read_text
from explorer.storage.vectors.stream import Stream
from explorer.storage.vectors.words import decode_words, from_cell, numbering_repeats, without_repeats

VECTOR_EXTENSIONS = (".vec", ".bin", ".txt", ".w2v", ".npz", ".tsv", ".csv", ".zip", ".gz", ".bz2", ".xz")
_PICKLE = re.compile(rb"\x80[\x02-\x05]|cgensim\.|ccopy_reg\n")
_NPY = b"\x93NUMPY"
_ZIP = b"PK\x03\x04"
_MOST_MEMBERS = 20  # an archive of more is a collection of texts


def is_vector_file(path: Path) -> bool:
    """Also true of what `open_vectors` has the better message for, such as gensim's pickles."""
    try:
        with ExitStack() as files:
            sources = _sources([path], files)
            if not 0 < len(sources) <= _MOST_MEMBERS:
                return False
            main = max(sources, key=lambda source: (not projector.is_metadata(source.path), source.size))
            partners = _partners(main, files) if projector.is_metadata(main.path) else []
            matrices = [partner for partner in partners if _is_bare_matrix(partner, files)]
            return any(_holds_vectors(source, files) for source in [main, *matrices])
    except UserError:
        return False


def open_vectors(paths: Sequence[Path]) -> Work[Model]:
    """One file, or the two of a Projector pair, of which either alone finds the other."""
    name = readable(paths[0].name)
    progress = Progress(Message("Opening {name}", name=name), 1.0)
    yield Progress(progress.stage)
    subwords = None
    with fitting_in_memory(name), ExitStack() as files:
        sources = _sources(paths, files)
        if _are_arrays(sources):
            words, vectors = yield from read_npz(name, sources, files)
            words = yield from numbering_repeats(words, progress)
        else:
            stream, others = _main_file(name, sources, files)
            name = stream.name
            if stream.data.startswith(fasttext.MAGIC):
                words, vectors, subwords = yield from fasttext.read_fasttext(stream)
                words = yield from numbering_repeats(words, progress)
            else:
                words, vectors = yield from _read_rows(stream, others, progress)
    if not words:
        raise _not_vectors(name)
    yield from check_numbers(name, vectors, words, progress)
    vocabulary = Vocabulary(words, np.zeros(len(words), np.int64))
    result = Result(IMPORTED, Settings(), vocabulary, History.without_epochs(0.0), vectors, subwords=subwords)
    return Model(result, None, name)


def _sources(paths: Sequence[Path], files: ExitStack) -> list[Source]:
    sources = []
    for path in paths:
        found = sources_in(path, True, files)
        if path.suffix.lower() != ".zip" and Stream(found[0], files).data.startswith(_ZIP):
            with explained(found[0].name):
                members = members_of(path, files.enter_context(zipfile.ZipFile(path)))
                found = members if _are_arrays(members) else found  # A project or a workbook is an archive too.
        sources += found
    return sources


def _are_arrays(sources: Sequence[Source]) -> bool:
    return bool(sources) and all(source.suffix == ".npy" for source in sources)


def _partners(source: Source, files: ExitStack) -> list[Source]:
    path = Path(source.path)
    beside = sorted(path.parent.glob("*")) if source.named else []
    return _sources([other for other in beside if projector.may_pair(path, other) and other.is_file()], files)


def _holds_vectors(source: Source, files: ExitStack) -> bool:
    head = Stream(source, files).data
    if head.startswith((fasttext.MAGIC, _NPY)) or _PICKLE.match(head):
        return True
    layout = find_layout(head)
    return layout is not None and layout.certain


def _main_file(name: str, sources: list[Source], files: ExitStack) -> tuple[Stream, list[Source]]:
    """The file of vectors, and those that may name its rows."""
    if not 0 < len(sources) <= _MOST_MEMBERS:
        raise _not_vectors(name)
    found = [source for source in sources if _holds_vectors(source, files)]
    if len(found) > 1:
        raise UserError(
            "There are several sets of vectors here: {names}. Unpack them if they are in an archive, and open one.",
            names=", ".join(source.name for source in found),
        )
    others = _partners(sources[0], files) if len(sources) == 1 else sources
    found = found or [source for source in others if _is_bare_matrix(source, files)] or sources
    stream = Stream(found[0], files)
    if _PICKLE.match(stream.data):
        raise UserError(
            "{name} is a Python pickle, such as gensim's save() writes. Opening one can run code, so it is not read. "
            "Export it in gensim with model.wv.save_word2vec_format('vectors.txt'), and open that.",
            name=stream.name,
        )
    return stream, [source for source in dict.fromkeys(sources + others) if source is not found[0]]


def _is_bare_matrix(source: Source, files: ExitStack) -> bool:
    layout = find_layout(Stream(source, files).data, may_be_numbered=False)
    return layout is not None and layout.name_column is None


def _read_rows(stream: Stream, others: list[Source], progress: Progress) -> Work[tuple[list[str], np.ndarray]]:
    metadata = projector.likeliest_metadata(stream.source, others)
    layout: Layout | None = find_layout(stream.data, may_be_numbered=metadata is None)
    if layout is None:
        raise _not_vectors(stream.name)
    if layout.name_column is None and metadata is None:
        raise UserError(
            "{name} holds vectors without their words. Open it together with its metadata file, "
            "or put that beside it as {metadata}.",
            name=stream.name,
            metadata=projector.metadata_name(stream.source.path),
        )
    runs, vectors = yield from (read_binary if layout.binary else read_text)(stream, layout)
    if layout.name_column is None and metadata:
        words = yield from projector.read_metadata(metadata, len(vectors), progress)
    else:
        # Nearly any bytes pass for Windows-1252, cut UTF-8 among them, and only spreadsheets write it.
        words = yield from decode_words(runs, progress, ("utf_8", "cp949") if layout.separator == b" " else ENCODINGS)
    if all(len(word) > 2 and word[0] == word[-1] == '"' for word in words):  # as R writes them
        words = [word[1:-1] for word in words]
    if layout.separator == b" " and layout.name_column is not None:
        return (yield from without_repeats(words, vectors, progress))
    if layout.separator in b",;":
        words = [from_cell(word.strip(" ")) for word in words]
    elif layout.name_column is not None:
        words = [word.strip(" ") for word in words]
    return (yield from numbering_repeats(words, progress)), vectors


def _not_vectors(name: str) -> UserError:
    return UserError(
        "{name} holds no vectors that can be read. "
        "Open a word2vec, GloVe, fastText, Projector, CSV or npz file of vectors.",
        name=name,
    )
