"""The Predict page: what a language model expects next."""

from PySide6.QtWidgets import QFrame

from explorer.gui.session import Session


class PredictPage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
