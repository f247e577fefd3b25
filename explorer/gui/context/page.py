"""The Context page: one word, several meanings."""

from PySide6.QtWidgets import QSplitter

from explorer.gui.context.flow import Context
from explorer.gui.context.form import QuestionForm
from explorer.gui.context.lists import SenseLists
from explorer.gui.context.picture import UsePicture
from explorer.gui.session import Session
from explorer.gui.widgets.basics import scrolling


class ContextPage(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.form, self.picture, self.lists = QuestionForm(session), UsePicture(session), SenseLists(session)
        self.picture.view.document_clicked.connect(self.lists.point_out)
        for part in (scrolling(self.form), self.picture, self.lists):
            self.addWidget(part)
        self.setFocusProxy(self.form.word)
        self.setStretchFactor(1, 3)
        self.setStretchFactor(2, 1)
        self.setSizes([260, 680, 338])
        shown = session.part(Context).shown
        shown.watch(self, lambda: self.lists.setVisible(shown.use_map is not None), "use_map")
