"""Arrays and texts in the form that a project stores, and back with every value checked: kernels check no bounds."""

from dataclasses import fields
from typing import Any, TypeVar

import numpy as np

from explorer.core.settings import Settings
from explorer.core.texts import Texts, bounds_of
from explorer.corpus.vocabulary import Vocabulary
from explorer.storage.archive import Arrays

Record = dict[str, Any]
S = TypeVar("S", bound=Settings)
LARGEST_NUMBER = 1e15  # a float32 still holds the squared length of any vector
_AT_ONCE = 1 << 20  # numbers, so that a long array is never held as int64


def require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(what)


def unpack_settings(settings_type: type[S], record: Record) -> S:
    """A setting that the file lacks takes its default."""
    settings = settings_type(**{name: _tuples(value) for name, value in record.items()})
    lists = (getattr(settings, each.name) for each in fields(settings) if isinstance(each.default, tuple))
    require(all(isinstance(each, tuple) for each in lists), "list")
    return settings


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def checked_text(value: Any) -> str:
    require(isinstance(value, str), "text")
    value.encode()  # JSON can hold half of a surrogate pair.
    return value


def checked_texts(values: Any) -> tuple[str, ...]:
    require(isinstance(values, list), "list")
    return tuple(map(checked_text, values))


class Shelf:
    """The arrays under one folder of the archive."""

    def __init__(self, arrays: Arrays, folder: str = "") -> None:
        self._arrays = arrays
        self._folder = folder

    def __truediv__(self, name: str | int) -> "Shelf":
        return Shelf(self._arrays, f"{self._folder}{name}/")

    def __contains__(self, name: str) -> bool:
        return self._folder + name in self._arrays

    def put_floats(self, name: str, values: np.ndarray) -> None:
        self._arrays[self._folder + name] = values

    def floats(self, name: str, dtype: type, rows: int | None = None, columns: int | None = None) -> np.ndarray:
        values: np.ndarray = self._arrays[self._folder + name].astype(dtype, copy=False)
        require(values.ndim == 2 and values.shape[1] > 0, name)
        require(rows in (None, len(values)) and columns in (None, values.shape[1]), name)
        require(-LARGEST_NUMBER <= values.min(initial=0) <= values.max(initial=0) <= LARGEST_NUMBER, name)
        return values

    def put_bytes(self, name: str, values: np.ndarray) -> None:
        self._arrays[self._folder + name] = values

    def bytes(self, name: str) -> np.ndarray:
        """Signed, and of any shape."""
        require(self._arrays[self._folder + name].dtype == np.int8, name)
        return self._arrays[self._folder + name]

    def put_integers(self, name: str, values: np.ndarray) -> None:
        self._arrays[self._folder + name] = _narrowed(values)

    def integers(self, name: str, dtype: type, size: int | None = None, below: int | None = None) -> np.ndarray:
        return _checked(self._whole_numbers(name), name, dtype, size, below)

    def put_steps(self, name: str, values: np.ndarray) -> None:
        """Rising values as their differences, which are small."""
        parts = [
            _narrowed(np.diff(values[at : at + _AT_ONCE], prepend=np.int64(values[at - 1] if at else 0)))
            for at in range(0, max(1, len(values)), _AT_ONCE)
        ]
        self.put_integers(name, np.concatenate(parts))

    def steps(self, name: str, dtype: type, size: int | None = None) -> np.ndarray:
        steps = self._whole_numbers(name)
        require(size in (None, len(steps)), name)
        values: np.ndarray = np.empty(len(steps), dtype)
        for at in range(0, len(steps), _AT_ONCE):
            sums = np.cumsum(steps[at : at + _AT_ONCE].astype(np.int64)) + (int(values[at - 1]) if at else 0)
            values[at : at + _AT_ONCE] = _checked(sums, name, dtype, None, None)
        return values

    def put_bounds(self, name: str, bounds: np.ndarray) -> None:
        self.put_integers(name, np.diff(bounds))

    def bounds(self, name: str, total: int, runs: int | None = None) -> np.ndarray:
        bounds = bounds_of(self.integers(name, np.int64, runs, below=total + 1))
        require(bounds[-1] == total, name)
        return bounds

    def put_texts(self, name: str, texts: Texts) -> None:
        (self / name).put_integers("utf8", texts.data)
        (self / name).put_bounds("sizes", texts.bounds)

    def texts(self, name: str, size: int | None = None) -> Texts:
        data = (self / name).integers("utf8", np.uint8)
        return Texts(data, (self / name).bounds("sizes", len(data), size))

    def put_vocabulary(self, name: str, vocabulary: Vocabulary) -> None:
        (self / name).put_texts("words", Texts.of(vocabulary.words))
        (self / name).put_integers("counts", vocabulary.counts)

    def vocabulary(self, name: str) -> Vocabulary:
        words = (self / name).texts("words")
        require(ord("\n") not in words.data, name)
        return Vocabulary(words.strings(), (self / name).integers("counts", np.int64, len(words)))

    def _whole_numbers(self, name: str) -> np.ndarray:
        values = self._arrays[self._folder + name]
        require(values.dtype.kind in "iu" and values.ndim == 1, name)
        return values


def _narrowed(values: np.ndarray) -> np.ndarray:
    """In the narrowest type that holds them."""
    low, high = int(values.min(initial=0)), int(values.max(initial=0))
    return _converted(values, np.min_scalar_type(high if low == 0 else min(low, -high - 1)))


def _converted(values: np.ndarray, dtype: np.dtype) -> np.ndarray:
    """Whole numbers that fit the type, with no copy where only the sign differs."""
    return (
        values.view(dtype)
        if values.dtype.kind in "iu" and values.dtype.isnative and values.itemsize == dtype.itemsize
        else values.astype(dtype)
    )


def _checked(values: np.ndarray, name: str, dtype: type, size: int | None, below: int | None) -> np.ndarray:
    require(size in (None, len(values)), name)
    limit = np.iinfo(dtype).max + 1 if below is None else below
    require(len(values) == 0 or (values.min() >= 0 and int(values.max()) < limit), name)
    return _converted(values, np.dtype(dtype))
