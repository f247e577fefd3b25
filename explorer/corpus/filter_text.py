"""Row filters as the command line writes them."""

from explorer.core.messages import UserError
from explorer.corpus.filters import RowFilter
from explorer.corpus.word_lists import format_line, parse_words

_EMPTY_CELL = '""'


def parse_values(text: str) -> RowFilter:
    column, equals, values = text.partition("=")
    if not equals:
        raise UserError("--where takes a column and its values, as in label=sports,world, not {text}.", text=text)
    return RowFilter(column, tuple("" if value == _EMPTY_CELL else value for value in parse_words(values)) or ("",))


def parse_range(text: str) -> RowFilter:
    column, _, span = text.partition("=")
    low, dots, high = span.rpartition("..") if ".." in span else span.partition("~")
    if not dots:
        raise UserError("--range takes a column and its bounds, as in rating=8..10, not {text}.", text=text)
    return RowFilter(column, low=low, high=high)


def format_values(each: RowFilter) -> str:
    return f"{each.column}={format_line(value or _EMPTY_CELL for value in each.values or ())}"


def format_range(each: RowFilter) -> str:
    return f"{each.column}={each.low}..{each.high}"
