"""The Embedding Projector's pair: one TSV of numbers, and one of the words that they belong to."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from explorer.core.messages import UserError
from explorer.core.work import Progress, Work
from explorer.corpus.reading.sources import Source
from explorer.corpus.reading.table import batched
from explorer.corpus.reading.text_file import TextFile

_METADATA = re.compile(r"meta(?:data)?|labels?|words?|vocab(?:ulary)?")
_NOT_PART_OF_THE_NAME = re.compile(
    rf"\.(?:tsv|txt|gz|bz2|xz)|vec(?:tor)?s?|tensors?|embeddings?|{_METADATA.pattern}|[\W_]"
)
_WORD_COLUMNS = ("word", "token", "name", "title", "text", "label", "단어", "낱말", "제목")


def metadata_name(vectors: PurePath) -> str:
    return f"{vectors.stem}_metadata.tsv"


def is_metadata(path: PurePath) -> bool:
    """Whether the name says so."""
    return _METADATA.search(path.name.lower()) is not None


def may_pair(first: PurePath, second: PurePath) -> bool:
    """True of vecs.tsv and meta.tsv, and of news_tensor.tsv and news_metadata.tsv."""
    names = [path.name.lower() for path in (first, second)]
    alike = len({_NOT_PART_OF_THE_NAME.sub("", name) for name in names}) == 1
    return (
        alike
        and first != second
        and all(".tsv" in name or ".txt" in name for name in names)
        and (is_metadata(first) or is_metadata(second))
    )


def likeliest_metadata(vectors: Source, candidates: Iterable[Source]) -> Source | None:
    return max(
        candidates,
        key=lambda source: (source.path.name == metadata_name(vectors.path), "meta" in source.name.lower()),
        default=None,
    )


def read_metadata(source: Source, count: int, progress: Progress) -> Work[list[str]]:
    """By the format, only several columns have a header. People's files differ, so the count of rows decides."""
    lines: list[str] = []
    for batch in batched(TextFile(source, None).lines(), len):
        yield progress
        lines += batch
    filled = [line for line in lines if line.strip()]
    header_rows = int(bool(filled) and "\t" in filled[0])
    # An empty line is a word only where the count needs it to be.
    for rows, skipped in (filled, header_rows), (lines, header_rows), (filled, 1 - header_rows):
        if len(rows) == count + skipped:
            header = [name.strip().lower() for name in rows[0].split("\t")] if skipped else []
            column = next((header.index(name) for name in _WORD_COLUMNS if name in header), 0)
            return [(row + "\t" * column).split("\t")[column] for row in rows[skipped:]]
    raise UserError(
        "{name} names {words:,} {words:row/rows}, but there {vectors:is/are} {vectors:,} {vectors:vector/vectors}. "
        "Open the two files that were saved together.",
        name=source.name,
        words=len(filled) - header_rows,
        vectors=count,
    )
