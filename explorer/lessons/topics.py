"""LDA's Gibbs sampler, one word at a time."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from explorer.core.messages import mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Work
from explorer.lessons.lesson import Example, Lesson, Room, Text, Worked
from explorer.models.gibbs import Chain
from explorer.models.lda import LdaSettings
from explorer.models.result import PREPARING

_SWEEPS = 15
_ALPHA, _BETA = 0.3, LdaSettings().beta


@dataclass(frozen=True)
class TopicSettings(Settings):
    topics: int = setting(2, label="Number of topics", help="How many colours the words share.", low=2, high=4)
    seed: int = setting(
        1, label="Seed", help="Fixes every random choice; change it to see which results are chance.", low=1, high=9
    )


class Draw(NamedTuple):
    """The counts of all the other words, and the chances that they give each topic."""

    in_document: np.ndarray
    of_word: np.ndarray
    sizes: np.ndarray
    chances: np.ndarray


@dataclass(frozen=True, eq=False)
class Sampled(Worked):
    chain: Chain
    assignments: np.ndarray  # the topic of each place: at the start, and after each draw
    likelihoods: list[float]  # at the start, and after each sweep

    @property
    def moments(self) -> int:
        return len(self.assignments)

    def chain_at(self, moment: int, without: int | None = None) -> Chain:
        from explorer.kernels import lda

        words, documents, _ = self.chain.bands[0][0]
        kept = np.arange(len(words)) != without
        counts = lda.Counts.zeros(len(self.text.words), len(self.chain.lengths), self.settings.topics)
        lda.count_tokens(lda.Tokens(words[kept], documents[kept], self.assignments[moment][kept]), counts)
        return replace(self.chain, counts=counts)

    def draw(self, moment: int, place: int) -> Draw:
        chain, word, document = self.chain_at(moment, place), self.text.stream.ids[place], self.text.place(place)[0]
        topics = chain.topics()
        weights = chain.shares()[document] * topics.word_chances()[word]
        in_document = chain.counts.of_documents[document, : topics.count]
        return Draw(in_document, topics.word_counts[word], topics.sizes, weights / weights.sum())


def _work(text: Text, settings: TopicSettings) -> Work[Sampled]:
    rng = np.random.default_rng(settings.seed)
    chain = yield from Chain.random(text.stream, np.full(settings.topics, _ALPHA), _BETA, 1, rng)
    from explorer.kernels import lda

    [[tokens]] = chain.bands  # a text this small stays whole and in order
    singles = [lda.Tokens(*(column[at : at + 1] for column in tokens)) for at in range(len(tokens.words))]
    assignments, likelihoods = [tokens.topics.copy()], [chain.measure(fit_alpha=False)]
    for _ in range(_SWEEPS):
        yield PREPARING
        for token in singles:
            lda.resample(token, chain.counts, chain.alpha, chain.beta, 1, int(rng.integers(2**63)))
            assignments.append(tokens.topics.copy())
        likelihoods.append(chain.measure(fit_alpha=False))
    return Sampled(text, settings, chain, np.array(assignments), likelihoods)


TOPICS = Lesson(
    name="topics",
    tab=mark("Topics"),
    title=mark("Words find their topics"),
    prose={
        "": mark(
            "Every word starts with a random colour. Gibbs sampling then redraws one word at a time, favouring the "
            "colours of its own document and of the same word elsewhere. Play, and topics appear."
        )
    },
    examples=(
        Example(
            mark("Food and football"),
            "김치 찌개 두부 김치 국물\n축구 선수 경기 골 선수\n두부 국물 찌개 밥 김치\n"
            "경기 골 감독 축구 골\n밥 김치 국물 두부 밥\n감독 선수 축구 경기 감독\n선수 경기 밥 찌개 국물",
            TopicSettings(),
        ),
        Example(
            mark("Two kinds of bank"),
            "river bank water fish bank\nmoney bank loan cash bank\nfish water river bank boat\n"
            "loan cash bank money rate\nboat river bank fish water\nrate loan money bank cash",
            TopicSettings(),
        ),
    ),
    room=Room(lines=8, line_words=8, different_words=40),
    work=_work,
    milliseconds=50,
)
