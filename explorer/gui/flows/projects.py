"""Saving and opening, and knowing whether anything is unsaved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from explorer.core.messages import Message
from explorer.core.work import Work
from explorer.gui.flows.flow import Flow
from explorer.gui.flows.training import Training
from explorer.gui.jobs import WRITING, Job, Jobs
from explorer.gui.preferences import Preferences
from explorer.gui.state import Notice, State
from explorer.maps.sight import Sight
from explorer.storage.project import Project, open_project, save_project


class Projects(Flow):
    def __init__(self, state: State, jobs: Jobs, training: Training, preferences: Preferences) -> None:
        super().__init__(state, jobs)
        self._training, self._preferences = training, preferences
        self._saved = Project()
        state.watch(self, self._compare, "corpora", "models", "bookmarks")

    @property
    def project(self) -> Project:
        state = self.state
        return Project(
            state.corpora,
            state.models,
            state.layouts,
            document_layouts=state.document_layouts,
            replays=state.replays,
            bookmarks=state.bookmarks,
            sight=state.sight,
            corpus=state.corpus,
            model=None if state.is_live else state.model,
        )

    def save(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        def saved(_: None) -> None:
            if self._saved is before:  # and so no other project has been opened meanwhile
                self._saved, self.state.path = project, path
                self._compare()
            self._preferences.remember(path)
            self.state.notice = Notice(Message("Saved {name}.", name=path.name))
            then()

        project, before = self.project, self._saved
        self.jobs.start(f"{WRITING}{path}", Job(save_project(project, path), saved))

    def write(self, path: Path, work: Work[object]) -> None:
        """Any other file."""

        def written(_: object) -> None:
            self.state.notice = Notice(Message("Saved {name}.", name=path.name))

        self.jobs.start(f"{WRITING}{path}", Job(work, written))

    def open(self, path: Path) -> None:
        self.jobs.start("open", Job(open_project(path), partial(self.show, path=path), quiet=True))

    def show(self, project: Project, path: Path | None = None) -> None:
        """In place of all that the window holds. A project with no path counts as unsaved."""
        state = self.state
        self.jobs.drop("open")
        self._training.abandon()
        self._training.use_defaults()
        state.corpora, state.models, state.layouts = project.corpora, project.models, project.layouts
        state.model = project.model or next(reversed(project.models), None)
        state.document_layouts, state.replays = project.document_layouts, project.replays
        state.corpus = project.corpus or next(iter(project.corpora), None)
        state.look_at(project.sight or Sight())
        state.subject = state.subject or ("documents" if state.model and state.model.result.has_documents else "words")
        state.tab = "documents" if state.shows_documents else "neighbours"
        state.bookmarks, state.slide, state.earlier_queries, state.later_queries = project.bookmarks, None, (), ()
        state.path, state.notice, state.start = path, None, None
        state.page = "explore" if project.corpora or project.models else "welcome"
        self._saved = project if path else Project()
        self._compare()
        if path:
            self._preferences.remember(path)

    def _compare(self) -> None:
        state, saved = self.state, self._saved
        state.is_modified = (state.corpora, state.models, state.bookmarks) != (
            saved.corpora,
            saved.models,
            saved.bookmarks,
        )
