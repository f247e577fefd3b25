"""What every tokenizer hands back."""

from typing import Generic, NamedTuple, TypeVar

import numpy as np

Key = TypeVar("Key")


class Numbering(dict[Key, int], Generic[Key]):
    """Gives each new key the next number."""

    def __missing__(self, key: Key) -> int:
        self[key] = len(self)
        return len(self) - 1


Lexicon = Numbering[tuple[str, str]]  # (form, tag)


class Tokens(NamedTuple):
    entries: np.ndarray  # in the lexicon
    starts: np.ndarray  # in the text that was given
    lengths: np.ndarray


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
