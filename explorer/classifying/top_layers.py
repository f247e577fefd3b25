"""Trains an encoder's top layers, and a linear layer on them. Import this only inside `in_torch`."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import chain
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy, normalize

from explorer.classifying.dan import ClassifierProgress
from explorer.classifying.logistic import Linear
from explorer.classifying.tuning import MOST_PIECES, Course, Tuned
from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, StopEarly, Work, to_the_end
from explorer.encoders.loading import load
from explorer.encoders.pieces import Pieces
from explorer.encoders.text_states import cut, pooled
from explorer.encoders.texts import TextEncoder

_PIECES_IN_A_STEP = 32
_STEPS_SORTED_TOGETHER = 20  # by length, so that a step has little padding
_STEPS, _LEAST_EPOCHS, _MOST_EPOCHS = 300, 2, 8  # so many steps in all, within these bounds, unless epochs are given
_CHECKS = 12
_WARM_UP = 0.1  # of the steps
_TUNING = Message("Fine-tuning the top layers")


class _Reached(Exception):
    """Ends a pass at the first of the top layers, with what goes into it."""


class _Student:
    """The encoder in two parts: what the frozen layers make of a piece is computed once, and kept."""

    def __init__(self, encoder: TextEncoder, pieces: Pieces, layers: int) -> None:
        self._encoder, self._pieces, self._whole = encoder, pieces, load(encoder.encoder).network
        self._stack, self._frozen = self._split(layers)
        tuned = {id(each) for each in self._whole.get_submodule(self._stack)[self._frozen :].parameters()}
        shared = {id(each): each for each in self._whole.parameters() if id(each) not in tuned}
        self._top = deepcopy(self._whole, shared)
        top = self._top.get_submodule(self._stack).requires_grad_(False)
        self.weights = {
            f"{self._stack}.{number}.{name}": each.requires_grad_()
            for number in range(self._frozen, len(top))
            for name, each in top[number].named_parameters()
        }
        del top[: self._frozen]
        self._kept: dict[int, Any] = {}

    def _split(self, layers: int) -> tuple[str, int]:
        depth = self._whole.config.num_hidden_layers
        for name, module in self._whole.named_modules():
            if isinstance(module, torch.nn.ModuleList) and len(module) == depth:
                return name, max(0, depth - layers)
        raise self._unsuited()

    def _unsuited(self) -> UserError:
        name = self._encoder.encoder.title
        return UserError("The layers of {name} cannot be tuned apart. Choose an encoder like BERT.", name=name)

    def read_frozen(self) -> Work[None]:
        def stop(_: Any, inputs: tuple) -> None:
            raise _Reached(*inputs[:1])

        pieces, done = self._pieces, 0
        for rows in pieces.batches():
            yield Progress(Message("Reading the rows with the frozen layers"), done / pieces.lengths.sum())
            with self._whole.get_submodule(self._stack)[self._frozen].register_forward_pre_hook(stop):
                try:
                    pooled(self._whole, self._encoder.recipe, pieces.take(rows), {})
                except _Reached as reached:
                    inputs = reached.args
            if not inputs:
                raise self._unsuited()
            for row, states in zip(rows.tolist(), inputs[0], strict=True):
                self._kept[row] = states[: pieces.lengths[row]].clone()
            done += pieces.lengths[rows].sum()
        self._check_parts()

    @torch.no_grad()
    def _check_parts(self) -> None:
        """A network whose layers depend on their place would quietly become another one."""
        rows = np.arange(2)
        whole = pooled(self._whole, self._encoder.recipe, self._pieces.take(rows), {})
        if torch.cosine_similarity(self.vectors(rows), whole).min() < 0.99:
            raise self._unsuited()

    def vectors(self, rows: np.ndarray) -> Any:
        states = torch.nn.utils.rnn.pad_sequence([self._kept[row] for row in rows.tolist()], batch_first=True)
        first = self._top.get_submodule(self._stack)[0]
        with first.register_forward_pre_hook(lambda _, inputs: (states, *inputs[1:])):
            return pooled(self._top, self._encoder.recipe, self._pieces.take(rows), {})

    def all_vectors(self, rows: np.ndarray, progress: Progress) -> Work[Any]:
        found = torch.zeros(len(self._pieces.ids), self._encoder.width)
        for batch in self._pieces.batches(rows):
            yield progress
            with torch.no_grad():
                found[batch] = self.vectors(batch)
        return found[rows]


def tune(encoder: TextEncoder, course: Course) -> Work[Tuned]:
    """Each piece is an example of its text's label. Stopping early gives the best point so far."""
    pieces = cut(encoder.encoder, encoder.recipe, course.texts, MOST_PIECES if encoder.reads_whole else 1)
    student = _Student(encoder, pieces, course.settings.tuned_layers)
    yield from student.read_frozen()
    head = [torch.tensor(each, dtype=torch.float32) for each in (course.start.weights, course.start.biases)]
    curve = yield from _descend(student, head, pieces, course)
    predicting = Progress(Message("Predicting the labels"))
    found = yield from to_the_end(student.all_vectors(np.arange(len(pieces.ids)), predicting))
    vectors = np.zeros((len(course.texts), encoder.width), np.float32)
    np.add.at(vectors, pieces.owners, found.numpy() * pieces.sizes[:, None])
    linear = Linear(*(each.detach().numpy() for each in head))
    weights = {name: each.detach().numpy() for name, each in student.weights.items()}
    return Tuned(weights, linear, linear.probabilities(vectors).argmax(axis=1), curve)


def _descend(student: _Student, head: list[Any], pieces: Pieces, course: Course) -> Work[np.ndarray]:
    """Leaves the weights that validated best: the pretrained ones, if tuning only does harm."""

    def loss_of(vectors: Any, rows: np.ndarray) -> Any:
        return cross_entropy(normalize(vectors) @ head[0] + head[1], truth[rows])

    def check(rows: np.ndarray, fraction: float) -> Work[float]:
        vectors = yield from student.all_vectors(rows, ClassifierProgress(_TUNING, fraction, curve=curve))
        return loss_of(vectors, rows).item()  # NaN for no rows

    settings, truth = course.settings, torch.from_numpy(course.truth[pieces.owners]).long()
    fitted, validating = np.flatnonzero(pieces.owners < course.fitted), np.flatnonzero(pieces.owners >= course.fitted)
    rng, steps_in_epoch = np.random.default_rng(settings.seed), -(-len(fitted) // _PIECES_IN_A_STEP)
    epochs = settings.tuning_epochs or int(np.clip(_STEPS // steps_in_epoch, _LEAST_EPOCHS, _MOST_EPOCHS))
    steps = list(chain.from_iterable(_steps(fitted, pieces.lengths, rng) for _ in range(epochs)))
    weights = [*student.weights.values(), head[0].requires_grad_()]
    optimiser, curve = torch.optim.AdamW(weights, fused=True), np.zeros((0, 3))
    first = (yield from check(rng.permutation(fitted)[:500], 0.0)), (yield from check(validating, 0.0))
    curve, losses, best, least = np.array([(0.0, *first)]), [], deepcopy(weights), first[1]
    with suppress(StopEarly):
        for number, rows in enumerate(steps, 1):
            done = (number - 0.5) / len(steps)
            yield ClassifierProgress(_TUNING, done, curve=curve)
            optimiser.param_groups[0]["lr"] = settings.tuning_rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            (loss := loss_of(student.vectors(rows), rows)).backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
            if number * _CHECKS % len(steps) < _CHECKS:
                validation_loss = yield from check(validating, done)
                curve, losses = np.vstack([curve, (number / steps_in_epoch, np.mean(losses), validation_loss)]), []
                if validation_loss < least or not len(validating):
                    best, least = [each.detach().clone() for each in weights], validation_loss
    for each, kept in zip(weights, best, strict=True):
        each.data = kept.data
    return curve


def _steps(rows: np.ndarray, lengths: np.ndarray, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """One epoch."""
    shuffled = rng.permutation(rows)
    lots = np.arange(len(rows)) // (_PIECES_IN_A_STEP * _STEPS_SORTED_TOGETHER)
    steps = np.array_split(shuffled[np.lexsort((lengths[shuffled], lots))], -(-len(rows) // _PIECES_IN_A_STEP))
    return (steps[number] for number in rng.permutation(len(steps)))
