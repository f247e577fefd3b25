"""Fine-tuning a sentence encoder. It starts from a logistic regression on the frozen vectors."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import psutil

from explorer.classifying.features import Features
from explorer.classifying.logistic import Linear, fit_linear
from explorer.classifying.settings import ClassifierSettings
from explorer.classifying.split import Split, with_fewer_training
from explorer.classifying.verdict import Classifier
from explorer.core.messages import Message, UserError, mark
from explorer.core.work import Work, to_the_end
from explorer.corpus.view import View
from explorer.encoders.process import in_torch
from explorer.encoders.texts import LONGEST_PART, TextEncoder
from explorer.models.encoder import BYTES_IN_A_PIECE, encoder_of, reads_text
from explorer.space.model import Model

MOST_PIECES = 4  # of a training text, so that no long one outweighs the rest
NEEDS_ENCODER = mark(
    "Fine-tuning needs a sentence encoder. Train the model of that name, or choose another classifier."
)

_BYTES_IN_A_MINUTE = 500_000  # of training text, for MiniLM on two cores
_STRENGTH = 900  # C × rows. A start that is surer of itself makes the first steps wild.
_USUAL_WIDTH, _BYTES_IN_A_TOKEN = 384, 3.5
_BYTES_IN_THE_SHARED_PROCESS = 50_000  # More would keep a search waiting for longer than another takes to start.


class Course(NamedTuple):
    """All that training sees."""

    texts: list[str]
    truth: np.ndarray
    fitted: int  # The texts after so many validate.
    start: Linear
    settings: ClassifierSettings


class Tuned(NamedTuple):
    weights: dict[str, np.ndarray]
    linear: Linear
    predicted: np.ndarray  # for the course's texts
    curve: np.ndarray


def encoder_to_tune(model: Model) -> Work[TextEncoder]:
    if not reads_text(model.result):
        raise UserError(NEEDS_ENCODER)
    return encoder_of(model.result)


def affordable(split: Split, view: View, encoder: TextEncoder, settings: ClassifierSettings) -> Split:
    """The same held-out rows. The number of training rows follows the text alone, never the machine."""
    sizes = _sizes(view, encoder)
    usual = _BYTES_IN_A_MINUTE * min(1, _USUAL_WIDTH / encoder.width) ** 2 / sizes[split.is_training].mean()
    split = with_fewer_training(split, settings.training_rows or int(usual), settings.seed)
    kept = 4 * encoder.width * sizes[split.is_training].sum() / _BYTES_IN_A_TOKEN
    if kept > psutil.virtual_memory().available:
        raise UserError(
            "Fine-tuning on {count:,} rows needs about {size:,.1f} GB of memory, more than is free. "
            "Lower the training rows.",
            count=int(split.is_training.sum()),
            size=kept / 1e9,
        )
    return split


def _sizes(view: View, encoder: TextEncoder) -> np.ndarray:
    most = BYTES_IN_A_PIECE * (MOST_PIECES if encoder.reads_whole else 1)
    return np.clip(np.diff(view.corpus.documents.texts.bounds), 1, most)


def fine_tune(
    encoder: TextEncoder, frozen: Features, view: View, split: Split, settings: ClassifierSettings
) -> Work[Classifier]:
    """Labelled rows that are neither trained on nor held out are not read, and get no prediction."""
    texts, (fitted, validating) = view.corpus.documents.texts, split.learnable(frozen.is_blank)
    taught = np.append(fitted, validating)
    rows, strength = [frozen.vectors[fitted]], _STRENGTH / len(fitted)
    start = yield from fit_linear(rows, split.truth[fitted], len(fitted), len(split.labels), strength)
    openings = [texts[number][: LONGEST_PART // 4] for number in taught.tolist()]
    tuned: Tuned = yield from in_torch(
        Message("Loading {name}", name=encoder.encoder.title),
        "explorer.classifying.top_layers:tune",
        encoder,
        Course(openings, split.truth[taught], len(fitted), start, settings),
        alone=_sizes(view, encoder)[taught].sum() > _BYTES_IN_THE_SHARED_PROCESS,
    )
    encode = replace(encoder, tuned=tuned.weights).encode
    asked = np.flatnonzero((split.is_held_out | (split.truth < 0)) & ~frozen.is_blank)
    predicted = np.full(len(texts), -1, np.int32)
    predicted[taught] = tuned.predicted
    if len(asked):
        chances = yield from to_the_end(tuned.linear.classify(encode, [texts[number] for number in asked.tolist()]))
        predicted[asked] = chances.argmax(axis=1)
    return Classifier(predicted, None, partial(tuned.linear.classify, encode), tuned.curve)
