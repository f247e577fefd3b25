"""Which column holds the text, which a label and which a title, judged by their values and their names."""

import re
from collections.abc import Sequence
from statistics import fmean

from explorer.corpus.reading.table import Batch, name_key


def _ending_in(words: str) -> re.Pattern[str]:
    """Matches "review", "review_text", "sentence1" and "리뷰내용", and not "review_id" or "context"."""
    return re.compile(rf"(?<![a-z])(?:{words.replace(' ', '|')})s?[\s_]?\d*$")


_TEXT = _ending_in(
    "text content body document review comment reply sentence abstract message tweet article paragraph description "
    "answer response feedback 본문 내용 텍스트 리뷰 댓글 문장 문서 후기 의견 초록 답변 응답 원문 기사"
)
_LABEL = _ending_in("label category class topic sentiment genre 라벨 레이블 분류 카테고리 범주 주제 감성 감정 장르")
_TITLE = _ending_in("title headline subject 제목 표제 헤드라인")
_KEYWORDS = _ending_in("keyword tag 키워드 태그")
_OTHER = _ending_in(
    "id no index date time url link name author user score rating source "
    "번호 순번 식별자 날짜 일자 일시 이름 작성자 평점 별점 점수 출처 언론사"
)
_NUMBER_DATE_OR_ADDRESS = re.compile(r"[-+(]?[$₩€£]?\d[\d\s.,:/+\-TZ%)]*|(?:https?://|www\.)\S+|[\w.+-]+@[\w.-]+")
_MOST_LABELS = 30


def is_value(cell: str) -> bool:
    """A number, a date or an address, as opposed to words."""
    return len(cell) < 2000 and _NUMBER_DATE_OR_ADDRESS.fullmatch(cell) is not None


def is_usual_name(cell: str) -> bool:
    """True of "Review Text" and "리뷰 내용", and not of "Great article"."""
    return 0 < len(cell) <= 30 and all(
        any(names.search(_words(word)) for names in (_TEXT, _LABEL, _TITLE, _KEYWORDS, _OTHER)) for word in cell.split()
    )


def guess_text(sample: Batch) -> str:
    """The column with the most prose, or the first of near equals. A telling name outweighs a moderate lead."""

    def merit(name: str) -> float:
        words = _words(name)
        if _TEXT.search(words):
            return 4 * _prose(sample[name]) + 0.5
        return _prose(sample[name]) / (20 if _KEYWORDS.search(words) else 4 if _OTHER.search(words) else 1)

    merits = {name: merit(name) for name in sample}
    return next(name for name in sample if merits[name] >= 0.85 * max(merits.values()))


def guess_label(sample: Batch, preferred: str | None) -> str | None:
    """A column named like a label, else `preferred`, else the first with a few values that repeat."""
    named = [name for name in sample if _LABEL.search(_words(name))]
    if named or preferred:
        return named[0] if named else preferred
    groups = [name for name in sample if _are_groups(sample[name]) and not _TITLE.search(_words(name))]
    return min(groups, key=lambda name: any(map(is_value, sample[name])), default=None)


def guess_title(sample: Batch) -> str | None:
    return next((name for name in sample if _TITLE.search(_words(name))), None)


def _words(name: str) -> str:
    return name_key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]))


def _prose(cells: Sequence[str]) -> float:
    """Roughly the words a row, counting a repeated cell once."""
    return sum(_word_count(cell[:2000]) for cell in dict.fromkeys(cells) if cell) / max(len(cells), 1)


def _word_count(cell: str) -> float:
    if is_value(cell):
        return 0
    words = len(cell.split())
    separators = sum(map(cell.count, ",;|#")) - cell.count(",,")
    if separators >= 2 and separators >= 0.6 * words:  # a list of keywords
        return 0.5
    return words if words > 1 else 0.2 if cell.isascii() else 0.2 + len(cell) / 8  # Korean is often typed unspaced


def _are_groups(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    few = 2 <= len(set(filled)) <= min(_MOST_LABELS, len(filled) / 2)
    return few and len(filled) >= len(cells) / 2 and fmean(map(len, filled)) <= 20
