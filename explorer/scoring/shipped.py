"""The tests that come with the program, and those that fit a model."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import as_file, files

from explorer.core.messages import Message, UserError, mark
from explorer.core.work import finish
from explorer.corpus.view import View
from explorer.corpus.vocabulary import Vocabulary
from explorer.scoring.exams import Analogies, Labels, Pairs
from explorer.scoring.reading import read_exam
from explorer.space.model import Model

PREFIX = "test:"
SHIPPED = {
    "ko-meaning": (mark("Analogies: meaning"), "kor_analogy_semantic.txt"),
    "ko-grammar": (mark("Analogies: grammar"), "kor_analogy_syntactic.txt"),
    "ko-words": (mark("Word similarity"), "kor_ws353.csv"),
    "ko-sentences": (mark("Sentence similarity"), "sts-test.tsv"),
    "en-analogies": (mark("English analogies"), "english_analogies.txt"),
}
_TELLING_WORDS = 1000
_KOREAN_SHARE = 0.2


@cache
def shipped(key: str) -> Analogies | Pairs:
    if key not in SHIPPED:
        names = ", ".join(PREFIX + each for each in SHIPPED)
        raise UserError("There is no test called {name}. Choose one of {names}.", name=PREFIX + key, names=names)
    title, name = SHIPPED[key]
    with as_file(files("explorer.sample_data") / "tests" / name) as path:
        exam = replace(finish(read_exam(path)), name=Message(title))
    if isinstance(exam, Analogies):  # The Korean files' headings end in English.
        return replace(exam, sections=[name.removesuffix(" (15 pairs)") for name in exam.sections])
    return exam


def keys_for(vocabularies: Iterable[Vocabulary]) -> list[str]:
    """Of the shipped tests in their languages."""
    languages = {language_of(each.words) for each in vocabularies}
    return [key for key in SHIPPED if key[:2] in languages]


def labels_of(models: Iterable[Model | View]) -> list[Labels]:
    corpora = dict.fromkeys(model.corpus for model in models)
    return [Labels(each, each.documents.label_column) for each in corpora if each and each.documents.label_column]


def language_of(words: Sequence[str]) -> str:
    words = words[:_TELLING_WORDS]
    return "ko" if len(re.findall("^[가-힣]", "\n".join(words), re.MULTILINE)) > _KOREAN_SHARE * len(words) else "en"
