"""What sets models apart, in words."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace

import numpy as np

from explorer.core.messages import tr
from explorer.core.setting_texts import setting_texts
from explorer.corpus.corpus import Corpus
from explorer.encoders.catalogue import title_of
from explorer.models.choice import VectorChoice
from explorer.models.encoder import encoder_name
from explorer.space.model import Model


def differences(models: Sequence[Model], corpus_titles: Mapping[Corpus, str], briefly: bool = False) -> list[list[str]]:
    """For each model, the facts that have another value in some model that has them too.

    `briefly` compares settings only with those of its own kind.
    """
    cleanings = list(dict.fromkeys(replace(model.view.cleaning, min_count=None) for model in models if model.view))
    facts = []
    for model in models:
        own = {}
        if view := model.view:
            own[""] = corpus_titles.get(view.corpus, "")
            own[tr("Cleaning")] = f"#{cleanings.index(replace(view.cleaning, min_count=None)) + 1}"
        if encoder := encoder_name(model.result.settings):
            own[tr("Encoder")] = title_of(encoder)
        own |= setting_texts(model.result.settings)
        if view and not encoder:
            own[tr("Minimum count")] = f"{view.min_count:,}"
        facts.append(own)
    lines = []
    for model, own in zip(models, facts, strict=True):
        kin = [each for other, each in zip(models, facts, strict=True) if other.result.kind == model.result.kind]
        general = {label: value for label, value in own.items() if not briefly or label in ("", tr("Cleaning"))}
        unlike = _unlike(own, kin) | _unlike(general, facts)  # What tells models of one kind apart comes first.
        usual = setting_texts(replace(model, choice=VectorChoice()).chosen)
        unlike |= {label: value for label, value in setting_texts(model.chosen).items() if value != usual[label]}
        notes = [tr("stopped early")] * model.result.history.stopped + [
            tr("trained further")
        ] * model.result.is_continued
        lines.append([*notes, *(f"{label} {value}".strip() for label, value in unlike.items())])
    return lines


def _unlike(own: dict[str, str], others: list[dict[str, str]]) -> dict[str, str]:
    return {label: value for label, value in own.items() if any(each.get(label, value) != value for each in others)}


def bytes_in(thing: object) -> int:
    """Of the arrays in a result."""
    if isinstance(thing, np.ndarray):
        return thing.nbytes
    if isinstance(thing, Mapping):
        return sum(map(bytes_in, thing.values()))
    return sum(bytes_in(getattr(thing, each.name)) for each in fields(thing)) if is_dataclass(thing) else 0
