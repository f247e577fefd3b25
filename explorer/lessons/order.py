"""Word order: what language models see in a sentence that its bag of words does not."""

import unicodedata
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from explorer.core.messages import UserError, mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Work
from explorer.lessons.lesson import Example, Lesson, Room, Text, Worked
from explorer.models.ngram import NGRAM, NgramSettings
from explorer.models.nplm import NPLM, NplmSettings
from explorer.models.word2vec import CBOW, Word2VecSettings
from explorer.space.model import Model
from explorer.space.predicting import from_contexts, sentence_chances
from explorer.space.predictions import Chance, Prediction, around_blank

MODEL_NAMES = {"maximum-likelihood": mark("Maximum likelihood"), "kneser-ney": mark("Kneser-Ney"), "nplm": mark("NPLM")}
_MOST_WORDS = 12  # of a sentence
_CANDIDATES = 6


@dataclass(frozen=True)
class OrderSettings(Settings):
    stage: str = setting(
        "order",
        label="Stage",
        help="Each stage builds on the one before it.",
        choices={"order": "Two orders", "unseen": "A new sentence", "blank": "A blank"},
    )
    model: str = setting(
        "kneser-ney",
        label="Model",
        help="The language model that is trained on the text.",
        choices=MODEL_NAMES,
        only_if=("stage", "order"),
    )
    sentence: str = setting(
        "", label="Sentence", help="If this is empty, the first line of the text is taken.", only_if=("stage", "order")
    )
    reordered: str = setting(
        "", label="In another order", help="If this is empty, the sentence is reversed.", only_if=("stage", "order")
    )
    unseen: str = setting(
        "",
        label="A new sentence",
        help="If this is empty, two lines of the text are spliced.",
        only_if=("stage", "unseen"),
    )
    gapped: str = setting(
        "",
        label="A sentence with ○ or _",
        help="If this is empty, the first word of the text is blanked.",
        only_if=("stage", "blank"),
    )
    window: int = setting(
        2,
        label="Window",
        help="How many words before a word, or on each side of a blank, the model sees.",
        low=1,
        high=4,
    )


class Scored(NamedTuple):
    model: str
    chances: list[Chance]  # of each word, and of the end

    @property
    def bits(self) -> float:
        return sum(each.bits for each in self.chances)

    @property
    def bag(self) -> list[str]:
        return sorted(each.word for each in self.chances)


@dataclass(frozen=True, eq=False)
class Ordered(Worked):
    sentences: list[Scored]


@dataclass(frozen=True, eq=False)
class Filled(Worked):
    before: list[str]
    after: list[str]
    prediction: Prediction


def _words(sentence: str) -> list[str]:
    words = unicodedata.normalize("NFC", sentence).split()
    if len(words) > _MOST_WORDS:
        raise UserError("The picture has room for a sentence of {count} words. Shorten it.", count=_MOST_WORDS)
    return words


def _spliced(text: Text) -> list[str]:
    """The start of one line and the end of another: likely enough, yet not in the text. Or else a line reversed."""
    lines = text.lines
    splices = (one[: len(one) // 2] + other[len(other) // 2 :] for one, other in permutations(lines, 2))
    return text.spell(next((each for each in splices if each not in lines), lines[0][::-1]))


def _train(text: Text, name: str, window: int) -> Work[Model]:
    if name == "nplm":
        return Model((yield from NPLM.train(text.stream, NplmSettings(window=window))), None)
    return Model((yield from NGRAM.train(text.stream, NgramSettings(order=window + 1, estimator=name))), None)


def _work(text: Text, settings: OrderSettings) -> Work[Worked]:
    text.require_pairs()
    first = text.spell(text.lines[0])
    if settings.stage == "blank":
        head, *tail = around_blank(settings.gapped)
        before, after = (_words(head), _words("".join(tail))) if settings.gapped.strip() else ([], first[1:])
        chosen = Word2VecSettings(
            output="softmax", window=settings.window, fixed_window=True, epochs=200, learning_rate=0.3
        )
        model = Model((yield from CBOW.train(text.stream, chosen)), None)
        return Filled(text, settings, before, after, from_contexts(model, before, after, _CANDIDATES))
    if settings.stage == "order":
        one = _words(settings.sentence) or first
        names, sentences = [settings.model], [one, _words(settings.reordered) or one[::-1]]
    else:
        names, sentences = list(MODEL_NAMES), [_words(settings.unseen) or _spliced(text)]
    scored = []
    for name in names:
        model = yield from _train(text, name, settings.window)
        scored += [Scored(name, sentence_chances(model, words)) for words in sentences]
    return Ordered(text, settings, scored)


ORDER = Lesson(
    name="order",
    tab=mark("Word order"),
    title=mark("Order matters"),
    prose={
        "order": mark(
            "A language model learns from the text how likely each word is after those before it. Two sentences with "
            "one bag of words can get very different probabilities."
        ),
        "unseen": mark(
            "Maximum likelihood gives 0 to any run of words that the text lacks, and one 0 sinks the sentence. "
            "Kneser-Ney falls back on shorter runs. NPLM has learned which words are alike."
        ),
        "blank": mark(
            "CBOW looks at both sides of a blank, and ranks every word of the text for it. It takes the mean of the "
            "words around, so their order is lost."
        ),
    },
    examples=(
        Example(
            mark("Word order"),
            "April is the cruelest month\nMay is the warmest month\nApril is wet\nthe month is long",
            OrderSettings(
                sentence="April is the cruelest month",
                reordered="the month is cruelest April",
                unseen="April is the warmest month",
            ),
        ),
        Example(
            mark("A new sentence"),
            "the cat is walking in the bedroom\na dog was running in a room\nthe cat is running in a room\n"
            "a dog is walking in a bedroom\nthe dog was walking in the room",
            OrderSettings("unseen", unseen="a cat was running in the bedroom", gapped="a ○ was running"),
            (0, 1),
        ),
        Example(
            mark("Filling a blank"),
            "소 잃고 외양간 고친다\n원숭이 도 나무 에서 떨어진다\n호랑이 도 제 말 하면 온다\n"
            "닭 잡아먹고 오리발 내민다\n고래 싸움 에 새우 등 터진다",
            OrderSettings("blank", unseen="호랑이 도 나무 에서 떨어진다", gapped="○ 잃고 외양간 고친다", window=3),
        ),
    ),
    room=Room(lines=30, line_words=_MOST_WORDS, different_words=200),
    work=_work,
)
