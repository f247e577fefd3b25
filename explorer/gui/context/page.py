"""The Context page: one word, several meanings."""

from PySide6.QtWidgets import QFrame

from explorer.gui.session import Session


class ContextPage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
