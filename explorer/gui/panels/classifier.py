"""The classifier test: how well a model's document vectors predict the labels."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QSplitter

from explorer.classifying import ClassifierSettings, Verdict
from explorer.classifying.tuning import NEEDS_ENCODER
from explorer.core.messages import UserError, as_user_error, tr
from explorer.encoders import extra
from explorer.gui.actions.documents import export_rows, has_documents
from explorer.gui.actions.encoders import with_encoder
from explorer.gui.actions.words import offer_table, open_document
from explorer.gui.jobs import Job
from explorer.gui.naming import trial_title
from explorer.gui.panels.activity import Activity
from explorer.gui.panels.encoder_choice import MissingExtra
from explorer.gui.panels.model_picker import ModelPicker
from explorer.gui.panels.scores import Scores
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Paragraph, button, column, frame, scrolling, styled
from explorer.gui.widgets.column_choice import ColumnChoice
from explorer.gui.widgets.document_list import DocumentList
from explorer.gui.widgets.grid import Grid, Matrix
from explorer.gui.widgets.settings_form import SettingsForm
from explorer.gui.widgets.text_box import TextBox
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_list import Scored, WordList
from explorer.models.encoder import encoder_name
from explorer.space.model import NO_VECTORS


class ClassifierPage(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._session, self._state = session, session.state
        self._verdict: Verdict | None = None
        self._problem: UserError | None = None
        self.models, self.column = (
            ModelPicker(session, lambda model: model.has_vectors),
            ColumnChoice(tr("Label column")),
        )
        self.settings = SettingsForm(session.classifying.settings)
        self.settings.edited.connect(self._keep_settings)
        self.settings.refused.connect(partial(setattr, self, "_problem"))
        self.settings.entered.connect(self._start)
        self.start = button(tr("Run the test"), self._start, "primary")
        self.export = button(tr("Export rows with their findings…"), partial(export_rows, self, session), "link")
        fields = Label(tr("Model"), "section"), self.models, 4, Label(tr("Label column"), "section"), self.column
        self.needs_encoder, self.missing = Paragraph(look="muted"), MissingExtra()
        hints = self.needs_encoder, self.missing
        form = frame(column(*fields, 4, self.settings, *hints, 4, self.start, self.export, None, margins=14))

        self.message, self.scores = Paragraph(look="muted"), Scores(session)
        activity = Activity(session.jobs, lambda: session.jobs["classify"])
        activity.parts.setStretchFactor(activity.bar, 1)
        self.confusion = Grid(tr("Confusion matrix: true label down, prediction across"))
        self.confusion.chosen.connect(self._show_cell)
        self._confusion = Titled(self.confusion, offer_table(self.confusion, session))
        top = column(activity, self.message, margins=(8, 0, 8, 0))
        results = frame(column(top, self.scores, (self._confusion, 100), None, margins=(8, 12, 8, 6)), "canvas")

        self.text = TextBox(tr("Type a text to classify it"), lines=2)
        self.text.textChanged.connect(self._classify)
        self.guess, self._no_guess = WordList(tr("Predicted label")), Paragraph(look="error")
        self.documents = DocumentList(tr("Documents"))
        self.documents.chosen.connect(self._open)
        self._documents = Titled(self.documents, offer_table(self.documents, session))
        typed = column(Label(tr("Try it"), "section"), self.text, self._no_guess, margins=(8, 0, 8, 0))
        self._side = frame(column(typed, (self.guess, 1), (self._documents, 3), margins=(8, 14, 6, 4)))
        self._side.setMinimumWidth(280)
        for part in (scrolling(form), results, self._side):
            self.addWidget(part)
        self.setStretchFactor(1, 3)
        self.setStretchFactor(2, 1)
        self.setSizes([260, 680, 338])
        self._state.watch(self, self._show, "model", "verdicts", "page")

    def _keep_settings(self, settings: ClassifierSettings) -> None:
        self._session.classifying.settings, self._problem = settings, None
        self._show()

    @property
    def _tunes(self) -> bool:
        return self._session.classifying.settings.method == "finetune"

    @property
    def _encoder(self) -> str | None:
        return encoder_name(self._state.model.result.settings) if self._state.model else None

    def _start(self) -> None:
        if self._problem:
            self._state.report(self._problem)
        elif self.start.isEnabled():
            self.message.setText(self.message.text() if self._verdict else "")
            start = partial(self._session.classifying.start, str(self.column.value))
            if self._tunes and self._encoder:
                with_encoder(self, self._session, self._encoder, lambda _: start())
            else:
                start()

    def _show(self) -> None:
        state, verdict = self._state, self._state.verdict
        if state.page != "classify":
            return
        documents = state.explored.documents if state.explored else None
        self.column.offer_columns(documents)
        chosen = self.column.value
        self.needs_encoder.setText(tr(NEEDS_ENCODER) if self._tunes and not self._encoder else "")
        self.missing.setVisible(self._tunes and not extra.is_installed())
        is_equipped = not self._tunes or bool(self._encoder and extra.is_installed())
        self.start.setEnabled(chosen is not None and has_documents(self._session) and is_equipped)
        self.export.setVisible(verdict is not None)
        if verdict and state.trial and state.model:
            held_out = tr("Tested on {count:,} held-out documents.", count=verdict.held_out)
            held_out = f"{trial_title(state.trial, state.model, state.models)}: {held_out}"
            self.message.setText(" ".join([held_out, *map(str, verdict.notes)]))
        elif documents and chosen is None:
            self.message.setText(
                tr("The test needs labels. Open a table with a label column, or a folder with a subfolder for each.")
            )
        elif state.model and not state.model.has_vectors:
            self.message.setText(tr(NO_VECTORS))
        elif not has_documents(self._session):
            self.message.setText(tr("Train a model first."))
        else:
            self.message.setText(
                tr("Run the test to see how well this model’s document vectors predict labels that were kept from it.")
            )
        styled(self.message, "small" if verdict else "lead")
        self._confusion.setVisible(verdict is not None)
        self._side.setVisible(verdict is not None)
        if verdict is not self._verdict or verdict is None:
            self._verdict = verdict
            self._show_confusion(verdict)
            self._classify()

    def _show_confusion(self, verdict: Verdict | None) -> None:
        self.documents.show_table((), (), tuple)
        self._documents.title.setText(tr("Click a cell to read its documents") if verdict else "")
        if verdict:
            counts, labels = verdict.confusion, verdict.labels
            shades = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))  # so that errors show too
            matrix = Matrix(labels, labels, lambda *cell: int(counts[cell]), lambda *cell: shades[cell], "{:,}".format)
            self.confusion.show_matrix(matrix)

    def _show_cell(self, true: int, predicted: int) -> None:
        if (verdict := self._verdict) and (corpus := self._state.explored):
            numbers = verdict.documents_in(true, predicted).tolist()
            labels = {"true": verdict.labels[true], "predicted": verdict.labels[predicted]}
            self._documents.title.setText(tr("{true}, taken for {predicted} · {count:,}", count=len(numbers), **labels))
            self.documents.show_documents(corpus.documents, numbers)

    def _open(self, document: int) -> None:
        if corpus := self._state.explored:
            open_document(self, self._session, corpus, document)

    def _classify(self) -> None:
        self._session.jobs.drop("guess")
        if self._verdict and (text := self.text.toPlainText().strip()):
            job = Job(self._verdict.classify_text(text), self._show_guess, failed=self._show_no_guess, owner=self)
            self._session.jobs.start("guess", job)
        else:
            self._show_no_guess()

    def _show_guess(self, chances: np.ndarray) -> None:
        ranked = sorted(
            zip(chances.tolist(), self._verdict.labels if self._verdict else (), strict=False), reverse=True
        )
        self._no_guess.setText("")
        self.guess.show_words(
            (tr("Label"), tr("Probability")), [Scored(name, f"{p:.0%}", p, (p,)) for p, name in ranked]
        )

    def _show_no_guess(self, error: Exception | None = None) -> None:
        self._no_guess.setText(str(as_user_error(error)) if error else "")
        self.guess.show_words((), ())
