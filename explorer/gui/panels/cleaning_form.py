"""Which words and rows of the corpus the next model sees."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QPushButton, QWidget

from explorer.core.messages import tr
from explorer.corpus import word_lists
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import Corpus
from explorer.corpus.filters import RowFilter
from explorer.corpus.word_classes import CONTENT_CLASSES, EVERY_MORPHEME, WORD_CLASSES
from explorer.gui.dialogs.filtering import FilterDialog, describe_filter
from explorer.gui.dialogs.word_lists import WordListDialog
from explorer.gui.jobs import Job, call
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Line, Paragraph, button, clear, column, frame, row, tool
from explorer.gui.widgets.settings_form import SettingsForm


class CleaningForm(QWidget):
    settings: SettingsForm

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state, self._change = session, session.state, session.cleaner.change
        self._corpus: Corpus | None = None
        self._slot, self._filters = column(), column(spacing=2)
        self._shown_filters: tuple[RowFilter, ...] = ()
        self.stop_words, self.synonyms, self.user_words = (
            button("", edit, "link") for edit in (self._edit_stop_words, self._edit_synonyms, self._edit_user_words)
        )
        self.unused = Paragraph(look="small")
        self.classes = {name: QCheckBox(tr(label)) for name, label in WORD_CLASSES.items()}
        grid = QGridLayout()
        grid.setVerticalSpacing(6)
        for number, box in enumerate(self.classes.values()):
            box.clicked.connect(self._choose_classes)
            grid.addWidget(box, number % 7, number // 7)
        self.content = button(tr("Content words"), partial(self._change, word_classes=CONTENT_CLASSES), "link")
        self.everything = button(tr("Every morpheme"), partial(self._change, word_classes=EVERY_MORPHEME), "link")
        presets = row(self.content, self.everything, None, spacing=14)
        self._classes = frame(column(Label(tr("Parts of speech"), "section"), grid, presets))
        self.add_filter = button(tr("Add a filter…"), partial(self._edit_filter, None), "link")
        self._rows = frame(column(row(Label(tr("Rows"), "section"), None, self.add_filter), self._filters, spacing=2))
        lists = (
            row(Label(name), None, link)
            for name, link in (
                (tr("Stop words"), self.stop_words),
                (tr("Synonyms"), self.synonyms),
                (tr("User dictionary"), self.user_words),
            )
        )
        words = column(Label(tr("Cleaning"), "section"), self._slot, *lists, self.unused, spacing=4)
        self.setLayout(column(words, self._classes, self._rows, None, margins=(14, 0, 14, 0), spacing=14))
        self._state.watch(self, self._show, "corpus", "corpora", "view")

    @property
    def _cleaning(self) -> Cleaning:
        return self._state.corpora[self._state.corpus] if self._state.corpus else Cleaning()

    def _show(self) -> None:
        corpus, view, cleaning = self._state.corpus, self._state.view, self._cleaning
        if corpus is None:
            return
        if corpus is not self._corpus:
            self._corpus = corpus
            clear(self._slot)
            self.settings = SettingsForm(cleaning, fold=False)
            self.settings.edited.connect(lambda new: self._change(min_count=new.min_count, phrases=new.phrases))
            self._slot.addWidget(self.settings)
        self.settings.show_automatic(Cleaning(view.min_count) if view else None)
        _show_size(self.stop_words, len(cleaning.stop_words))
        _show_size(self.synonyms, len(cleaning.synonyms))
        _show_size(self.user_words, len(corpus.analysis.settings.user_words))
        self._classes.setVisible(corpus.analysis.is_korean)
        for name, box in self.classes.items():
            box.setChecked(name in cleaning.word_classes)
        self._rows.setVisible(bool(corpus.documents.columns))
        if cleaning.filters != self._shown_filters:
            self._shown_filters = cleaning.filters
            clear(self._filters)
            for each in cleaning.filters:
                edit = tool("more", tr("Edit…"), partial(self._edit_filter, each))
                remove = tool("close", tr("Remove"), partial(self._replace_filter, each, None))
                parts = row((Line(describe_filter(each)), 1), edit, remove, margins=(8, 1, 2, 1), spacing=0)
                self._filters.addWidget(frame(parts, "floating"))
        self.unused.setText("")
        self._session.jobs.drop("unused entries")
        if view and (cleaning.stop_words or cleaning.synonyms):
            self._session.jobs.start("unused entries", Job(call(view.unused_entries), self._show_unused, owner=self))

    def _show_unused(self, words: list[str]) -> None:
        listed = ", ".join(words[:8]) + ("…" if len(words) > 8 else "")
        text = tr(
            "No word matches: {words}. Write words as the table shows them, such as 먹다 for 먹었다.", words=listed
        )
        self.unused.setText(text if words else "")

    def _choose_classes(self) -> None:
        self._change(word_classes=tuple(name for name, box in self.classes.items() if box.isChecked()))

    def _edit(self, title: str, explanation: str, text: str, parse: Callable, then: Callable) -> None:
        WordListDialog(self, self._session, title, explanation, text, parse, then).open()

    def _edit_stop_words(self) -> None:
        explanation = tr("These words are left out. Put each on its own line, or part them by commas.")
        text, parse = word_lists.format_words(self._cleaning.stop_words), word_lists.parse_words
        self._edit(tr("Stop words"), explanation, text, parse, lambda words: self._change(stop_words=words))

    def _edit_synonyms(self) -> None:
        explanation = tr("The words on a line, parted by commas, all become the first: phone, smartphone, mobile.")
        text, parse = word_lists.format_synonyms(self._cleaning.synonyms), word_lists.parse_synonyms
        self._edit(tr("Synonyms"), explanation, text, parse, lambda groups: self._change(synonyms=groups))

    def _edit_user_words(self) -> None:
        explanation = tr("Each of these stays one word, such as 갤럭시탭 or New York. Put each on its own line.")
        text = word_lists.format_words(self._corpus.analysis.settings.user_words if self._corpus else ())
        self._edit(
            tr("User dictionary"), explanation, text, word_lists.parse_words, self._session.cleaner.set_user_words
        )

    def _edit_filter(self, earlier: RowFilter | None) -> None:
        if self._corpus:
            then = partial(self._replace_filter, earlier)
            FilterDialog(self, self._session, self._corpus.documents, earlier, then).open()

    def _replace_filter(self, old: RowFilter | None, new: RowFilter | None) -> None:
        kept = [each for each in self._cleaning.filters if each != old]
        self._change(filters=(*kept, new) if new and new != RowFilter(new.column) else tuple(kept))


def _show_size(link: QPushButton, size: int) -> None:
    link.setText(tr("{count:,} · Edit…", count=size) if size else tr("Add…"))
