"""Completes what is typed in a word field from the model's words."""

from functools import partial

from explorer.gui.jobs import Job, call
from explorer.gui.session import Session
from explorer.gui.widgets.word_field import WordField

_COMPLETIONS = 8


def offer_completions(field: WordField, session: Session) -> None:
    def complete(prefix: str) -> None:
        if model := session.state.model:
            work = call(model.vocabulary.completions, prefix, _COMPLETIONS)
            session.jobs.start("completions", Job(work, partial(field.offer, prefix), owner=field))

    field.prefix_typed.connect(complete)
