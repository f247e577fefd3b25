"""The help sheet. Its keys are read from the menus, so that it cannot disagree with them."""

from collections.abc import Sequence

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout, QWidget

from explorer.core.messages import tr
from explorer.gui.dialogs.asking import Dialog
from explorer.gui.widgets.basics import Label, Paragraph, column, frame, scrolling

_COLUMNS = 3


def show_guide(parent: QWidget, commands: Sequence[QAction]) -> None:
    guide = tr(
        "Type a word to see its neighbours, a formula such as king - man + woman, or a whole sentence. "
        "Search also completes from initial consonants, such as ㅎㄱ. Right-click a word, a list, a plot or the map "
        "for more, such as saving it."
    )
    keys = [
        (action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), action.text().rstrip("…"))
        for action in commands
        if not action.shortcut().isEmpty()
    ]
    pages = [pair for pair in keys if pair[0][-1].isdigit() and pair[0].startswith(("Alt", "⌥"))]
    keys = [pair for pair in keys if pair not in pages]
    keys += [
        (f"{pages[0][0]} … {pages[-1][0][-1]}", tr("Go to a page")),
        ("Page Down, Up", tr("Bookmarks, while presenting")),
        ("Esc", tr("Clear the search")),
        ("← ↑ → ↓", tr("Move the map (or drag)")),
        ("+  −", tr("Zoom (or scroll)")),
        ("0", tr("Show the whole map")),
        (tr("Shift+drag"), tr("Select points")),
    ]
    grid, height = QGridLayout(), -(-len(keys) // _COLUMNS)
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(7)
    for number, (key, meaning) in enumerate(keys):
        across, down = divmod(number, height)
        grid.addWidget(Label(key, "accent"), down, 2 * across)
        grid.addWidget(Label(meaning), down, 2 * across + 1)
        grid.setColumnStretch(2 * across + 1, 1)
    dialog = Dialog(parent, tr("Quick guide and keys"))
    sheet = scrolling(frame(column(Paragraph(guide), grid, None, spacing=14)))
    dialog.lay_out(sheet, answers={tr("Close"): lambda: None}, can_cancel=False)
    dialog.resize(900, 430)
    dialog.open()
