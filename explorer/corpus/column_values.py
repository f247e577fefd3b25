"""Numbers and dates, as people write them in a column."""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import date

Reader = Callable[[str], float | None]  # a date is its ordinal; None for a cell of another kind

_NUMBER = re.compile(r"([-−+]?)\s*[$₩€£¥]?\s*([\d.,]+(?:[eE][-+]?\d+)?)\s*(?:[%€]|[원점개명건회세]|달러)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")
_SWAPPED_MARKS = str.maketrans(".,", ",.")
_TIME = r"(?:(?:T|,?\s+)(?:오[전후]\s*)?\d{1,2}[:시].*|\s*\(.\).*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})\s*[-./년]\s*(\d{{1,2}})(?:\s*[-./월]\s*(\d{{1,2}})\s*[.일]?{_TIME}|\s*[.월]?)")
_DIGITS_ALONE = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_YEAR_LAST = re.compile(rf"(\d{{1,2}})[-./]\s*(\d{{1,2}})[-./]\s*(\d{{4}}){_TIME}")
_YEAR = re.compile(r"(\d{4})\s*년?")


def number(text: str) -> float | None:
    """1,234.5"""
    if not (match := _NUMBER.fullmatch(text)):
        return None
    sign, digits = match.groups()
    try:
        value = float(digits.replace(",", "") if _GROUPED.fullmatch(digits) else digits)
    except ValueError:
        return None
    return -value if sign in ("-", "−") else value


def decimal_comma_number(text: str) -> float | None:
    """1.234,5"""
    return number(text.translate(_SWAPPED_MARKS))


def compact_date(text: str) -> float | None:
    """20240301"""
    return _day(*match.groups()) if (match := _DIGITS_ALONE.fullmatch(text)) else None


def year_first_date(text: str) -> float | None:
    """2024-03-01, 2024. 3. 1., 2024년 3월 1일 or 20240301. A month alone is its first day, and a time is ignored."""
    return _day(match[1], match[2], match[3] or "1") if (match := _YEAR_FIRST.fullmatch(text)) else compact_date(text)


def day_first_date(text: str) -> float | None:
    return _day(match[3], match[2], match[1]) if (match := _YEAR_LAST.fullmatch(text)) else year_first_date(text)


def month_first_date(text: str) -> float | None:
    return _day(match[3], match[1], match[2]) if (match := _YEAR_LAST.fullmatch(text)) else year_first_date(text)


def period(text: str) -> tuple[float, float] | None:
    """The first and last day of a year, a month or a day, written with the year first."""
    if (match := _YEAR.fullmatch(text)) and (first := _day(match[1], "1", "1")):
        return first, date(int(match[1]), 12, 31).toordinal()
    if (first := year_first_date(text)) is None:
        return None
    if (match := _YEAR_FIRST.fullmatch(text)) and not match[3]:
        return first, first + monthrange(int(match[1]), int(match[2]))[1] - 1
    return first, first


def _day(year: str, month: str, day: str) -> float | None:
    try:
        return date(int(year), int(month), int(day)).toordinal()
    except ValueError:
        return None
