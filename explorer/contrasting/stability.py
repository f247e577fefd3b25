"""Which neighbours stay when only the seed changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work, relay
from explorer.space.model import Model, best
from explorer.space.neighbours import answer
from explorer.space.query import look_up
from explorer.space.training import train_model

TOP = 10  # A neighbour stays if it is among so many nearest.
DEEPEST = 100  # rank that is told
_NEWCOMERS = 10
_WORDS_SURVEYED = 200


@dataclass(frozen=True)
class Rerun:
    model: Model
    seed: int
    kept: float  # the share of the first model's neighbours that stay, over its commonest words


@dataclass(frozen=True)
class Standing:
    word: str
    ranks: tuple[int | None, ...]  # from 1, in the first model and then in each rerun; None beyond DEEPEST

    @property
    def stays(self) -> int:
        """In how many reruns."""
        return sum(rank is not None and rank <= TOP for rank in self.ranks[1:])


def why_not_rerun(model: Model) -> UserError | None:
    if model.view is None:
        return UserError("Imported vectors come without their text. Choose a model that was trained here.")
    if not hasattr(model.result.settings, "seed"):
        return UserError("This model makes no random choices, so it gives the same neighbours every time.")
    if model.result.is_continued or model.result.history.stopped:
        return UserError(
            "This model began from other vectors or was stopped early, so a new run would differ by more than "
            "its seed. Choose one that was trained from start to end."
        )
    return None


def seed_of(model: Model) -> int:
    settings: Any = model.result.settings
    return settings.seed


def rerun(model: Model, number: int, count: int) -> Work[Rerun]:
    """Run `number` of `count`, from 1, takes the seed that many after the model's own."""
    if problem := why_not_rerun(model):
        raise problem
    assert model.view
    seed, settings = (seed_of(model) + number) % 2**31, model.result.settings
    stage = Message("Training run {number} of {count}", number=number, count=count)
    work = train_model(model.result.kind, model.view, replace(settings, seed=seed))  # type: ignore[call-arg]
    other = yield from relay(work, lambda step: Progress(stage, (number - 1 + (step.fraction or 0)) / count))
    outputs = None if model.chosen.vectors == "input" else other.result.context_vectors
    needed = replace(other.result, context_vectors=outputs, document_vectors=None, output_layer=None)  # Runs add up.
    other = replace(other, result=needed).choosing(model.choice)
    shares = []
    for row in range(min(_WORDS_SURVEYED, len(model.vocabulary))):
        yield Progress(stage, number / count)
        if nearest := _nearest(model, row):
            shares.append(len(nearest & _nearest(other, row)) / len(nearest))
    return Rerun(other, seed, float(np.mean(shares or [1])))


def _nearest(model: Model, row: int) -> set[int]:
    cosines = model.cosines(model.unit_vectors([row])[0])
    cosines[row] = -np.inf
    return set(best(cosines, TOP).tolist())


def standings(text: str, model: Model, reruns: Sequence[Rerun], method: str = "add") -> Work[list[Standing]]:
    """The model's own nearest words in order, and then those that the reruns most often put in their place."""
    query = yield from look_up(text, model)
    rankings = []
    for each in (model, *(run.model for run in reruns)):
        yield Progress(Message("Asking the models"))
        found = answer(query, each, DEEPEST, method).neighbours
        rankings.append({neighbour.word: rank for rank, neighbour in enumerate(found, 1)})
    words = dict.fromkeys(word for ranking in rankings for word in list(ranking)[:TOP])
    listed = [Standing(word, tuple(ranking.get(word) for ranking in rankings)) for word in words]
    return listed[:TOP] + sorted(listed[TOP:], key=lambda each: -each.stays)[:_NEWCOMERS]
