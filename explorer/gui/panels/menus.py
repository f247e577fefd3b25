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
from explorer.gui.actions.replay import choose_animation_file, fill_paces
from explorer.gui.dialogs.asking import ask
from explorer.gui.dialogs.bookmarks import BookmarksDialog
from explorer.gui.dialogs.guide import show_guide
from explorer.gui.jobs import Job, call
from explorer.gui.pages import can_show, page_titles
from explorer.gui.panels.sentence_encoder import train_when_ready
from explorer.gui.session import Session
from explorer.gui.widgets.basics import no_mnemonic
from explorer.gui.widgets.grid import Grid
from explorer.gui.widgets.map_view import MapView
from explorer.gui.widgets.quantities import memory
from explorer.gui.widgets.word_field import WordField
from explorer.space.likeness import Likeness
from explorer.storage.analysis_cache import cache_size, clear_cache
from explorer.storage.project import Project

Keys = QKeySequence.StandardKey
_ALSO_WATCHED = ("replays", "subject", "bookmarks", "earlier_queries", "later_queries", "is_presenting", "finding")


class MenuBar(QMenuBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self._conditions: dict[QAction, Callable[[], object]] = {}
        self._fill_file(self.addMenu(tr("&File")))
        self._fill_model(self.addMenu(tr("&Model")))
        self._fill_view(self.addMenu(tr("&View")))
        self._fill_present(self.addMenu(tr("&Present")))
        self._fill_help(self.addMenu(tr("&Help")))
        self._state.watch(self, self._enable, "corpora", "corpus", "models", "model", "run", "scene", *_ALSO_WATCHED)

    @property
    def commands(self) -> list[QAction]:
        return list(self._conditions)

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
        self._add(
            menu,
            tr("Save the figure…"),
            self._save_figure,
            "Ctrl+Shift+E",
            lambda: len(state.scene.points) or self._heat_map,
        )
        self._add(
            menu, tr("Save the replay…"), partial(choose_animation_file, self, session), when=lambda: state.replay
        )
        for label, documents in ((tr("Export word vectors…"), False), (tr("Export document vectors…"), True)):
            self._add(menu, label, partial(self._export, documents), when=partial(self._can_export, documents))
        menu.addSeparator()
        self._add(menu, tr("Clear the analysis cache…"), self._offer_to_clear_cache)
        self._add(menu, tr("Quit"), lambda: self.window().close(), "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_model(self, menu: QMenu) -> None:
        training, state = self._session.training, self._state
        self._add(menu, tr("Train"), partial(train_when_ready, self, self._session), "Ctrl+T", lambda: state.corpus)
        self._add(menu, tr("Pause or resume"), training.toggle_pause, "Ctrl+P", lambda: state.run)
        self._add(menu, tr("Stop and keep"), training.stop, "Ctrl+.", lambda: state.run)
        fill_paces(menu.addMenu(tr("Pace")), state)
        self._add(menu, tr("Play or pause the replay"), self._session.replaying.toggle, "Ctrl+R", lambda: state.replay)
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
        asking = self._session.asking
        self._add(menu, tr("Previous query"), asking.go_back, Keys.Back, lambda: state.earlier_queries)
        self._add(menu, tr("Next query"), asking.go_forward, Keys.Forward, lambda: state.later_queries)
        tabs = {"neighbours": tr("Neighbours"), "analogy": tr("Analogy"), "documents": tr("Documents")}
        for number, (tab, label) in enumerate(tabs.items(), 1):
            self._add(menu, label, partial(self._show_tab, tab), f"Ctrl+{number}", lambda: state.model)
        menu.addSeparator()
        themes = {"": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
        self._add_choice(menu.addMenu(tr("Theme")), "theme", themes)
        self._add_choice(menu.addMenu("Language · 언어"), "language", LANGUAGES)

    def _fill_present(self, menu: QMenu) -> None:
        state, step = self._state, self._session.bookmarking.step
        self._add(menu, tr("Present"), lambda: setattr(state, "is_presenting", not state.is_presenting), "F5")
        self._add(
            menu,
            tr("Stop presenting"),
            partial(setattr, state, "is_presenting", False),
            "Esc",
            lambda: state.is_presenting,
        )
        menu.addSeparator()
        self._add(menu, tr("Bookmark this view"), self._bookmark, "Ctrl+D", lambda: state.model in state.models)
        self._steps = {
            "PgDown": self._add(menu, tr("Next bookmark"), partial(step, 1), when=lambda: state.bookmarks),
            "PgUp": self._add(menu, tr("Previous bookmark"), partial(step, -1), when=lambda: state.bookmarks),
        }
        self._add(
            menu,
            tr("Arrange bookmarks…"),
            lambda: BookmarksDialog(self, self._session).open(),
            when=lambda: state.bookmarks,
        )

    def _fill_help(self, menu: QMenu) -> None:
        def tell(title: str, text: str) -> None:
            ask(self, title, text, {tr("Close"): lambda: None}, can_cancel=False)

        about = tr(
            "Your text never leaves this computer.\n\n"
            "MIT licence. Built with Qt for Python (LGPL) and Kiwi. Typeface: Pretendard, © Kil Hyung-jin (OFL). "
            "Samples: Korean and English Wikipedia contributors (CC BY-SA); KLUE YNAT, with headlines by Yonhap News "
            "(CC BY-SA 4.0); Naver Sentiment Movie Corpus (CC0)."
        )
        self._add(menu, tr("Quick guide and keys"), lambda: show_guide(self, self.commands), Keys.HelpContents)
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
        for key, action in self._steps.items():  # A presenter's remote sends the bare keys, which lists need otherwise.
            action.setShortcuts([QKeySequence(f"Ctrl+{key}"), *[QKeySequence(key)] * self._state.is_presenting])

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
        return model in self._state.models and (
            model.view is not None and model.has_vectors if documents else model.has_words
        )

    def _export(self, documents: bool) -> None:
        if self._state.model:
            choose_vector_file(self, self._session, self._state.model, documents)

    @property
    def _heat_map(self) -> bool:
        return self._state.finding is not None and isinstance(self._state.finding.picture, Likeness)

    def _save_figure(self) -> None:
        picture = (
            self.window().findChild(Grid, "heat map") if self._heat_map else self.window().findChild(MapView, "map")
        )
        if picture:
            choose_figure_file(picture, self._session)

    def _bookmark(self) -> None:
        if view := self.window().findChild(MapView, "map"):
            self._session.bookmarking.add(view.chosen_camera)

    def _search(self) -> None:
        self._state.page = "explore"
        if field := self.window().findChild(WordField, "search"):
            field.setFocus()
            field.selectAll()

    def _show_tab(self, tab: str) -> None:
        self._state.page, self._state.tab = "explore", tab
