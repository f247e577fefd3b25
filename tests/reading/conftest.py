import csv
import io

import openpyxl
import pytest

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.corpus.reading import ReadOptions, preview, read_documents


@pytest.fixture
def write(tmp_path):
    """Saves bytes, text, or rows of cells in the format that the name asks for."""

    def write(name, content, encoding="utf-8", **dialect):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix.lower() == ".xlsx" and not isinstance(content, bytes):
            workbook = openpyxl.Workbook()
            workbook.remove(workbook.active)
            for title, rows in (content if isinstance(content, dict) else {"Sheet1": content}).items():
                sheet = workbook.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            workbook.save(path)
            return path
        if isinstance(content, list):
            text = io.StringIO()
            csv.writer(text, **dialect).writerows(content)
            content = text.getvalue()
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


def contents(documents):
    columns = {name: list(cells) for name, cells in documents.columns.items()}
    return list(documents.texts), columns, documents.label_column, documents.title_column, documents.skipped


@pytest.fixture
def read():
    """Reads, and holds every read to its preview and to the options that the preview resolved."""

    def read(*paths, **options):
        documents = finish(read_documents(paths, ReadOptions(**options)))
        shown = preview(paths, ReadOptions(**options))
        texts = [text for text in shown.texts if text]
        assert texts == [documents.texts[index][:2000] for index in range(len(texts))]
        assert contents(finish(read_documents(paths, shown.options))) == contents(documents)
        assert all(len(cells) == len(documents) for cells in documents.columns.values())
        return documents

    return read


@pytest.fixture
def refusal():
    def refusal(*paths, **options):
        with pytest.raises(UserError) as error:
            finish(read_documents(paths, ReadOptions(**options)))
        return str(error.value)

    return refusal
