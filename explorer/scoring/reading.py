"""Tells from a file's columns which test it holds, and reads it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from explorer.core.messages import UserError
from explorer.core.work import Work
from explorer.corpus.reading.sources import readable
from explorer.scoring.exams import Analogies, Pairs
from explorer.scoring.rows import ROWS_AT_ONCE, Row, read_rows, reading

MOST_SECTIONS = 1000
_SAMPLE_ROWS = 300
_TOP_ROWS = 20
_NUMBER = re.compile(r"[-+]?(\d{1,15}[.,]?\d*|[.,]\d+)(e[-+]?\d\d?)?", re.IGNORECASE)
# What headers call their columns.
_RATING = re.compile("score|sim|related|rating|mean|average|avg|human|gold|label|점수|유사|평균|평점", re.IGNORECASE)
_NUMBERING = re.compile(r"(.*[ _])?(id|idx|index|no\.?|year|번호|순번|연번)|#|unnamed.*|", re.IGNORECASE)
_SECTION = re.compile("section|category|type|relation|group|분류|구분|유형|범주|관계", re.IGNORECASE)
_SIDE = re.compile(r"(word|w|term|text|sentence|sent|s|단어|문장)[ _]?[1-4a-d]", re.IGNORECASE)
_ANSWER = re.compile("target|answer|expected|정답|답", re.IGNORECASE)
_TERM = re.compile(rf"{_SIDE.pattern}|{_ANSWER.pattern}|[a-dxy][*'12]?", re.IGNORECASE)
# What stands in place of a rating, and what sums them up.
_SPOILT = re.compile(r"-?inf(inity)?|nan|n/?a|null|none|[-?]|#.+|\D*\d+[.,]\d+\D*", re.IGNORECASE)
_TOTAL = re.compile("total|sum|mean|average|합계|총계|평균", re.IGNORECASE)


def read_exam(path: Path) -> Work[Analogies | Pairs]:
    name, rows = readable(path.name), (yield from read_rows(path))
    if not rows:
        raise UserError("{name} is empty.", name=name)
    sample = list(islice((row for row in rows if not row.is_remark and len(row.filled) >= 3), _SAMPLE_ROWS))
    widths = Counter(len(row.cells) for row in sample)
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    columns = [[row.cell(place) for row in sample if len(row.cells) >= width] for place in range(width)]
    numbers = [place for place, cells in enumerate(columns) if _are_numbers(cells)]
    texts = [place for place, cells in enumerate(columns) if place not in numbers and _most(list(map(bool, cells)))]
    measures = [place for place in numbers if not _counts_rows(columns[place])]
    if len(texts) in (4, 5) and not measures and not _are_sentences([cell for at in texts for cell in columns[at]]):
        return (yield from _analogies(name, rows, {place: columns[place] for place in texts}))
    if len(texts) >= 2 and numbers:
        return (yield from _pairs(name, rows, {place: columns[place] for place in texts}, measures or numbers))
    raise UserError(
        "{name} is not laid out as a test. Give each row the four words of an analogy, "
        "or two words or sentences and a number for how alike they are.",
        name=name,
    )


def _analogies(name: str, rows: list[Row], columns: dict[int, list[str]]) -> Work[Analogies]:
    header = next(
        (row for row in rows[:_TOP_ROWS] if sum(bool(_TERM.fullmatch(cell)) for cell in row.cells) >= 4), None
    )
    places, section_place = list(columns), None
    if len(places) == 5:
        named = [place for place in places if header and _SECTION.match(header.cell(place))]
        section_place = min(named or (places[0], places[-1]), key=lambda place: len(set(columns[place])))
        places.remove(section_place)
    if header and all(_SIDE.fullmatch(header.cell(place)) or _ANSWER.fullmatch(header.cell(place)) for place in places):
        places.sort(key=lambda place: (not _SIDE.fullmatch(header.cell(place)), header.cell(place)[-1].lower()))
    has_colons = any(row.lead == ":" for row in rows)  # and then a # starts a comment, not a section
    questions: list[list[str]] = []
    section, sections, width = "", [], max(columns) + 1
    for at, row in enumerate(rows):
        if at % ROWS_AT_ONCE == 0:
            yield reading(name)
        words = [row.cell(place) for place in places]
        if row.is_remark or len(row.filled) == 1:
            section = row.text.lstrip("#: ") if row.lead == ":" or not has_colons else section
        elif header and (row.number < header.number or row.cells == header.cells):
            section = ""
        elif all(words) and len(row.cells) <= width:
            questions.append(words)
            sections.append(section if section_place is None else row.cell(section_place))
        elif questions or section or len(row.filled) == 3:  # Anything else at the top is a title.
            raise UserError(
                "Row {row} of {name} is not four words: “{text}”. Mend it, or start it with # to leave it out.",
                row=row.number,
                name=name,
                text=row.text[:60],
            )
    if not questions:
        raise UserError("{name} has a header but no questions.", name=name)
    titles, section_of = _numbered([[each] for each in sections])
    if len(titles) > MOST_SECTIONS:
        raise UserError("{name} has more than {limit:,} sections. Join some of them.", name=name, limit=MOST_SECTIONS)
    return Analogies(name, *_numbered(questions), titles, section_of[:, 0])


def _pairs(name: str, rows: list[Row], columns: dict[int, list[str]], numbers: list[int]) -> Work[Pairs]:
    def is_rated(row: Row) -> bool:
        cells = list(map(row.cell, numbers))  # Raters' columns may be headed 1, 2, 3.
        is_data = any(_number(cell) is not None or _SPOILT.fullmatch(cell) for cell in cells)
        return is_data and not any(map(_RATING.search, cells))

    first = next((at for at, row in enumerate(rows) if not row.is_remark and len(row.filled) >= 3 and is_rated(row)), 0)
    header = next((row for row in reversed(rows[:first]) if all(map(row.cell, [*columns, numbers[-1]]))), None)
    sides = [place for place in columns if header and _SIDE.fullmatch(header.cell(place))]
    if header and len(sides) == 2:
        sides.sort(key=lambda place: header.cell(place)[-1].lower())
    else:
        sides = list(max(pairwise(columns), key=lambda two: sum(len(set(columns[place])) for place in two)))
    rated = _rating_column(name, header, numbers, sides[1])
    pairs, ratings = [], []
    for at, row in enumerate(rows):
        if at % ROWS_AT_ONCE == 0:
            yield reading(name)
        pair, rating = [row.cell(place) for place in sides], _number(row.cell(rated))
        if row.is_remark and (rating is None or not re.match(r"[#:][^\s#]", row.text)):  # #tag may be a word
            continue
        is_header = header and (row.number <= header.number or row.cells == header.cells)
        if all(pair) and rating is not None and at >= first:
            pairs.append(pair)
            ratings.append(rating)
        elif is_header or (not all(pair) and _TOTAL.fullmatch(row.filled[0])):
            continue
        elif len(row.filled) > 1 and (at >= first or (all(pair) and len(row.filled) == 2)):  # else a title or a note
            raise UserError(
                "Row {row} of {name} is not a pair with a number: “{text}”. "
                "Mend it, or start it with # to leave it out.",
                row=row.number,
                name=name,
                text=row.text[:60],
            )
    if not pairs:
        raise UserError("{name} has a header but no questions.", name=name)
    texts, questions = _numbered(pairs)
    return Pairs(name, texts, questions, np.array(ratings), _are_sentences(texts))


def _rating_column(name: str, header: Row | None, numbers: list[int], last_side: int) -> int:
    """Without names, the number after the pair, as each rater's own follow their mean; or else the one before."""
    if header is None or len(numbers) == 1:
        return next((place for place in numbers if place > last_side), numbers[-1])
    measures = [place for place in numbers if not _NUMBERING.fullmatch(header.cell(place))]
    named = [place for place in measures if _RATING.search(header.cell(place))]
    if not named and len(measures) != 1:
        raise UserError(
            "{name} has several columns of numbers: {columns}. Name the one with the ratings “score”.",
            name=name,
            columns=", ".join(map(header.cell, numbers))[:100],
        )
    return min(named or measures, key=lambda place: header.cell(place).lower() != "score")


def _numbered(rows: list[list[str]]) -> tuple[list[str], np.ndarray]:
    places: dict[str, int] = {}
    numbers = np.array([places.setdefault(cell, len(places)) for row in rows for cell in row])
    return list(places), numbers.reshape(len(rows), -1)


def _number(cell: str) -> float | None:
    """No rating reaches a thousand, so a comma is a decimal sign."""
    cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def _most(truths: Sequence[bool]) -> bool:
    return sum(truths) >= len(truths) / 2


def _are_numbers(cells: list[str]) -> bool:
    return _most([_number(cell) is not None for cell in cells])


def _are_sentences(texts: list[str]) -> bool:
    return _most([" " in text for text in texts])


def _counts_rows(cells: list[str]) -> bool:
    numbers = [number for cell in cells if (number := _number(cell)) is not None]
    return all(number.is_integer() for number in numbers) and bool(np.all(np.diff(numbers) == 1))
