"""Texts to try on the Predict page."""

from explorer.core.messages import language
from explorer.encoders.catalogue import BERT, GPT, XLMR
from explorer.encoders.finding import Encoder
from explorer.space.model import Model
from explorer.space.predicting import task_of
from explorer.space.predictions import AROUND, BLANK
from explorer.storage.samples import example_queries

# For each sample: two beginnings, and a text with a blank.
_OF_SAMPLES = {
    "ko-wiki": ("이 도시는", "제2차 세계", "프랑스의 _는 파리이다"),
    "ko-news": ("코스피 외국인", "손흥민 시즌", "삼성전자 새 _ 출시"),
    "ko-reviews": ("배우들의 연기가 너무", "내 인생 최고의", "돈과 _이 아까운 영화"),
    "en-wiki": ("the capital of", "he was born in", "the second world _ ended in 1945"),
}
_BEGINNINGS = "The best thing about learning is", "She opened the door and", "Once upon a"
_BLANKS = "The capital of France is _.", "She plays the _ in a band.", "일본의 수도는 _이다."
_LINES_READ = 200


def examples(source: Model | Encoder) -> tuple[str, ...]:
    if isinstance(source, Encoder):
        blanks = _BLANKS[::-1] if language() == "ko" else _BLANKS
        return {GPT: _BEGINNINGS, BERT: blanks, XLMR: blanks}.get(source.name, (_BEGINNINGS[0], *blanks[:2]))
    assert source.corpus
    if task_of(source) == AROUND:
        return tuple(word for word in example_queries(source) if " - " not in word)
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
