"""One vector for each text. PyTorch is called a batch at a time, so that other work can take turns with this."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work, relay
from explorer.encoders.catalogue import title_of
from explorer.encoders.finding import Encoder, find
from explorer.encoders.process import in_torch
from explorer.encoders.recipe import Recipe, recipe_of

LONGEST_PART = 20_000  # characters: a longer text goes to the tokenizer in parts
_CHARACTERS_AT_ONCE = 100_000


class NotDownloaded(UserError):
    pass


@dataclass(frozen=True, eq=False)
class TextEncoder:
    encoder: Encoder
    recipe: Recipe
    width: int
    reads_whole: bool  # or only as much of a text as fits at once
    tuned: Mapping[str, np.ndarray] = field(default_factory=dict)  # weights that replace the pretrained ones

    @staticmethod
    def load(name: str, reads_whole: bool) -> Work["TextEncoder"]:
        if (encoder := find(name)) is None:
            raise NotDownloaded(
                "Encoding a text needs {name}, which is not on this computer. Choose it under Sentence encoder in "
                "the model list to download it, or add --download to the command.",
                name=title_of(name),
            )
        recipe, loading = recipe_of(encoder), Progress(Message("Loading {name}", name=encoder.title))
        return TextEncoder(encoder, recipe, (yield from _call(loading, "width", encoder, recipe)), reads_whole)

    def encode(self, texts: Sequence[str]) -> Work[np.ndarray]:
        """A long text gets the mean of its pieces, by their lengths. One without a token gets zeros."""
        stage = Message("Encoding with {name}", name=self.encoder.title)
        vectors, sizes = np.zeros((len(texts), self.width), np.float32), np.zeros((len(texts), 1), np.float32)
        longest = None if self.reads_whole else LONGEST_PART
        total, done = sum(min(len(text), longest or len(text)) for text in texts), 0.0
        for numbers, parts in _lots(texts, longest):
            arguments, characters = (self.encoder, self.recipe), sum(map(len, parts))
            most = None if self.reads_whole else 1
            pieces = yield from _call(Progress(stage, done / total), "cut", *arguments, parts, most)
            for batch in map(pieces.take, pieces.batches()):
                found = yield from _call(Progress(stage, done / total), "embed", *arguments, batch, self.tuned)
                np.add.at(vectors, numbers[batch.owners], found * batch.sizes[:, None].astype(np.float32))
                np.add.at(sizes[:, 0], numbers[batch.owners], batch.sizes)
                done += characters * batch.lengths.sum() / pieces.lengths.sum()
        if self.recipe.normalises:
            sizes = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
        return np.divide(vectors, sizes, out=vectors, where=sizes > 0)


def _call(progress: Progress, function: str, *arguments: Any) -> Work[Any]:
    yield progress
    work = in_torch(progress.stage, f"explorer.encoders.text_states:{function}", *arguments)
    return (yield from relay(work, lambda _: progress))


def _lots(texts: Sequence[str], longest: int | None) -> Iterator[tuple[np.ndarray, list[str]]]:
    """Parts of texts, with the number of the text that each is from."""
    numbers, parts, size = [], [], 0
    for number, text in enumerate(texts):
        for part in _parts(text[:longest]):
            numbers.append(number)
            parts.append(part)
            if (size := size + len(part)) >= _CHARACTERS_AT_ONCE:
                yield np.array(numbers), parts
                numbers, parts, size = [], [], 0
    if parts:
        yield np.array(numbers), parts


def _parts(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = start + LONGEST_PART
        if end < len(text):
            end = text.rfind(" ", end - 100, end) + 1 or end
        yield text[start:end]
        start = end
