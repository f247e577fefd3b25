"""A drop-down list of the columns by which documents can be grouped."""

from explorer.corpus.documents import Documents
from explorer.gui.widgets.basics import Choice


class ColumnChoice(Choice):
    def offer_columns(self, documents: Documents | None) -> None:
        """The earlier choice stays if it can; otherwise the label is chosen, or the first."""
        names = documents.grouping_columns if documents else []
        wanted = self.value, documents.label_column if documents else None, *names
        self.offer({name: name for name in names})
        self.show_value(next((name for name in wanted if name in names), None))
