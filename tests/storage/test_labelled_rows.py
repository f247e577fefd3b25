import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st

from explorer.core.work import finish
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.column_groups import RowGroups
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.reading import ReadOptions, read_documents
from explorer.storage.labelled_rows import labelled_rows
from explorer.storage.project import Project, open_project, save_project


@given(st.lists(st.sampled_from(["", "good film", "bad film", "long day"]), max_size=12), st.booleans())
def test_the_export_lines_up_with_the_table_also_after_saving(tmp_path_factory, texts, drop_duplicates):
    assume(any(texts))
    folder = tmp_path_factory.mktemp("rows")
    lines = [f"{number},{text},r{number}" for number, text in enumerate(texts)]
    (folder / "t.csv").write_text("\n".join(["id,review,code", *lines]))
    options = ReadOptions(("review",), header_row=1, drop_duplicates=drop_duplicates)
    documents = finish(read_documents([folder / "t.csv"], options))
    corpus = Corpus(documents, finish(analyse(documents.texts, AnalysisSettings())))
    finish(save_project(Project({corpus: Cleaning()}), folder / "p.embx"))
    (reopened,) = finish(open_project(folder / "p.embx")).corpora

    header, rows = labelled_rows(reopened, {"found": RowGroups(["x"], np.zeros(len(documents), np.int32))})
    is_read = [text and not (drop_duplicates and text in texts[:number]) for number, text in enumerate(texts)]
    assert header == ["id", "review", "code", "found"]
    assert list(rows) == [[n, text or None, f"r{n}", "x" if is_read[n] else None] for n, text in enumerate(texts)]
