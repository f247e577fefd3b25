"""Word and document vectors in other tools' formats."""

import codecs
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.lib import format as npy

from explorer.core.files import replacing
from explorer.core.messages import Message, mark
from explorer.core.work import Progress, Work
from explorer.space.documents import embed_documents
from explorer.space.model import Model
from explorer.storage.vectors.matrix import slices
from explorer.storage.vectors.projector import metadata_name
from explorer.storage.vectors.words import WORDS_AT_ONCE, one_line, to_cell

_NUMBERS_AT_ONCE = 200_000
_TITLE_CHARACTERS = 60
_SPACE = re.compile(r"[ \t\r\n\v\f]")


@dataclass(frozen=True)
class ExportFormat:
    label: str
    suffix: str


EXPORT_FORMATS = {
    "word2vec": ExportFormat(mark("word2vec text"), ".txt"),
    "word2vec-binary": ExportFormat(mark("word2vec binary"), ".bin"),
    "projector": ExportFormat(mark("Embedding Projector (two TSV files)"), ".tsv"),
    "csv": ExportFormat(mark("CSV for spreadsheets"), ".csv"),
    "npz": ExportFormat(mark("NumPy archive"), ".npz"),
}


def written_files(path: Path, format: str) -> list[Path]:
    """Every file that exporting to this path replaces."""
    return [path, path.with_name(metadata_name(path))] if format == "projector" else [path]


def export_model(model: Model, path: Path, format: str, documents: bool = False) -> Work[tuple[int, int]]:
    """Returns the rows and the dimensions. A document is named by its index from 0, then its title or first words."""
    if documents:
        space = yield from embed_documents(model)
        texts, vectors, names = space.view.corpus.documents, space.written_out, []
        for part in slices(len(vectors), 1, WORDS_AT_ONCE // 20):
            yield Progress(Message("Saving {name}", name=path.name))
            for index in range(part.start, part.stop):
                title = (texts.title(index) or texts.texts[index])[:_TITLE_CHARACTERS]
                names.append(f"{index}: {' '.join(title.split())}")
    else:
        names, vectors = model.vocabulary.words, model.written_out
    yield from export_vectors(names, vectors, path, format)
    return len(vectors), vectors.shape[1]


def export_vectors(names: Sequence[str], vectors: np.ndarray, path: Path, format: str) -> Work[None]:
    stage = Message("Saving {name}", name=path.name)
    with replacing(path) as file:
        if format == "npz":
            yield from _write_npz(file, names, vectors, stage)
        elif format == "csv":
            columns = ",".join(f"d{number + 1}" for number in range(vectors.shape[1]))
            file.write(codecs.BOM_UTF8 + f"word,{columns}\r\n".encode())
            yield from _write_rows(file, names, vectors, stage, _csv_rows)
        elif format == "projector":
            yield from _write_rows(file, names, vectors, stage, lambda _, rows: _lines(_as_text(rows, b"\t")))
            file.flush()  # A full disk shows now, before the partner is replaced.
            with replacing(written_files(path, format)[1]) as metadata:
                yield from _write_rows(metadata, names, vectors, stage, _metadata_rows)
        else:
            file.write(b"%d %d\n" % vectors.shape)
            rows = {"word2vec": _word2vec_rows, "word2vec-binary": _binary_rows}[format]
            yield from _write_rows(file, without_spaces(names), vectors, stage, rows)


def without_spaces(words: Sequence[str]) -> list[str]:
    """word2vec's formats end a word at a space, so spaces become underscores. Distinct words stay distinct."""
    names = list(words)
    if spaced := [row for row, word in enumerate(words) if not word or _SPACE.search(word)]:
        taken = {word for word in words if "_" in word}
        for row in spaced:
            name = _SPACE.sub("_", words[row]) or "_"
            while name in taken:
                name += "_"
            taken.add(name)
            names[row] = name
    return names


def _write_rows(
    file: BinaryIO,
    names: Sequence[str],
    vectors: np.ndarray,
    stage: Message,
    encode: Callable[[Sequence[str], np.ndarray], bytes],
) -> Work[None]:
    for part in slices(len(vectors), vectors.shape[1] + 10, _NUMBERS_AT_ONCE):
        yield Progress(stage, part.start / len(vectors))
        file.write(encode(names[part], np.ascontiguousarray(vectors[part], np.float32)))


def _as_text(vectors: np.ndarray, separator: bytes) -> list[bytes]:
    from explorer.kernels.vector_files import NUMBER_BYTES, write_numbers

    text, ends = np.empty(NUMBER_BYTES * vectors.size, np.uint8), np.zeros(len(vectors) + 1, np.int64)
    write_numbers(vectors, ord(separator), text, ends[1:])
    written, bounds = text[: ends[-1]].tobytes(), ends.tolist()
    return [written[start:end] for start, end in pairwise(bounds)]


def _lines(rows: Iterable[bytes]) -> bytes:
    return b"\n".join([*rows, b""])


def _named(template: bytes, names: Iterable[str], rows: Iterable[bytes]) -> bytes:
    return b"".join([template % (name.encode(errors="replace"), row) for name, row in zip(names, rows, strict=True)])


def _word2vec_rows(names: Sequence[str], vectors: np.ndarray) -> bytes:
    return _named(b"%b %b\n", names, _as_text(vectors, b" "))


def _binary_rows(names: Sequence[str], vectors: np.ndarray) -> bytes:
    return _named(b"%b %b\n", names, map(np.ndarray.tobytes, vectors.astype("<f4", copy=False)))


def _csv_rows(names: Sequence[str], vectors: np.ndarray) -> bytes:
    cells = (to_cell(one_line(name)) for name in names)
    quoted = ('"' + cell.replace('"', '""') + '"' if "," in cell or '"' in cell else cell for cell in cells)
    return _named(b"%b,%b\r\n", quoted, _as_text(vectors, b","))


def _metadata_rows(names: Sequence[str], _: np.ndarray) -> bytes:
    """One column, so no header. The Projector passes over a blank line, which would shift every later word."""
    lines = (one_line(name).replace("\t", " ") if name.strip() else "_" for name in names)
    return _lines(line.encode(errors="replace") for line in lines)


def _write_npz(file: BinaryIO, names: Sequence[str], vectors: np.ndarray, stage: Message) -> Work[None]:
    """As numpy.savez would, but in steps. Words are padded to the longest, which deflating takes out again."""
    words_type = np.dtype(f"<U{max((len(name) for name in names), default=1) or 1}")
    arrays: list[tuple[str, Sequence[str] | np.ndarray, np.dtype, tuple[int, ...], int]] = [
        ("words", names, words_type, (len(names),), zipfile.ZIP_DEFLATED),
        ("vectors", vectors, np.dtype("<f4"), vectors.shape, zipfile.ZIP_STORED),
    ]
    with zipfile.ZipFile(file, "w", compresslevel=1) as archive:
        for name, rows, dtype, shape, archive.compression in arrays:
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                npy.write_array_header_1_0(member, {"descr": dtype.str, "fortran_order": False, "shape": shape})
                for part in slices(len(rows), dtype.itemsize * int(np.prod(shape[1:]))):
                    yield Progress(stage, part.start / len(rows) if name == "vectors" else None)
                    member.write(np.asarray(rows[part], dtype).tobytes())
