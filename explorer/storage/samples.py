"""The corpora that ship with the product, already analysed."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import as_file, files

from explorer.core.messages import Message, UserError, mark, tr
from explorer.core.work import Work
from explorer.corpus.corpus import Corpus
from explorer.maps.relations import Relations
from explorer.space.finder import as_list
from explorer.space.model import Model
from explorer.storage.project import SUFFIX, open_project

PREFIX = "sample:"
_EXAMPLES = 4
_COMPARED = 8


@dataclass(frozen=True)
class Sample:
    title: str
    summary: str
    queries: tuple[str, ...]  # worth trying first
    relations: Relations


SAMPLES = {
    "ko-wiki": Sample(
        mark("Korean Wikipedia"),
        mark("The openings of 3,000 articles"),
        ("한국 - 서울 + 도쿄", "행성", "세종", "축구"),
        Relations(
            across="과학 - 예술",
            up="현대 - 고대",
            pairs="한국 서울, 일본 도쿄, 프랑스 파리, 독일 베를린, 영국 런던, 중국 베이징, 러시아 모스크바",
            words="피아노, 바이올린, 비올라, 축구, 클라리넷, 오보에",
        ),
    ),
    "ko-news": Sample(
        mark("Korean news"),
        mark("21,000 headlines in 7 topics"),
        ("스마트폰", "손흥민", "코스피", "태풍"),
        Relations(
            across="코스피 - 감독",
            up="대통령 - 스마트폰",
            on_axes="증시, 주가, 환율, 실적, 야구, 축구, 우승, 청와대, 국회, 총리, 갤럭시, 아이폰, 출시",
            pairs="미국 트럼프, 중국 시진핑, 일본 아베, 러시아 푸틴, 북한 김정은",
            words="코스피, 코스닥, 증시, 태풍, 주가, 외국인",
        ),
    ),
    "ko-reviews": Sample(
        mark("Korean film reviews"),
        mark("24,000 reviews, positive and negative"),
        ("지루하다", "감동", "배우", "최고"),
        Relations(
            across="최고 - 최악",
            up="슬프다 - 웃기다",
            on_axes="명작, 걸작, 감동, 눈물, 여운, 이별, 코미디, 개그, 유쾌하다, 유치하다, 억지, 아깝다",
            pairs="최고 최악, 명작 졸작, 재밌다 재미없다, 좋다 싫다",
            words="지루하다, 유치하다, 뻔하다, 감동, 식상하다, 진부하다",
        ),
    ),
    "en-wiki": Sample(
        mark("English Wikipedia"),
        mark("The openings of 1,800 articles"),
        ("france - paris + berlin", "piano", "physics", "football"),
        Relations(
            across="science - art",
            up="modern - ancient",
            pairs="france paris, germany berlin, japan tokyo, italy rome, russia moscow, spain madrid",
            words="piano, violin, guitar, football, orchestra, drums",
        ),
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


def example_queries(model: Model) -> Sequence[str]:
    sample = _sample_of(model)
    return sample.queries if sample else _common_words(model)[:_EXAMPLES]


def example_relations(model: Model) -> Relations:
    sample = _sample_of(model)
    return sample.relations if sample else Relations(words=as_list(_common_words(model)[:_COMPARED]))


def _sample_of(model: Model) -> Sample | None:
    return SAMPLES.get(model.corpus.sample or "") if model.corpus else None


def _common_words(model: Model) -> list[str]:
    """The very commonest, and the shortest, say little."""
    words = model.vocabulary.words[:600]
    later = [word for word in words[len(words) // 4 :] if word.isalpha()]
    return [word for word in later if len(word) > (5 if word.isascii() else 1)] or later or words
