"""The corpora that ship with the product, already analysed."""

from dataclasses import dataclass
from importlib.resources import as_file, files

from explorer.core.messages import Message, UserError, mark, tr
from explorer.core.work import Work
from explorer.corpus.corpus import Corpus
from explorer.storage.project import SUFFIX, open_project

PREFIX = "sample:"


@dataclass(frozen=True)
class Sample:
    title: str
    summary: str
    queries: tuple[str, ...]  # worth trying first


SAMPLES = {
    "ko-wiki": Sample(
        mark("Korean Wikipedia"),
        mark("The openings of 3,000 articles"),
        ("한국 - 서울 + 도쿄", "피아노", "세종", "축구"),
    ),
    "ko-news": Sample(
        mark("Korean news"),
        mark("21,000 headlines in 7 topics"),
        ("스마트폰", "손흥민", "코스피", "태풍"),
    ),
    "ko-reviews": Sample(
        mark("Korean film reviews"),
        mark("24,000 reviews, positive and negative"),
        ("지루하다", "감동", "배우", "최고"),
    ),
    "en-wiki": Sample(
        mark("English Wikipedia"),
        mark("The openings of 1,800 articles"),
        ("france - paris + berlin", "piano", "physics", "football"),
    ),
}


def open_sample(key: str) -> Work[Corpus]:
    if key not in SAMPLES:
        names = ", ".join(PREFIX + name for name in SAMPLES)
        raise UserError("There is no sample called {key}. The samples are: {names}.", key=key, names=names)
    with as_file(files("explorer.sample_data") / (key + SUFFIX)) as path:
        project = yield from open_project(path, Message("Opening {name}", name=Message(SAMPLES[key].title)))
    return next(iter(project.corpora))


def corpus_title(corpus: Corpus) -> str:
    return tr(SAMPLES[corpus.sample].title) if corpus.sample in SAMPLES else corpus.documents.name
