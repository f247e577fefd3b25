"""The groups of documents that are the same, or nearly."""

from PySide6.QtWidgets import QWidget

from explorer.core.messages import tr
from explorer.gui.actions.words import offer_table
from explorer.gui.dialogs.asking import Dialog
from explorer.gui.dialogs.comparing import ComparisonDialog
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Paragraph
from explorer.gui.widgets.document_list import DocumentList
from explorer.gui.widgets.titled import Titled
from explorer.space.documents import DocumentSpace, Similar
from explorer.space.duplicates import Duplicates


class DuplicatesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, space: DocumentSpace, groups: list[Duplicates]) -> None:
        super().__init__(parent, tr("Near-duplicates"))
        self.list = DocumentList(tr("Near-duplicates"))
        members = {group.documents[0]: group.documents for group in groups}
        rows = [Similar(group.documents[0], group.score, len(group.documents)) for group in groups]
        self.list.show_documents(space.view.corpus.documents, rows, tr("Similarity"))
        self.list.chosen.connect(lambda row: ComparisonDialog(self, session, space, members[row.document]).open())
        text = tr("{count:,} {count:group/groups}. Click one to compare its documents.", count=len(groups))
        summary = Paragraph(text if groups else tr("No two documents are nearly the same."), "muted")
        titled = Titled(self.list, offer_table(self.list, session))
        self.lay_out(summary, (titled, 1), answers={tr("Close"): lambda: None}, can_cancel=False)
        self.resize(640, 520)
