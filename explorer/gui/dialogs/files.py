"""Asking for files. Nothing here blocks: the answer goes to `then`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from explorer.core.messages import tr
from explorer.gui.dialogs.asking import ask
from explorer.gui.preferences import Preferences


def ask_to_open(
    parent: QWidget,
    preferences: Preferences,
    patterns: str | None,
    then: Callable[[list[Path]], object],
    label: str = "",
) -> None:
    """Files that match the patterns, or with None a folder."""
    dialog = _dialog(parent, preferences, tr("Open files") if patterns else tr("Open a folder"))
    if patterns:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.setNameFilters(
            [f"{label or tr('Text, tables, vectors and projects')} ({patterns})", f"{tr('All files')} (*)"]
        )
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    else:
        dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    dialog.open()


def ask_to_save(
    parent: QWidget,
    preferences: Preferences,
    title: str,
    stem: str,
    kinds: Mapping[str, str],
    then: Callable[[Path, str], object],
) -> None:
    """`kinds` maps labels to suffixes. `then` gets the path, and the label that its suffix or the list chose."""
    filters = {f"{label} (*{suffix})": label for label, suffix in kinds.items()}

    def accept() -> None:
        path, chosen = Path(dialog.selectedFiles()[0]), filters[dialog.selectedNameFilter()]
        if named := next((label for label in (chosen, *kinds) if path.suffix.lower() == kinds[label]), None):
            then(path, named)
        else:  # Qt takes the end of a name such as "report v1.2" for a suffix.
            path = path.with_name(path.name + kinds[chosen])
            ask_before_replacing(parent, [path], partial(then, path, chosen))

    dialog = _dialog(parent, preferences, title)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(kinds.values())))
    dialog.selectFile("".join(letter if letter.isalnum() or letter in " -+." else "_" for letter in stem[:60]))
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(kinds[filters[name]]))
    dialog.accepted.connect(accept)
    dialog.open()


def ask_before_replacing(parent: QWidget, paths: Sequence[Path], then: Callable[[], object]) -> None:
    """For files that the file dialog has not asked about."""
    if taken := [path.name for path in paths if path.exists()]:
        ask(parent, tr("{name} already exists. Replace it?", name=taken[0]), "", {tr("Replace"): then})
    else:
        then()


def _dialog(parent: QWidget, preferences: Preferences, title: str) -> QFileDialog:
    def remember() -> None:
        preferences["folder"] = str(Path(dialog.selectedFiles()[0]).parent)

    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = next(
        name for name in (preferences["folder"], documents, str(Path.home()), ".") if name and Path(name).is_dir()
    )
    dialog = QFileDialog(parent.window(), title, folder)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Qt's own translation lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of type:"))
    dialog.accepted.connect(remember)
    return dialog
