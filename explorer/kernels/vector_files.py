"""Rows of a word and its numbers, from bytes and to bytes. Any bytes are safe to pass."""

import numpy as np

from explorer.kernels.compiling import inline, kernel

_TAB, _NEWLINE, _RETURN, _SPACE, _QUOTE, _PLUS, _COMMA, _MINUS, _POINT, _ZERO, _E = b'\t\n\r "+,-.0e'
_LOWER_CASE = 0x20
_FARTHEST_POWER = 100  # past float32 at both ends, and within float64
_POWERS = np.array([float(f"1e{power}") for power in range(-_FARTHEST_POWER, _FARTHEST_POWER + 1)])
_LARGEST = float(np.finfo(np.float32).max)
_DIGITS = 9  # give back the same float32
NUMBER_BYTES = 17  # the most that a separator and a number take: " -0.0000123456789"


@inline
def _byte(data: np.ndarray, at: int) -> int:
    return np.int64(data[np.uint64(at)])  # type: ignore[return-value]  # An unsigned index is never wrapped around.


@inline
def _is_digit(data: np.ndarray, at: int) -> bool:
    return np.uint64(_byte(data, at) - _ZERO) <= 9  # type: ignore[return-value]


@inline
def _number(data: np.ndarray, at: int, point: int) -> tuple[float, int]:
    """The value and where it ends, which is -1 if there is no number that a float32 holds."""
    negative = _byte(data, at) == _MINUS
    at += negative
    first, whole, power = at, 0, 0
    while _is_digit(data, at):
        whole = whole * 10 + _byte(data, at) - _ZERO
        at += 1
    count = at - first
    if _byte(data, at) == _POINT or _byte(data, at) == point:
        at += 1
        while _is_digit(data, at):
            if whole < 10**17:  # Later digits would overflow, and change nothing.
                whole = whole * 10 + _byte(data, at) - _ZERO
                power -= 1
            at += 1
    if count > 18 or count == power == 0:
        return 0.0, -1
    if _byte(data, at) | _LOWER_CASE == _E:
        at += 1
        sign = -1 if _byte(data, at) == _MINUS else 1
        at += _byte(data, at) == _MINUS or _byte(data, at) == _PLUS
        first, exponent = at, 0
        while _is_digit(data, at):
            exponent = exponent * 10 + _byte(data, at) - _ZERO
            at += 1
        if not 0 < at - first < 5:
            return 0.0, -1
        power += sign * exponent
    size = whole * _POWERS[np.uint64(min(max(power, -_FARTHEST_POWER), _FARTHEST_POWER) + _FARTHEST_POWER)]
    return size * (1 - 2 * negative), at if size <= _LARGEST else -1


@kernel
def parse_lines(
    data: np.ndarray, at: int, separator: int, named: bool, vectors: np.ndarray, words: np.ndarray
) -> tuple[int, int, int]:
    """Read from `at` until the data ends, `vectors` is full, or a line is anything but a plain word and its numbers.

    `data` ends in a newline, and `words` is as long. Returns the place reached, the rows, and the bytes of `words`.
    """
    point = _POINT if separator == _COMMA else _COMMA
    other_separator = _TAB if separator == _SPACE else separator
    rows = used = 0
    while at < len(data) and rows < len(vectors):
        end = at
        if named:
            while _byte(data, end) not in (separator, other_separator, _NEWLINE):
                words[used + end - at] = data[end]
                end += 1
            if _byte(data, end) == _NEWLINE or (_byte(data, at) == _QUOTE and separator > _SPACE):
                break
        word_bytes = end - at
        end += named
        vector = vectors[rows]
        for column in range(len(vector)):
            if column:
                if _byte(data, end) != separator and _byte(data, end) != other_separator:
                    return at, rows, used
                end += 1
            while _byte(data, end) == _SPACE:
                end += 1
            vector[column], end = _number(data, end, point)
            if end < 0:
                return at, rows, used
        while _byte(data, end) in (_SPACE, _RETURN, separator):
            end += 1
        if _byte(data, end) != _NEWLINE:
            break
        words[used + word_bytes] = _NEWLINE
        at, rows, used = end + 1, rows + 1, used + word_bytes + 1
    return at, rows, used


@inline
def _write_number(value: float, text: np.ndarray, at: int) -> int:
    text[at] = _MINUS
    at += value < 0
    size = abs(np.float64(value))
    power = min(max(int(np.floor(np.log10(size))), -45), 38) if size > 0 else 0
    digits = int(size * _POWERS[_FARTHEST_POWER + _DIGITS - 1 - power] + 0.5)
    if digits >= 10**_DIGITS:  # rounded up to the next power
        digits, power = digits // 10, power + 1
    exponent = 0 if -5 <= power < _DIGITS - 1 else power
    decimals = _DIGITS - 1 - power + exponent
    while decimals > 1 and digits % 10 == 0:
        digits, decimals = digits // 10, decimals - 1
    point = at + max(power - exponent, 0) + 1
    for place in range(point + decimals, at - 1, -1):
        if place != point:
            text[place] = _ZERO + digits % 10
            digits //= 10
    text[point] = _POINT
    at = point + decimals + 1
    if exponent:
        text[at], text[at + 1] = _E, _MINUS if exponent < 0 else _PLUS
        text[at + 2], text[at + 3] = _ZERO + abs(exponent) // 10, _ZERO + abs(exponent) % 10
        at += 4
    return at


@kernel
def write_numbers(vectors: np.ndarray, separator: int, text: np.ndarray, ends: np.ndarray) -> None:
    """Each row's numbers between separators, and where each row ends. `text` has NUMBER_BYTES for every number."""
    at = 0
    for row in range(len(vectors)):
        for column in range(vectors.shape[1]):
            text[at] = separator
            at = _write_number(vectors[row, column], text, at + (column > 0))
        ends[row] = at
