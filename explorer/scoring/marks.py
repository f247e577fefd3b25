"""How a model answered each question, and the score that follows, with its 95% interval."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from explorer.scoring.exams import Analogies, Exam, Pairs

_Z = 1.959964
_FEWEST_PAIRS = 4  # for an interval
_FEWEST_TO_COMPARE = 10


class Score(NamedTuple):
    """NaN where too few questions are answered."""

    value: float
    low: float
    high: float
    answered: int
    questions: int

    @property
    def exists(self) -> bool:
        return not math.isnan(self.value)


@dataclass(frozen=True, eq=False)
class Marks:
    """A value for each question in each array."""

    exam: Exam
    is_asked: np.ndarray  # All are, but for the documents that train a classifier.
    is_answered: np.ndarray
    values: np.ndarray  # a pair's cosine; otherwise 1 if right and 0 if wrong
    sections: Sequence[str] = ()
    section_of: np.ndarray | None = None
    choices: Sequence[str] = ()  # the words or labels that an answer may be
    answers: np.ndarray | None = None  # places among them, or -1 where there was none to give

    def score(self, among: np.ndarray | None = None) -> Score:
        asked = self.is_asked if among is None else self.is_asked & among
        taken = asked & self.is_answered
        estimate = self._correlation(taken) if isinstance(self.exam, Pairs) else self._accuracy(taken)
        return Score(*estimate, int(taken.sum()), int(asked.sum()))

    def answer(self, question: int) -> str:
        return self.choices[self.answers[question]] if self.answers is not None and self.answers[question] >= 0 else ""

    def rank_gaps(self) -> np.ndarray:
        """How much higher the model ranks each answered pair than people do, from -1 to 1."""
        people, model = self._ranks(self.is_answered)
        return (model - people) / max(1, len(people) - 1)

    def influences(self, taken: np.ndarray) -> np.ndarray:
        """How far each of these questions pulls the score. They add up to zero."""
        if not isinstance(self.exam, Pairs):
            return (self.values[taken] - self.values[taken].mean()) / taken.sum()
        people, model = (ranks / (ranks.std() or 1) for ranks in self._ranks(taken))
        return (people * model - np.mean(people * model) * (people**2 + model**2) / 2) / len(people)

    def _ranks(self, taken: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        assert isinstance(self.exam, Pairs)
        return _centred_ranks(self.exam.ratings[taken]), _centred_ranks(self.values[taken])

    def _correlation(self, taken: np.ndarray) -> tuple[float, float, float]:
        """Spearman's ρ, with Fisher's interval at Bonett and Wright's width."""
        people, model = self._ranks(taken)
        if not (people.any() and model.any()):
            return math.nan, math.nan, math.nan
        rho = float(np.clip(people @ model / math.sqrt((people @ people) * (model @ model)), -1, 1))
        if len(people) < _FEWEST_PAIRS:
            return rho, -1.0, 1.0
        # A perfect order of a few pairs is no certainty: it counts as one swap of neighbours.
        nearly = 1 - 12 / (len(people) ** 3 - len(people))
        centre, reach = math.atanh(np.clip(rho, -nearly, nearly)), _Z * math.sqrt((1 + rho**2 / 2) / (len(people) - 3))
        return rho, min(rho, math.tanh(centre - reach)), max(rho, math.tanh(centre + reach))

    def _accuracy(self, taken: np.ndarray) -> tuple[float, float, float]:
        """Wilson's interval, for as many independent questions as these are worth."""
        if not taken.any():
            return math.nan, math.nan, math.nan
        share, worth = float(self.values[taken].mean()), float(taken.sum())
        if 0 < share < 1:
            worth = share * (1 - share) / _variance(self.exam, taken, self.influences(taken))
        elif isinstance(self.exam, Analogies):
            worth = min(worth, len(np.unique(self.exam.facts[taken])))
        pull = _Z**2 / worth
        centre, reach = share + pull / 2, math.sqrt(pull * share * (1 - share) + pull**2 / 4)
        return share, max(0.0, (centre - reach) / (1 + pull)), min(1.0, (centre + reach) / (1 + pull))


def _centred_ranks(values: np.ndarray) -> np.ndarray:
    """Ties share their mean rank. Importing SciPy's rankdata would stall the window."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts + len(values)) / 2)[places]


def _variance(exam: Exam, taken: np.ndarray, influences: np.ndarray) -> float:
    """Analogies that share a fact succeed and fail together, so they vary more than as many separate ones."""
    separate = float(influences @ influences)
    if not isinstance(exam, Analogies):
        return separate
    facts = np.sort(exam.facts[taken])
    by_fact = np.bincount(facts.ravel(), np.repeat(influences, 2))
    by_both = np.bincount(np.unique(facts @ np.array([len(by_fact), 1]), return_inverse=True)[1], influences)
    # A few facts show less than their true spread. The factor is exact for a test of every fact with every other.
    count = len(np.unique(facts))
    correction = count * (count - 1) / ((count - 2) * (count - 3)) if count > 3 else 1
    return max(separate, float(by_fact @ by_fact - by_both @ by_both) * correction)


class Standing(NamedTuple):
    score: Score  # the mean over its runs
    runs: list[float]
    is_leading: bool  # the best, or not clearly below it


def standings(entrants: Sequence[Sequence[Marks]]) -> list[Standing]:
    """Each entrant has one run or several, all of one test. They are compared on the questions that all answered.

    A run that answered none is no obstacle to the others.
    """
    able = [marks for runs in entrants for marks in runs if marks.is_answered.any()]
    shared = np.logical_and.reduce([marks.is_answered for marks in able]) if able else None
    found, pulls = [], {}
    for number, runs in enumerate(entrants):
        scores = np.array([marks.score(shared)[:4] for marks in runs])
        value, low, high, answered = scores.mean(axis=0).tolist()
        score = Score(value, low, high, round(answered), int(runs[0].is_asked.sum()))
        found.append(Standing(score, scores[:, 0].tolist(), False))
        if score.exists and shared is not None:
            pulls[number] = np.mean([marks.influences(shared) for marks in runs], axis=0)
    if shared is None or not pulls:
        return found
    best = max(pulls, key=lambda number: found[number].score.value)
    # The more rivals, the likelier one falls behind by chance (Bonferroni).
    reach = NormalDist().inv_cdf(1 - 0.025 / max(1, len(pulls) - 1))
    for number, own in pulls.items():
        variance = _variance(able[0].exam, shared, pulls[best] - own)
        for values in (found[best].runs, found[number].runs):
            variance += float(np.var(values, ddof=1)) / len(values) if len(values) > 1 else 0
        gap = found[best].score.value - found[number].score.value
        is_too_few = found[best].score.answered < _FEWEST_TO_COMPARE
        found[number] = found[number]._replace(is_leading=is_too_few or gap <= reach * math.sqrt(variance))
    return found
