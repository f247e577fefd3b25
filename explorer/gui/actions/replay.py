"""The pace of training, and a replay on its way into a file."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from explorer.core.messages import tr
from explorer.gui.appearance import theme
from explorer.gui.dialogs.files import ask_to_save
from explorer.gui.session import Session
from explorer.gui.state import State
from explorer.gui.widgets.map_view import MapView
from explorer.gui.widgets.quantities import duration

_PACES = (15, 30, 60, 120)  # seconds


def fill_paces(menu: QMenu, state: State) -> None:
    group, paces = QActionGroup(menu), (0, *_PACES)
    for pace in paces:
        label = tr("Slow training to {time}", time=duration(pace)) if pace else tr("Train at full speed")
        action = group.addAction(menu.addAction(label, partial(setattr, state, "pace", pace)))
        action.setCheckable(True)
    state.watch(group, lambda: group.actions()[paces.index(state.pace)].setChecked(True), "pace")


def choose_animation_file(parent: QWidget, session: Session) -> None:
    def write(path: Path, _: str) -> None:
        if view := parent.window().findChild(MapView, "map"):
            session.projects.write(path, session.replaying.animation(path, view.viewport.size.toSize(), theme()))

    kinds = {"GIF": ".gif", "WebP": ".webp"}
    ask_to_save(parent, session.preferences, tr("Save the replay"), tr("Replay"), kinds, write)
