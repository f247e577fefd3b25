"""What everything.py times, on which inputs, and the folder in which those are prepared once."""

import lzma
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import BinaryIO

import numpy as np
from corpora import data_folder
from platformdirs import user_cache_path

from explorer.core.files import replacing
from explorer.models.registry import MODELS

FOLDER = user_cache_path("embedding-explorer-benchmarks", appauthor=False)
COMMAND = (sys.executable, "-m", "explorer")
GRID = [
    {"dim": dim, "negative": negative, "threads": threads, "epochs": 1}
    for dim, negative, threads in product((50, 300), (2, 15), (1, 2))
]

_PRETRAINED = ("train-encoder", "train-elmo", "senses")  # These load torch, which alone takes seconds.
_OF_WORDS = ("neighbours", "relations", "maps", "scores", "export", "save")
_OF_TEXT = ("why-close", "replay", "documents", "cancel")
_TRAININGS = tuple(f"train-{kind}" for kind in MODELS if f"train-{kind}" not in _PRETRAINED)
_STUDIES = ("topics", "sweeps", "contrasts", "prediction")
FEATURES = ("launch", "opening", *_OF_WORDS, *_OF_TEXT, "classifier", *_STUDIES, "lessons", "grid")
FEATURES += (*_TRAININGS, *_PRETRAINED)


@dataclass(frozen=True)
class Input:
    name: str
    size: str
    words: tuple[str, str, str]  # that it knows
    features: tuple[str, ...]
    patience: float  # seconds, after which a training is stopped
    suffix: str = ""  # A sample has none.
    write: Callable[[BinaryIO], object] | None = None

    @property
    def is_text(self) -> bool:
        return self.suffix != ".bin"

    @property
    def folder(self) -> Path:
        (FOLDER / self.name).mkdir(parents=True, exist_ok=True)
        return FOLDER / self.name

    def source(self) -> str:
        """As the command line names it."""
        if self.write is None:
            return f"sample:{self.name}"
        if not (path := self.folder / (self.name + self.suffix)).exists():
            with replacing(path) as file:
                self.write(file)
        return str(path)

    def trained(self, kind: str = "skipgram") -> str:
        """A project with this model, for the features that begin from one."""
        if not self.is_text:
            return self.source()
        if not (path := self.folder / f"{kind}.embx").exists():
            brief = ["--epochs", "1" if kind == "skipgram" else "10"] if MODELS[kind].has_epochs else []
            text = self.source() if kind == "skipgram" else self.trained()
            options = ["--model", kind, "--out", path, *(brief if self.size == "large" else [])]
            subprocess.run([*COMMAND, "train", text, *options], check=True, capture_output=True)
        return str(path)


def _unpack(name: str, file: BinaryIO, lines: int | None = None, times: int = 1) -> None:
    with lzma.open(data_folder() / "corpora" / name) as packed:
        file.writelines([b"".join(islice(packed, lines))] * times)


def _write_vectors(file: BinaryIO, count: int = 1_000_000, dim: int = 100) -> None:
    """Made-up words in a thousand clumps, in word2vec's binary format."""
    random = np.random.default_rng(0)
    centres = random.normal(size=(1000, dim)).astype(np.float32)
    numbers = random.choice(400**3, count - len(_PLACES), replace=False)
    syllables = 0xAC00 + 27 * np.stack(np.unravel_index(numbers, (400,) * 3), axis=1).astype(np.uint32)
    file.write(f"{count} {dim}\n".encode())
    for word in (*_PLACES, *syllables.view("U3").ravel().tolist()):
        vector = centres[random.integers(len(centres))] + random.standard_normal(dim, np.float32)
        file.write(f"{word} ".encode() + vector.tobytes())


def _without(*names: str) -> tuple[str, ...]:
    return tuple(each for each in FEATURES if each not in names)


_FILMS, _PLACES = ("영화", "배우", "연기"), ("한국", "서울", "일본")
_UNLABELLED = _without("launch", "lessons", "classifier")
INPUTS = {
    each.name: each
    for each in (
        Input(
            "reviews-500",
            "tiny",
            _FILMS,
            _without("grid", "cancel", *_PRETRAINED),
            3,
            ".tsv",
            partial(_unpack, "nsmc.tsv.xz", lines=501),
        ),
        Input("ko-wiki", "sample", _PLACES, ("opening", *_OF_WORDS, *_OF_TEXT, "grid"), 3),
        Input("ko-news", "sample", _PLACES, ("classifier", *_STUDIES, *_TRAININGS), 3),
        Input("en-wiki", "large", ("france", "paris", "italy"), _PRETRAINED, 30),
        Input("nsmc", "large", _FILMS, _without("launch", "lessons"), 40, ".tsv", partial(_unpack, "nsmc.tsv.xz")),
        Input("kowiki_core", "large", _PLACES, _UNLABELLED, 40, ".jsonl", partial(_unpack, "kowiki_core.jsonl.xz")),
        Input(
            "enwiki_100m",
            "large",
            ("france", "paris", "italy"),
            _UNLABELLED,
            40,
            ".txt",
            partial(_unpack, "enwiki_10m.txt.xz", times=10),
        ),
        Input("vectors_1m", "large", _PLACES, ("opening", *_OF_WORDS), 40, ".bin", _write_vectors),
    )
}
