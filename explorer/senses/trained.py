"""The project's own models that read words in context."""

from explorer.encoders.reader import Reader
from explorer.space.model import Model


def reader_of(model: Model) -> Reader | None:
    return None
