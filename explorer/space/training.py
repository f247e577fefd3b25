"""A model from a kind, a view and settings."""

from explorer.core.settings import Settings
from explorer.core.work import Work
from explorer.corpus.view import View
from explorer.models.kind import view_for
from explorer.models.registry import MODELS
from explorer.space.model import Model


def train_model(kind: str, view: View, settings: Settings, start: Model | None = None) -> Work[Model]:
    """The model keeps the view that its kind trains on, which may have rarer words than the one given."""
    view = yield from view_for(MODELS[kind], view)
    view.require_words()
    result = yield from MODELS[kind].train(view, settings, start.as_start(kind) if start else None)
    return Model(result, view)
