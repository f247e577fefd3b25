"""The menu bar, and the keys that go with it."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from explorer import __version__
from explorer.core.messages import LANGUAGES, tr
from explorer.gui.actions import opening, saving
from explorer.gui.actions.documents import document_actions, has_documents
from explorer.gui.actions.exporting import choose_vector_file
from explorer.gui.actions.figures import choose_figure_file
from explorer.gui.dialogs.asking import ask
from explorer.gui.jobs import Job, call
from explorer.gui.pages import can_show, page_titles
from explorer.gui.session import Session
from explorer.gui.widgets.basics import no_mnemonic
from explorer.gui.widgets.map_view import MapView
from explorer.gui.widgets.quantities import memory
from explorer.gui.widgets.word_field import WordField
from explorer.storage.analysis_cache import cache_size, clear_cache
from explorer.storage.project import Project

Keys = QKeySequence.StandardKey


class MenuBar(QMenuBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self._conditions: dict[QAction, Callable[[], object]] = {}
        self._fill_file(self.addMenu(tr("&File")))
        self._fill_model(self.addMenu(tr("&Model")))
        self._fill_view(self.addMenu(tr("&View")))
        self._fill_help(self.addMenu(tr("&Help")))
        self._state.watch(self, self._enable, "corpora", "corpus", "models", "model", "run", "scene")

    def _fill_file(self, menu: QMenu) -> None:
        session, state = self._session, self._state
        start_again = partial(saving.after_saving, self, session, lambda: session.projects.show(Project()))
        self._add(menu, tr("New project"), start_again, Keys.New)
        self._add(menu, tr("Open files…"), partial(opening.choose_files, self, session), Keys.Open)
        self._add(menu, tr("Open a folder…"), partial(opening.choose_folder, self, session))
        self._add(menu, tr("Paste"), self._paste, Keys.Paste)
        opening.add_samples(menu.addMenu(tr("Samples")), session)
        self._recent = menu.addMenu(tr("Recent projects"))
        menu.aboutToShow.connect(self._fill_recent)
        menu.addSeparator()

        def has_work() -> object:
            return state.corpora or state.models

        self._add(menu, tr("Save"), partial(saving.save, self, session), Keys.Save, has_work)
        self._add(menu, tr("Save as…"), partial(saving.save_as, self, session), "Ctrl+Shift+S", has_work)
        self._add(menu, tr("Save the figure…"), self._save_figure, "Ctrl+Shift+E", lambda: state.scene.cloud_size)
        for label, documents in ((tr("Export word vectors…"), False), (tr("Export document vectors…"), True)):
            self._add(menu, label, partial(self._export, documents), when=partial(self._can_export, documents))
        menu.addSeparator()
        self._add(menu, tr("Clear the analysis cache…"), self._offer_to_clear_cache)
        self._add(menu, tr("Quit"), lambda: self.window().close(), "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_model(self, menu: QMenu) -> None:
        training, state = self._session.training, self._state
        self._add(menu, tr("Train"), training.start, "Ctrl+T", lambda: state.corpus)
        self._add(menu, tr("Pause or resume"), training.toggle_pause, "Ctrl+P", lambda: state.run)
        self._add(menu, tr("Stop and keep"), training.stop, "Ctrl+.", lambda: state.run)
        menu.addSeparator()
        for label, act in document_actions().items():
            self._add(menu, label, partial(act, self, self._session), when=partial(has_documents, self._session))

    def _fill_view(self, menu: QMenu) -> None:
        state = self._state
        for number, (page, label) in enumerate(page_titles().items(), 1):
            self._add(
                menu, label, partial(setattr, state, "page", page), f"Alt+{number}", partial(can_show, state, page)
            )
        menu.addSeparator()
        self._add(menu, tr("Search"), self._search, Keys.Find, lambda: state.model)
        tabs = {"neighbours": tr("Neighbours"), "analogy": tr("Analogy"), "documents": tr("Documents")}
        for number, (tab, label) in enumerate(tabs.items(), 1):
            self._add(menu, label, partial(self._show_tab, tab), f"Ctrl+{number}", lambda: state.model)
        menu.addSeparator()
        themes = {"": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
        self._add_choice(menu.addMenu(tr("Theme")), "theme", themes)
        self._add_choice(menu.addMenu("Language · 언어"), "language", LANGUAGES)

    def _fill_help(self, menu: QMenu) -> None:
        def tell(title: str, text: str) -> None:
            ask(self, title, text, {tr("Close"): lambda: None}, can_cancel=False)

        guide = tr(
            "Type a word to see its neighbours, a formula such as king - man + woman, or a whole sentence.\n\n"
            "On the map, drag to move, scroll to zoom and click a word to select it. The arrow keys, + and - do the "
            "same, and 0 shows the whole map.\n\n"
            "Right-click a word, a list or the map for more, such as saving it."
        )
        about = tr(
            "Your text never leaves this computer.\n\n"
            "MIT licence. Built with Qt for Python (LGPL) and Kiwi. Typeface: Pretendard, © Kil Hyung-jin (OFL). "
            "Samples: Korean and English Wikipedia contributors (CC BY-SA); KLUE YNAT, with headlines by Yonhap News "
            "(CC BY-SA 4.0); Naver Sentiment Movie Corpus (CC0)."
        )
        self._add(menu, tr("Quick guide"), partial(tell, tr("Quick guide"), guide), Keys.HelpContents)
        self._add(menu, tr("About"), partial(tell, f"Embedding Explorer {__version__}", about))

    def _add(
        self,
        menu: QMenu,
        label: str,
        act: Callable[[], object],
        keys: Keys | str = "",
        when: Callable[[], object] = lambda: True,
    ) -> QAction:
        action = menu.addAction(label, lambda: act())
        action.setShortcut(QKeySequence(keys))
        self._conditions[action] = when
        return action

    def _add_choice(self, menu: QMenu, field: str, choices: Mapping[str, str]) -> None:
        group = QActionGroup(menu)
        for value, label in choices.items():
            action = group.addAction(self._add(menu, label, partial(setattr, self._state, field, value)))
            action.setCheckable(True)
            action.setChecked(value == getattr(self._state, field))

    def _enable(self) -> None:
        for action, when in self._conditions.items():
            action.setEnabled(bool(when()))

    def _fill_recent(self) -> None:
        self._recent.clear()
        for path in self._session.preferences.recent:
            self._recent.addAction(no_mnemonic(path.name), partial(opening.open_paths, self, self._session, [path]))
        self._recent.setEnabled(not self._recent.isEmpty())

    def _paste(self) -> None:
        if open_it := opening.opener_of(self, self._session, QGuiApplication.clipboard().mimeData()):
            open_it()

    def _offer_to_clear_cache(self) -> None:
        size = cache_size()
        detail = tr(
            "It holds the words of texts opened before, so that they open at once next time ({size}). "
            "Projects do not depend on it.",
            size=memory(size) if size else "0 MB",
        )
        clear = partial(self._session.jobs.start, "cache", Job(call(clear_cache)))
        ask(self, tr("Clear the analysis cache?"), detail, {tr("Clear"): clear})

    def _can_export(self, documents: bool) -> bool:
        model = self._state.model
        return model in self._state.models and (model.view is not None if documents else model.has_words)

    def _export(self, documents: bool) -> None:
        if self._state.model:
            choose_vector_file(self, self._session, self._state.model, documents)

    def _save_figure(self) -> None:
        if view := self.window().findChild(MapView, "map"):
            choose_figure_file(view, self._session)

    def _search(self) -> None:
        self._state.page = "explore"
        if field := self.window().findChild(WordField, "search"):
            field.setFocus()
            field.selectAll()

    def _show_tab(self, tab: str) -> None:
        self._state.page, self._state.tab = "explore", tab
