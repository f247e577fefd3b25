"""The trained models, and what can be done with each."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QActionGroup, QPainter
from PySide6.QtWidgets import QMenu, QWidget

from explorer.core.messages import tr
from explorer.core.settings import declarations
from explorer.gui.actions.exporting import choose_vector_file
from explorer.gui.appearance import theme
from explorer.gui.contrast.repeating import offer_repeating
from explorer.gui.dialogs.asking import ask, ask_for_name
from explorer.gui.naming import bookmarks_lost, cleaning_lines, corpus_titles, model_title, settings_lines
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, button, column, menu_tool, passing_menu, row, tip
from explorer.gui.widgets.quantities import duration
from explorer.gui.widgets.rows import BOLD, RIGHT, Rows, plate, write
from explorer.models.choice import VectorChoice
from explorer.models.registry import MODELS
from explorer.space.model import Model

_VECTORS, _SUBTRACT_MEAN = declarations(VectorChoice)


class _Entry(NamedTuple):
    model: Model | None  # None for the run in progress
    title: str
    note: str
    detail: str
    is_shown: bool


class _Entries(Rows):
    row_height = 46

    def tooltip(self, row: _Entry) -> str:
        return tip(
            "\n".join([row.title, row.detail, *(settings_lines(row.model.result.settings) if row.model else ())])
        )

    def paint_row(self, painter: QPainter, box: QRect, row: _Entry) -> None:
        colours = theme()
        plate(painter, QRect(box.left(), box.top() + 10, 7, 7), colours.accent if row.is_shown else colours.faint, 3.5)
        upper = QRect(box.left() + 14, box.top() + 4, box.width() - 14, 19)
        used = write(painter, upper, row.note, colours.muted, 12, align=RIGHT)
        write(painter, upper.adjusted(0, 0, -used - 6, 0), row.title, colours.text, 13, BOLD)
        write(painter, upper.translated(0, 18), row.detail, colours.muted, 12)


class ModelList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self.list = _Entries(tr("Trained models"))
        self.list.setMinimumHeight(2 * _Entries.row_height)
        self.list.chosen.connect(self._choose)
        self.list.menu_wanted.connect(self._open_menu)
        self.more = menu_tool("more", tr("Rename, export, train further…"), self._fill_for_shown)
        self.vectors = button("", self._open_vectors_menu, "link", "down")
        self.vectors.setToolTip(tip(tr(_VECTORS.help)))
        heading = row(Label(tr("Trained models"), "section"), None, self.more, margins=(8, 0, 8, 0))
        self.setLayout(column(heading, (self.list, 1), row(6, self.vectors, None), margins=(6, 0, 6, 0), spacing=2))
        self._state.watch(self, self._show, "models", "model", "run", "corpora")
        self._state.watch(self, self._show_tools, "models", "model")

    def _show(self) -> None:
        state, titles = self._state, corpus_titles(self._state.corpora)
        entries = []
        for model in reversed(state.models):
            history = model.result.history
            if model.view:
                siblings = [
                    each
                    for each in state.models
                    if (each.corpus, each.result.kind) == (model.corpus, model.result.kind)
                ]
                detail = [
                    *cleaning_lines(model.view.cleaning, [each.view.cleaning for each in siblings if each.view]),
                    *settings_lines(model.result.settings, [each.result.settings for each in siblings]),
                    titles[model.view.corpus],
                ]
                if model.view.cleaning.filters:
                    detail.insert(0, tr("{count:,} {count:document/documents}", count=model.view.document_count))
                note = tr("stopped") if history.stopped else duration(history.seconds)
            else:
                detail, note = [tr("{count:,} {count:word/words}", count=len(model.vocabulary))], tr("imported")
            title = model_title(model, state.models)
            entries.append(_Entry(model, title, note, " · ".join(detail), model is state.model))
        if run := state.run:
            done = f"{run.progress.fraction:.0%}" if run.progress else "…"
            entries.insert(0, _Entry(None, tr(MODELS[run.kind].label), done, titles[run.view.corpus], run.is_watched))
        self.list.show_table((), entries, lambda entry: entry[1:4], same_list=True)
        self._shown = next((number for number, entry in enumerate(entries) if entry.is_shown), -1)
        self.list.select(self._shown)

    def _show_tools(self) -> None:
        model = None if self._state.is_live else self._state.model
        self.more.setEnabled(model is not None)
        self.vectors.setVisible(model is not None and model.result.word_vectors is not None)
        if model and _VECTORS.choices:
            name = tr(_VECTORS.choices[str(model.chosen.vectors)])
            centred = tr("Vectors: {name}, centred", name=name)
            self.vectors.setText(centred if model.chosen.subtract_mean else tr("Vectors: {name}", name=name))

    def _choose(self, entry: _Entry) -> None:
        training = self._session.training
        training.show(entry.model) if entry.model else training.show_run()

    def _open_menu(self, entry: _Entry | None, place: QPoint) -> None:
        if entry and entry.model:
            menu = passing_menu(self)
            self._fill(menu, entry.model)
            menu.aboutToHide.connect(lambda: self.list.selectRow(self._shown))
            menu.popup(place)

    def _fill_for_shown(self, menu: QMenu) -> None:
        if self._state.model:
            self._fill(menu, self._state.model)

    def _fill(self, menu: QMenu, model: Model) -> None:
        session, title = self._session, model_title(model, self._state.models)
        training = session.training
        further = menu.addAction(tr("Train further"), partial(training.start_from, model))
        further.setEnabled(model.result.word_vectors is not None)
        if model.result.kind in MODELS:
            menu.addAction(tr("Use these settings"), partial(training.copy_settings, model))
        menu.addAction(tr("Rename…"), partial(ask_for_name, self, tr("Rename"), title, partial(training.rename, model)))
        menu.addSeparator()
        if model.has_words:
            menu.addAction(tr("Export word vectors…"), partial(choose_vector_file, self, session, model, False))
        if model.view and model.has_vectors:
            menu.addAction(tr("Export document vectors…"), partial(choose_vector_file, self, session, model, True))
        offer_repeating(menu, self, session, model)
        menu.addSeparator()
        question = tr("Remove the model {name}?", name=title)
        menu.addAction(
            tr("Remove…"),
            partial(
                ask,
                self,
                question,
                bookmarks_lost(self._state.bookmarks, [model]),
                {tr("Remove"): partial(training.remove, model)},
            ),
        )

    def _open_vectors_menu(self) -> None:
        if not (model := self._state.model) or model.result.word_vectors is None:
            return
        menu, chosen = passing_menu(self), model.chosen
        choose = partial(self._session.training.choose_vectors, model)
        group = QActionGroup(menu)
        for value, label in (_VECTORS.choices or {}).items():
            action = group.addAction(menu.addAction(tr(label), partial(choose, replace(chosen, vectors=value))))
            action.setCheckable(True)
            action.setChecked(value == chosen.vectors)
            action.setEnabled(value == "input" or model.result.context_vectors is not None)
        menu.addSeparator()
        toggled = replace(chosen, subtract_mean=not chosen.subtract_mean)
        subtract = menu.addAction(tr(_SUBTRACT_MEAN.label), partial(choose, toggled))
        subtract.setCheckable(True)
        subtract.setChecked(bool(chosen.subtract_mean))
        subtract.setToolTip(tip(tr(_SUBTRACT_MEAN.help)))
        menu.setToolTipsVisible(True)
        menu.popup(self.vectors.mapToGlobal(QPoint(0, -menu.sizeHint().height())))
