"""Lets any picture be saved as a figure, without its knowing how."""

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from explorer.core.messages import tr
from explorer.gui.widgets.basics import passing_menu


class FigureWanted(QEvent):
    """Sent to the main window."""

    TYPE = QEvent.Type(QEvent.registerEventType())

    def __init__(self, picture: QWidget) -> None:
        super().__init__(self.TYPE)
        self.picture = picture


def add_saving(menu: QMenu, picture: QWidget) -> None:
    def save() -> None:
        window = picture.window()
        while not isinstance(window, QMainWindow) and (parent := window.parentWidget()):
            window = parent.window()
        QCoreApplication.sendEvent(window, FigureWanted(picture))

    menu.addAction(tr("Save the figure…"), save)


def offer_saving(picture: QWidget) -> None:
    """On a right click."""

    def open_menu(place: QPoint) -> None:
        menu = passing_menu(picture)
        add_saving(menu, picture)
        menu.popup(picture.mapToGlobal(place))

    picture.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    picture.customContextMenuRequested.connect(open_menu)
