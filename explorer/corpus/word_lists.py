"""Lists of stop words, synonyms and user words, as people type or paste them."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from explorer.core.messages import UserError
from explorer.corpus.reading.decoding import guess_encoding

MOST_WORDS = 100_000
LONGEST_WORD = 255

Synonyms = tuple[tuple[str, ...], ...]  # in each group, the first word stands for them all

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))
# A word in quotes, a sign between words, or a bare word, which may hold the commas of a number.
_PIECE = re.compile(
    r"""\s*(?:"((?:[^"]|"")+)"|[“‘']([^“”‘’']+)[”’'])[ ]*(?=[,;，、\t=→]|-?>|$)"""
    r"|\s*(->|=>|→)|[,;，、\t=]|((?:(?!->)[^,;，、\t=→]|(?<=\d),(?=\d{3}(?!\d)))+)"
)
_LIST_IN_CODE = re.compile(r"""\s*(?:\[|c\()(\s*["'].*)[])]\s*""", re.DOTALL)  # Python's or R's
_LARGEST_LIST = 16 << 20  # bytes
_KIWI_TAG = re.compile(r"(?<=\S)[ \t]+NN[GP](?:\t+-?[\d.]+)?\s*$", re.MULTILINE)


def tidy(word: str) -> str:
    return " ".join(unicodedata.normalize("NFC", word.translate(_INVISIBLE)).split())


def read_list(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_LIST + 1)
    except OSError as error:
        raise UserError("Cannot open {name}: {reason}.", name=path, reason=error.strerror) from error
    if len(data) > _LARGEST_LIST or not (encoding := guess_encoding(data)):
        raise UserError("{name} is not a list of words. Save it as a text or CSV file of at most 16 MB.", name=path)
    return data.decode(encoding, "replace")


def parse_words(text: str) -> tuple[str, ...]:
    """Stop words or user words, parted by line breaks, commas, semicolons or tabs. A space stays inside a word."""
    text = match[1] if (match := _LIST_IN_CODE.fullmatch(text)) else text
    lines = _KIWI_TAG.sub("", text).splitlines()  # dictionaries for other tools give each word a tag
    return _checked(word for line in lines for side in _sides(line) for word in side)


def parse_synonyms(text: str) -> Synonyms:
    """A group on each line: `kept, other, another`, `kept = other, another` or `other, another -> kept`."""
    groups: dict[str, list[str]] = {}
    group_of: dict[str, str] = {}
    for number, line in enumerate(text.splitlines(), 1):
        sides = _sides(line) if ":" not in line or re.search('[="→>]', line) else _sides(re.sub(r":\s", "=", line))
        words = _checked(word for side in reversed(sides) for word in side)
        if len(words) == 1:
            raise UserError(
                "Line {line} has only “{word}”. Put a word and its synonyms on one line, parted by commas.",
                line=number,
                word=words[0],
            )
        for word in words:
            first = group_of.setdefault(word.lower(), words[0])
            if first.lower() != words[0].lower():
                raise UserError(
                    "“{word}” stands with both “{first}” and “{second}”. Keep it in one, or join the two lines.",
                    word=word,
                    first=first,
                    second=words[0],
                )
            groups.setdefault(first, []).append(word)
    _checked(group_of)
    return tuple(_checked(group) for group in groups.values())


def format_words(words: Iterable[str]) -> str:
    """Text that `parse_words` reads back."""
    return "\n".join(map(_quoted, words))


def format_line(words: Iterable[str]) -> str:
    """The same on one line, which is also a group of synonyms."""
    return ", ".join(map(_quoted, words))


def format_synonyms(groups: Synonyms) -> str:
    return "\n".join(map(format_line, groups))


def _sides(line: str) -> list[list[str]]:
    """The words of a line, in a list for each side of an arrow."""
    sides: list[list[str]] = [[]]
    for double, single, arrow, bare in _PIECE.findall(line.translate(_INVISIBLE)):
        if arrow:
            sides.append([])
        elif word := tidy(double.replace('""', '"') or single or bare):
            sides[-1].append(word)
    return sides


def _checked(words: Iterable[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(words))
    if len(distinct) > MOST_WORDS:
        raise UserError("A list takes up to {limit:,} words.", limit=MOST_WORDS)
    if long := next((word for word in distinct if len(word) > LONGEST_WORD), None):
        raise UserError("“{word}…” is too long for one word. Part the words by commas or line breaks.", word=long[:20])
    return distinct


def _quoted(word: str) -> str:
    return word if re.fullmatch(r"[\w ]+", word) and not _KIWI_TAG.search(word) else '"' + word.replace('"', '""') + '"'
