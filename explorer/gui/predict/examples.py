"""Texts to try on the Predict page."""

from explorer.encoders.finding import Encoder
from explorer.gui.panels.prompt import examples as words_to_try
from explorer.space.model import Model
from explorer.space.predicting import task_of
from explorer.space.predictions import AROUND, BLANK

# For each sample: two beginnings, and a text with a blank.
_OF_SAMPLES = {
    "ko-wiki": ("이 도시는", "제2차 세계", "프랑스의 _는 파리이다"),
    "ko-news": ("코스피 외국인", "손흥민 시즌", "삼성전자 새 _ 출시"),
    "ko-reviews": ("배우들의 연기가 너무", "내 인생 최고의", "시간 _ 줄 모르고 봤다"),
    "en-wiki": ("the capital of", "he was born in", "the second world _ ended in 1945"),
}
_OF_ENCODERS = ("The capital of France is", "I went to the _ to borrow a book.", "한국의 수도는 _이다.")
_LINES_READ = 200


def examples(source: Model | Encoder) -> tuple[str, ...]:
    if isinstance(source, Encoder) or source.corpus is None:
        return _OF_ENCODERS
    if task_of(source) == AROUND:
        return tuple(word for word in words_to_try(source) if " - " not in word)
    if source.corpus.sample in _OF_SAMPLES:
        return _OF_SAMPLES[source.corpus.sample][2 * (task_of(source) == BLANK) :]
    texts = source.corpus.documents.texts
    lines = (texts[number][:200].partition("\n")[0].split() for number in range(min(len(texts), _LINES_READ)))
    found: dict[str, None] = {}
    for words in (words for words in lines if len(words) > 2 and not any("_" in word for word in words[:5])):
        is_blank = task_of(source) == BLANK or len(found) == 2
        found[" ".join([words[0], "_", *words[2:5]] if is_blank else words[:2])] = None
        if len(found) == 3:
            break
    return tuple(found)
