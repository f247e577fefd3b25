import json

import pytest

from explorer.core.work import finish
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.view import make_view

TEXTS = ["배송이 빠르고, 포장도 좋아요", '다들 "최고" 라던데 배송이 늦어요', "포장도 좋아요; 배송이 빨라요"]
HEADER = ["id", "review"]
BODY = [[str(number), text] for number, text in enumerate(TEXTS)]
LAYOUTS = {
    "clean": ([], HEADER, BODY),
    "header case": ([], ["ID", "Review"], BODY),
    "empty rows": ([[]], HEADER, [BODY[0], [], [], *BODY[1:], []]),
    "title": ([["고객 리뷰"], []], HEADER, BODY),
}


@pytest.fixture
def save(write):
    def save(suffix, layout, encoding, line_end):
        above, header, body = LAYOUTS[layout]
        if suffix in ("jsonl", "txt"):  # no header, so nothing above it
            records = (row and json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) for row in body)
            lines = records if suffix == "jsonl" else (row and row[1] for row in body)
            return write(f"a.{suffix}", line_end.join(line or "" for line in lines), encoding)
        separator = "\t" if suffix == "tsv" else ";" if encoding == "cp949" else ","
        return write(f"a.{suffix}", [*above, header, *body], encoding, delimiter=separator, lineterminator=line_end)

    return save


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "xlsx", "txt"])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("cp949", "\r\n"), ("utf-16", "\r")])
def test_the_same_documents_tokens_and_vocabulary(save, read, suffix, layout, encoding, line_end):
    documents = read(save(suffix, layout, encoding, line_end))
    analysis = finish(analyse(documents.texts, AnalysisSettings(tokenizer="words")))
    view = finish(make_view(Corpus(documents, analysis), Cleaning(min_count=1)))
    assert list(documents.texts) == TEXTS
    assert (view.word_count, len(view.vocabulary), view.vocabulary.words[0]) == (13, 9, "배송이")
