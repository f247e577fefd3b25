"""The window's pages, and when each has something to show."""

from explorer.core.messages import tr
from explorer.gui.state import State


def page_titles() -> dict[str, str]:
    return {
        "welcome": tr("Start"),
        "corpus": tr("Corpus"),
        "explore": tr("Explore"),
        "topics": tr("Topics"),
        "classify": tr("Classify"),
    }


def can_show(state: State, page: str) -> bool:
    return page == "welcome" or state.corpus is not None or (page == "explore" and bool(state.models))
