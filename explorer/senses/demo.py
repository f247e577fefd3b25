"""Sentences of four homonyms, written and labelled by a language model."""

from importlib.resources import files
from pathlib import Path

from explorer.core.messages import mark
from explorer.core.work import Work
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.reading import ReadOptions, read_documents
from explorer.corpus.view import View, make_view

PATH = Path(str(files("explorer.sample_data") / "homonyms.tsv"))
WORDS = ("배", "눈", "밤", "bank")
# Worth a try in a person's own text.
HOMONYMS: tuple[str, ...] = (*WORDS, "경기", "사과", "다리", "기사", "수도", "사고", "부상", "공사", "시장", "차", "말")
HOMONYMS += ("right", "light", "play", "left", "party", "second")
SENSES = {
    "belly": mark("belly"),
    "pear": mark("pear"),
    "boat": mark("boat"),
    "times": mark("times, -fold"),
    "eye": mark("eye"),
    "snow": mark("snow"),
    "night": mark("night"),
    "chestnut": mark("chestnut"),
    "money": mark("for money"),
    "river": mark("of a river"),
}


def demo_view() -> Work[View]:
    documents = yield from read_documents([PATH], ReadOptions(text_columns=("text",), label_column="sense"))
    corpus = Corpus(documents, (yield from analyse(documents.texts, AnalysisSettings())))
    return (yield from make_view(corpus, Cleaning()))
