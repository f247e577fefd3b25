"""What the tabs that contrast spaces have in common."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from explorer.core.messages import UserError, tr
from explorer.gui.actions.completing import offer_completions
from explorer.gui.appearance import icon
from explorer.gui.naming import corpus_titles, model_title
from explorer.gui.panels.activity import Activity
from explorer.gui.session import Session
from explorer.gui.state import State
from explorer.gui.widgets.basics import Paragraph, button, clear, column, row, styled, tip
from explorer.gui.widgets.word_field import WordField
from explorer.space.model import Model
from explorer.space.query import UnknownWord
from explorer.storage.samples import example_queries


def full_title(model: Model, state: State) -> str:
    """With its corpus, where the project has several."""
    titles, title = corpus_titles(state.corpora), model_title(model, state.models)
    return f"{title} · {titles[model.corpus]}" if len(titles) > 1 and model.corpus in titles else title


def word_models(state: State) -> list[Model]:
    return [model for model in state.models if model.has_words]


def heir_of(model: Model | None, models: Iterable[Model]) -> Model | None:
    """What it has become by a new name or choice of vectors. None once it is removed."""
    return next((each for each in models if model and each.result is model.result), None)


def set_query(state: State, text: str) -> None:
    """The same query as Explore's, without going there."""
    state.query = text.strip()


def search_field(session: Session, placeholder: str, help_text: str, look: str = "search") -> WordField:
    field = styled(WordField(placeholder), look)
    field.setPlaceholderText(placeholder)
    field.setToolTip(tip(help_text))
    field.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    offer_completions(field, session)
    return field


def query_field(session: Session) -> WordField:
    state = session.state
    field = search_field(session, tr("A word, a formula or a sentence"), tr("The same query as in Explore."))
    field.submitted.connect(partial(set_query, state))
    state.watch(field, lambda: field.setText(state.query), "query")
    return field


def activity_of(session: Session, lane: str) -> Activity:
    activity = Activity(session.jobs, lambda: session.jobs[lane])
    activity.parts.setStretchFactor(activity.bar, 1)
    return activity


class Hint(QWidget):
    """Stands in for results: what to do next, with words to try."""

    def __init__(self, ask: Callable[[str], object] = lambda word: None) -> None:
        super().__init__()
        self._ask, self._chips = ask, row()
        self.text = Paragraph(look="lead")
        self.text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = row((QWidget(), 1), (self.text, 4), (QWidget(), 1)), row(None, self._chips, None)
        self.setLayout(column(None, *parts, None, None, margins=24, spacing=14))

    def say(self, text: str, offered: Sequence[str] = ()) -> None:
        self.text.setText(text[:400])
        clear(self._chips)
        for query in offered:
            self._chips.addWidget(button(query[:28], partial(self._ask, query), "chip"))

    def explain(self, problem: UserError | None, query: str) -> None:
        self.say(
            str(problem), problem.suggestions if isinstance(problem, UnknownWord) and problem.word == query else ()
        )

    def invite(self, text: str, model: Model) -> None:
        self.say(text, example_queries(model))
