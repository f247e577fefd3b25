"""A typed, pasted or loaded list of words."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from explorer.core.messages import UserError, as_user_error, tr
from explorer.corpus.word_lists import read_list
from explorer.gui.dialogs.asking import Dialog
from explorer.gui.dialogs.files import ask_to_open
from explorer.gui.jobs import Job, call
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Paragraph, button, row


class WordListDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        title: str,
        explanation: str,
        text: str,
        parse: Callable[[str], Any],
        then: Callable[[Any], object],
    ) -> None:
        super().__init__(parent, title)
        self._session, self._parse = session, parse
        self.text, self.problem = QPlainTextEdit(text, tabChangesFocus=True), Paragraph(look="error")
        self.text.setAccessibleName(title)
        self.load = button(tr("Add from a file…"), self._choose_file, "link")
        parts = Paragraph(title, "headline"), Paragraph(explanation, "muted"), (self.text, 1), row(self.load, None)
        self.lay_out(*parts, self.problem, answers={tr("Apply"): lambda: then(self._parsed)})
        self.resize(460, 480)

    def is_ready(self) -> bool:
        try:
            self._parsed = self._parse(self.text.toPlainText())
        except UserError as problem:
            self.problem.setText(str(problem))
            return False
        return True

    def done(self, result: int) -> None:
        self._session.jobs.drop("word list")
        super().done(result)

    def _choose_file(self) -> None:
        def load(paths: list[Path]) -> None:
            work = call(lambda: "\n".join(map(read_list, paths)))
            job = Job(
                work, self.text.appendPlainText, failed=lambda error: self.problem.setText(str(as_user_error(error)))
            )
            self._session.jobs.start("word list", job)

        ask_to_open(self, self._session.preferences, "*.txt *.csv *.tsv *.dic", load)
