"""The Compare page: scores, sweeps, and one space against another."""

from PySide6.QtWidgets import QFrame

from explorer.gui.session import Session


class ComparePage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
