"""The Compare page's tabs that set one space against another."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.core.messages import tr
from explorer.gui.contrast.across_tab import AcrossTab
from explorer.gui.contrast.pair_tab import PairTab
from explorer.gui.contrast.seeds_tab import SeedsTab
from explorer.gui.session import Session


def contrast_tabs(session: Session) -> dict[str, Callable[[], QWidget]]:
    return {
        tr("Neighbours by model"): partial(AcrossTab, session),
        tr("Side by side"): partial(PairTab, session),
        tr("Real or noise"): partial(SeedsTab, session),
    }
