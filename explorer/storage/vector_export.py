"""Vectors in other tools' formats."""

import re
from pathlib import Path

import numpy as np

from explorer.core.files import replacing
from explorer.core.messages import Message
from explorer.core.work import Progress, Work

EXPORT_FORMATS = ("word2vec",)
_NUMBERS_AT_ONCE = 50_000


def export_vectors(words: list[str], vectors: np.ndarray, path: Path, format_name: str) -> Work[None]:
    stage = Message("Saving {name}", name=path.name)
    names = without_spaces(words)
    line = "%s" + " %.9g" * vectors.shape[1] + "\n"  # Nine digits give back the same float32.
    step = max(1, _NUMBERS_AT_ONCE // vectors.shape[1])
    with replacing(path) as file:
        file.write(f"{len(names)} {vectors.shape[1]}\n".encode())
        for start in range(0, len(names), step):
            yield Progress(stage, start / len(names))
            rows = zip(names[start : start + step], vectors[start : start + step].tolist(), strict=True)
            file.write("".join(line % (name, *row) for name, row in rows).encode())


def without_spaces(words: list[str]) -> list[str]:
    """word2vec's formats end a word at a space, so spaces become underscores. Distinct words stay distinct."""
    taken = set(words)
    names = []
    for word in words:
        name = re.sub(r"[ \t\r]", "_", word)
        while name != word and name in taken:
            name += "_"
        taken.add(name)
        names.append(name)
    return names
