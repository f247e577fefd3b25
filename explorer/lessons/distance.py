"""Euclidean distance against the cosine, between bags of words."""

from dataclasses import dataclass

import numpy as np

from explorer.core.messages import mark
from explorer.core.settings import Settings
from explorer.core.texts import Texts
from explorer.core.work import Work
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.documents import Documents
from explorer.corpus.view import make_view
from explorer.lessons.lesson import Example, Lesson, Room, Text, Worked, dense
from explorer.models.term_counts import BOW, count_terms
from explorer.space.comparing import pairwise
from explorer.space.documents import embed_documents
from explorer.space.model import Model


@dataclass(frozen=True, eq=False)
class Compared(Worked):
    counts: np.ndarray
    distances: np.ndarray
    cosines: np.ndarray

    def arrows(self, reference: int) -> np.ndarray:
        """In a plane, with the reference along x. Each keeps its length, and its angle and distance to that one."""
        angles = np.arccos(self.cosines[reference])
        return np.linalg.norm(self.counts, axis=1)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def _work(text: Text, settings: Settings) -> Work[Compared]:
    """By the same road as any corpus, to the numbers of the document search."""
    documents = Documents("", Texts.of(" ".join(text.spell(line)) for line in text.lines))
    analysis = yield from analyse(documents.texts, AnalysisSettings("spaces"))
    view = yield from make_view(Corpus(documents, analysis), Cleaning())
    space = yield from embed_documents(Model((yield from BOW.train(view, Settings())), view))
    distances, cosines = (pairwise(space, range(len(documents)), metric) for metric in ("euclidean", "cosine"))
    return Compared(text, settings, dense((yield from count_terms(text.stream))), distances, cosines)


DISTANCE = Lesson(
    name="distance",
    tab=mark("Angle"),
    title=mark("Distance against angle"),
    prose={
        "": mark(
            "A document is an arrow. Saying the same thing three times makes it longer, so it ends far away, yet it "
            "points the same way. The cosine sees only the angle. Click a cell to compare two documents."
        )
    },
    examples=(
        Example(
            mark("Distance against angle"),
            "컴퓨터 좋아\n컴퓨터 좋아 컴퓨터 좋아 컴퓨터 좋아\n컴퓨터 싫어",
            Settings(),
            (0, 2),
        ),
        Example(
            mark("Short and long reviews"),
            "good film\ngood good film good plot good film\nbad film\nbad bad plot",
            Settings(),
        ),
    ),
    room=Room(lines=5, line_words=20, different_words=100),
    work=_work,
)
