"""The window's pages, and when each has something to show."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.core.messages import mark, tr
from explorer.gui.state import State


class Page(NamedTuple):
    title: str
    maker: str  # Named, not imported, so that the window opens before the pages load.
    has_content: Callable[[State], object] = lambda state: True
    is_for_audience: bool = False  # or else presenting turns to the map


def _has_corpus(state: State) -> bool:
    return state.corpus is not None


def _has_project(state: State) -> bool:
    return state.corpus is not None or bool(state.models)


PAGES = {
    "welcome": Page(mark("Start"), "explorer.gui.panels.welcome:WelcomePage"),
    "corpus": Page(mark("Corpus"), "explorer.gui.panels.corpus:CorpusPage", _has_corpus),
    "explore": Page(mark("Explore"), "explorer.gui.panels.explore:ExplorePage", _has_project),
    "topics": Page(mark("Topics"), "explorer.gui.panels.topics:TopicsPage", _has_corpus),
    "classify": Page(mark("Classify"), "explorer.gui.panels.classifier:ClassifierPage", _has_corpus),
    "compare": Page(mark("Compare"), "explorer.gui.compare.page:ComparePage", _has_project, True),
    "predict": Page(mark("Predict"), "explorer.gui.predict.page:PredictPage", is_for_audience=True),
    "context": Page(mark("Context"), "explorer.gui.context.page:ContextPage", is_for_audience=True),
    "learn": Page(mark("Learn"), "explorer.gui.learn.page:LearnPage", is_for_audience=True),
}


def page_titles() -> dict[str, str]:
    return {name: tr(page.title) for name, page in PAGES.items()}


def can_show(state: State, page: str) -> bool:
    return bool(PAGES[page].has_content(state))
