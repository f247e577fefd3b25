"""From counts of words near words to PMI, PPMI and the SVD, and what GloVe and Swivel make of the same counts."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.core.messages import mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Work
from explorer.lessons.lesson import Example, Lesson, Room, Text, Worked, dense
from explorer.lessons.step import SAME_COMPANY
from explorer.lessons.window import radius_setting
from explorer.models.cooccurrence import count_cooccurrences
from explorer.models.glove import GLOVE, GloveSettings, count_weights
from explorer.models.ppmi import pmi_matrix, ppmi_matrix
from explorer.models.svd import Svd, truncated_svd
from explorer.models.swivel import SWIVEL, SwivelSettings, confidence

_MOST_WORDS = 12
_PASSES = 2
_TRAINING: dict[str, Any] = {"dim": 2, "epochs": 200}


@dataclass(frozen=True)
class CompanySettings(Settings):
    stage: str = setting(
        "counts",
        label="Stage",
        help="Each stage builds on the one before it.",
        choices={"counts": "Counts", "pmi": "PMI", "ppmi": "PPMI", "svd": "SVD", "glove": "GloVe", "swivel": "Swivel"},
    )
    window: int = radius_setting(1)
    rank: int = setting(
        2,
        label="Rank k",
        help="How many of the strongest dimensions are kept.",
        low=1,
        high=_MOST_WORDS,
        only_if=("stage", "svd"),
    )
    x_max: int = setting(
        10,
        label="Count for full weight",
        help="Pairs seen this often get full weight, and rarer pairs less.",
        low=1,
        high=20,
        only_if=("stage", "glove"),
    )


@dataclass(frozen=True, eq=False)
class Weighed(Worked):
    counts: np.ndarray
    totals: np.ndarray
    pmi: np.ndarray  # minus infinity for a pair that never occurs
    ppmi: np.ndarray

    def by_chance(self, word: int, context: int) -> float:
        return float(self.totals[word] * self.totals[context] / self.totals.sum())


@dataclass(frozen=True, eq=False)
class Reduced(Weighed):
    svd: Svd

    @property
    def rank(self) -> int:
        return min(self.settings.rank, len(self.svd.values))

    @property
    def rebuilt(self) -> np.ndarray:
        left, values, right = (part[..., : self.rank] for part in self.svd)
        return left * values @ right.T

    @property
    def vectors(self) -> np.ndarray:
        """LSA's, with its usual square roots of the singular values."""
        return (self.svd.left * np.sqrt(self.svd.values))[:, : self.rank]


@dataclass(frozen=True, eq=False)
class Fitted(Weighed):
    targets: np.ndarray
    predictions: np.ndarray  # of the trained model

    def weight(self, counts: Any) -> np.ndarray:
        is_glove = self.settings.stage == "glove"
        return count_weights(counts, self.settings.x_max) if is_glove else confidence(counts)


def swivel_loss(error: float, count: float) -> float:
    """The kernel's loss for a shard in which only one cell counts."""
    from explorer.kernels.emitting import LANES
    from explorer.kernels.swivel import train_shard

    scores = np.full((LANES, LANES), -100, np.float32)
    scores[0, 0] = error
    factors = scores, np.eye(LANES, dtype=np.float32), np.ones_like(scores), np.ones_like(scores)
    seen = np.full(int(count > 0), count, np.float32)
    return train_shard(factors, np.zeros(len(seen), np.uint16), np.zeros_like(seen), confidence(seen), 0.0)


def _work(text: Text, settings: CompanySettings) -> Work[Weighed]:
    text.require_pairs()
    stream, stage = text.stream, settings.stage
    counted = yield from count_cooccurrences(stream, settings.window, by_distance=stage in ("glove", "swivel"))
    counts, totals = dense(counted.cells), counted.totals
    pmi = np.where(counts > 0, dense((yield from pmi_matrix(counted, 1.0, -np.inf))), -np.inf)
    weighed = text, settings, counts, totals, pmi, dense((yield from pmi_matrix(counted, 1.0)))
    if stage == "svd":
        matrix = yield from ppmi_matrix(stream, settings.window, False, 1.0)
        return Reduced(*weighed, (yield from truncated_svd(matrix, _MOST_WORDS, _PASSES)))
    if stage == "glove":
        result = yield from GLOVE.train(
            stream, GloveSettings(window=settings.window, x_max=settings.x_max, **_TRAINING)
        )
        targets = np.log(counts, out=np.full_like(counts, np.nan), where=counts > 0)
    elif stage == "swivel":
        result = yield from SWIVEL.train(stream, SwivelSettings(window=settings.window, **_TRAINING))
        chance = np.outer(totals, totals) / totals.sum()
        targets = np.where(counts > 0, pmi, -np.log(chance, out=np.full_like(chance, np.nan), where=chance > 0))
    else:
        return Weighed(*weighed)
    assert result.word_vectors is not None and result.context_vectors is not None
    biases = 0 if result.biases is None else np.add.outer(*result.biases.T)
    return Fitted(*weighed, targets, result.word_vectors @ result.context_vectors.T + biases)


COMPANY = Lesson(
    name="cooccurrence",
    tab=mark("Co-occurrence"),
    title=mark("Known by its company"),
    prose={
        "counts": mark(
            "Count how often each word stands near each other word. Words that keep the same company get the same "
            "row, even if they never meet. Click a cell to find its pairs in the text."
        ),
        "pmi": mark(
            "Common words meet often by chance alone. PMI compares each count with what chance would give: above 0 "
            "is more, below 0 is less. A pair that never occurs gets minus infinity."
        ),
        "ppmi": mark(
            "Meeting less often than by chance takes a huge text to prove, so PPMI sets all of that to 0. Each row is "
            "now a word vector, and can be compared with the others."
        ),
        "svd": mark(
            "The SVD rebuilds the PPMI matrix from a few strong dimensions, which become short, dense word vectors: "
            "this is LSA. Raise the rank to see the detail return."
        ),
        "glove": mark(
            "GloVe learns vectors whose product is the log of the count, with a word d places away counted as 1/d. "
            "Rare pairs weigh less, and pairs that never occur are ignored."
        ),
        "swivel": mark(
            "Swivel learns vectors whose product is the PMI. A pair that occurs is pulled to it from both sides. One "
            "that never occurs is counted as 1, and costs something only if it is put too high."
        ),
    },
    examples=(
        Example(mark("Same company, same meaning"), SAME_COMPANY, CompanySettings(), (1, 0)),
        Example(
            mark("Animals and drinks"),
            "cats chase mice\ndogs chase mice\ndogs chase cats\nwe drink tea\nwe drink milk\ncats drink milk",
            CompanySettings("svd", window=2),
        ),
    ),
    room=Room(lines=8, line_words=8, different_words=_MOST_WORDS),
    work=_work,
)
