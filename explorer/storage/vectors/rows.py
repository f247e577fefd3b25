"""Files with a row for each word: word2vec's text and binary, GloVe, fastText's .vec, CSV and TSV."""

import re

import numpy as np

from explorer.core.messages import UserError
from explorer.core.work import Work
from explorer.storage.vectors.layout import Layout, last_numbers, split
from explorer.storage.vectors.matrix import GrowingMatrix, bad_number
from explorer.storage.vectors.stream import Stream, damaged

Rows = tuple[list[bytes], np.ndarray]  # runs of words that each end in a newline, and the vectors

_COORDINATE = re.compile(rb"[-+]?\d*\.\d{2,}(?:e[-+]?\d+)?", re.IGNORECASE)


def read_binary(stream: Stream, layout: Layout) -> Work[Rows]:
    stream.take(layout.start)
    matrix, words = GrowingMatrix(stream, layout.dimensions, layout.stated_rows), []
    while True:
        yield stream.progress
        room = yield from matrix.free_rows(len(stream.data) // (4 * layout.dimensions))
        run, rows = take_records(stream, b" ", room.view(np.uint8))
        words.append(run)
        matrix.rows += rows
        if not stream.extend():
            break
    if stream.data.strip():
        raise damaged(stream.name)
    return words, matrix.filled


def take_records(stream: Stream, word_end: bytes, payloads: np.ndarray) -> tuple[bytes, int]:
    """Fills rows of `payloads` from records of a word, `word_end` and a row. Returns their words and their number.

    For a million records this is quicker than a kernel, because Numba takes half a second to start.
    """
    width = payloads.shape[1]
    record_or_rest = re.compile(rb"\n*+([^%b]*+).(.{%d})|(.+)" % (word_end, width), re.DOTALL)
    *parts, stream.data = record_or_rest.split(stream.data, len(payloads))
    if parts and parts[-1]:
        stream.data = parts[-1]
        del parts[-4:]
    run, rows = b"\n".join([*parts[1::4], b""]), len(parts) // 4
    if run.count(b"\n") != rows or b"\0" in run:  # Numbers were taken for a word, so the rows are out of step.
        raise damaged(stream.name)
    payloads[:rows] = np.frombuffer(b"".join(parts[2::4]), np.uint8).reshape(rows, width)
    return run, rows


def read_text(stream: Stream, layout: Layout) -> Work[Rows]:
    from explorer.kernels.vector_files import parse_lines

    line_number = stream.take(layout.start).count(b"\n")
    matrix, words = GrowingMatrix(stream, layout.dimensions, layout.stated_rows), []
    more = True
    while more:
        yield stream.progress
        if not (more := stream.extend()):
            stream.data += b"\n"
        room = yield from matrix.free_rows(len(stream.data) // (2 * layout.dimensions) + 1)
        lines = stream.take(stream.data.rfind(b"\n") + 1)
        data, scratch, run = np.frombuffer(lines, np.uint8), np.empty(len(lines), np.uint8), bytearray()
        at = filled = 0
        while at < len(lines):
            if not layout.name_column:
                at, rows, used = parse_lines(
                    data, at, ord(layout.separator), layout.name_column == 0, room[filled:], scratch
                )
                run += scratch[:used].data
                filled, line_number = filled + rows, line_number + rows
            if at < len(lines):
                end, line_number = lines.index(b"\n", at), line_number + 1
                if fields := split(lines[at:end], layout.separator):
                    word, room[filled] = _unusual_row(stream.name, line_number, fields, layout)
                    run += word + b"\n"
                    filled += 1
                at = end + 1
        words.append(bytes(run))
        matrix.rows += filled
    return words, matrix.filled


def _unusual_row(name: str, line_number: int, fields: list[bytes], layout: Layout) -> tuple[bytes, np.ndarray]:
    """One that the kernel leaves: its word is quoted or holds the separator, or something is wrong with it."""
    dimensions, found = layout.dimensions, last_numbers(fields)
    word = fields[layout.name_column : -dimensions]
    too_many = bool(word) if layout.name_column is None else len(word) > 1 and _COORDINATE.fullmatch(word[-1])
    if found < dimensions or too_many:
        raise UserError(
            "Line {line:,} of {name} ends in {found:,} {found:number/numbers}, but a vector here has {dimensions:,}. "
            "Correct or delete that line, or download the file again.",
            name=name,
            line=line_number,
            found=found,
            dimensions=dimensions,
        )
    vector = np.array([float(field.replace(b",", b".")) for field in fields[-dimensions:]])
    if not (abs(vector) <= np.finfo(np.float32).max).all():
        raise bad_number(name, b" ".join(word).decode(errors="replace") or f"#{line_number}")
    return layout.separator.join(word), vector
