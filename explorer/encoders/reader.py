"""A reader gives a word one vector for each sentence that it is in, at each of its layers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Work
from explorer.encoders.finding import Encoder
from explorer.encoders.process import in_torch


class Place(NamedTuple):
    """The word is sentence[start:end]."""

    sentence: str
    start: int
    end: int


class Reading(NamedTuple):
    vectors: np.ndarray  # float32: layer, place, dimension. Layer 0 has seen no context.
    best_layer: int  # for telling senses apart
    shortened: int = 0  # the sentences that were too long, and were read only around the word


class Reader(Protocol):
    def read(self, places: Sequence[Place]) -> Work[Reading]: ...


@dataclass(frozen=True)
class EncoderReader:
    encoder: Encoder

    def read(self, places: Sequence[Place]) -> Work[Reading]:
        stage = Message("Loading {name}", name=self.encoder.title)
        return in_torch(stage, "explorer.encoders.word_states:read", self.encoder, list(places))

    def warm_up(self) -> Work[Reading]:
        return self.read([Place("word", 0, 4)])
