"""The state, the job runner and the flows of one window."""

from collections.abc import Callable
from typing import Any, TypeVar

from explorer.core.worker import end_all_workers
from explorer.gui.flows.asking import Asking
from explorer.gui.flows.bookmarking import Bookmarking
from explorer.gui.flows.classifying import Classifying
from explorer.gui.flows.cleaning import Cleaner
from explorer.gui.flows.colours import Colours
from explorer.gui.flows.companions import Companions
from explorer.gui.flows.corpora import Corpora
from explorer.gui.flows.documents import DocumentSearch
from explorer.gui.flows.drawing import Drawing
from explorer.gui.flows.mapping import Mapping
from explorer.gui.flows.projects import Projects
from explorer.gui.flows.recovery import Recovery
from explorer.gui.flows.relating import Relating
from explorer.gui.flows.replaying import Replaying
from explorer.gui.flows.spaces import Spaces
from explorer.gui.flows.training import Training
from explorer.gui.jobs import Jobs
from explorer.gui.preferences import Preferences
from explorer.gui.state import State

T = TypeVar("T")


class Session:
    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self._parts: dict[object, Any] = {}
        self.state = state = State(language=preferences.language, theme=preferences["theme"])
        self.jobs = jobs = Jobs(failed=state.report)
        self.training = Training(state, jobs)
        self.corpora = Corpora(state, jobs, self.training)
        self.cleaner = Cleaner(state, jobs, self.training)
        self.spaces = Spaces(state, jobs)
        self.mapping = Mapping(state, jobs, self.spaces)
        self.colours = Colours(state, jobs, self.spaces)
        self.drawing = Drawing(state, jobs)
        self.classifying = Classifying(state, jobs)
        self.asking = Asking(state, jobs)
        self.relating = Relating(state, jobs)
        self.replaying = Replaying(state, jobs)
        self.bookmarking = Bookmarking(state, jobs, self.training, self.asking, self.replaying)
        self.companions = Companions(state, jobs)
        self.documents = DocumentSearch(state, jobs, self.spaces)
        self.projects = Projects(state, jobs, self.training, preferences)
        self.recovery = Recovery(state, jobs, self.projects, preferences.home / "recovery")
        state.watch(jobs, self._remember_appearance, "language", "theme")

    def part(self, make: Callable[["Session"], T]) -> T:
        """A page's own flow. It is made when first asked for, and outlives the page when that is built again."""
        if make not in self._parts:
            self._parts[make] = make(self)
        return self._parts[make]

    def end(self) -> None:
        self.jobs.end()
        end_all_workers()
        self.jobs.wait()
        self.recovery.discard()

    def _remember_appearance(self) -> None:
        self.preferences["theme"] = self.state.theme
        if self.state.language != self.preferences.language:  # Until it is chosen, it follows the system.
            self.preferences["language"] = self.state.language
