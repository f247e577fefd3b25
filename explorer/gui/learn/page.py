"""The Learn page: each method, number by number."""

from PySide6.QtWidgets import QFrame

from explorer.gui.session import Session


class LearnPage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
