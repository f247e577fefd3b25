"""Doc2Vec: the windows of PV-DM and PV-DBOW, and the vectors that they train."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from explorer.core.messages import mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Work
from explorer.lessons.lesson import Example, Lesson, Room, Text, Worked
from explorer.models.doc2vec import PV_DBOW, PV_DM, DbowSettings, DmSettings, DocumentSettings

_TRAINING: dict[str, Any] = {"dim": 4, "epochs": 200, "learning_rate": 0.1, "negative": 2}


@dataclass(frozen=True)
class ParagraphSettings(Settings):
    model: str = setting(
        "pv-dm",
        label="Model",
        help="PV-DM predicts a word from the document and the words before it; PV-DBOW from the document alone.",
        choices={"pv-dm": "PV-DM", "pv-dbow": "PV-DBOW"},
    )
    before: int = setting(
        3,
        label="Previous words",
        help="How many words before the predicted one join the document’s vector.",
        low=1,
        high=4,
        only_if=("model", "pv-dm"),
    )


class Prediction(NamedTuple):
    place: int
    context: list[int | None]  # words, or None for the null word that pads a line
    rows: np.ndarray  # the document's vector, then theirs
    hidden: np.ndarray
    scores: np.ndarray  # of every word


@dataclass(frozen=True, eq=False)
class Predicted(Worked):
    predictions: list[Prediction]
    documents: np.ndarray

    @property
    def moments(self) -> int:
        return len(self.predictions)


def _work(text: Text, settings: ParagraphSettings) -> Work[Predicted]:
    stream, is_dm = text.stream, settings.model == "pv-dm"
    chosen: DocumentSettings = DmSettings(window=settings.before, **_TRAINING) if is_dm else DbowSettings(**_TRAINING)
    result = yield from (PV_DM if is_dm else PV_DBOW).train(stream, chosen)
    assert result.document_vectors is not None and result.output_layer is not None
    from explorer.kernels.doc2vec import Context, list_inputs

    null, predictions = len(text.words), []
    vectors = np.vstack([result.word_vectors, result.null_vector]) if is_dm else result.output_layer[:0]  # type: ignore[list-item]
    context, listed = Context(*chosen.reach, chosen.is_padded, null), np.empty(2 + settings.before, np.int32)
    for place in range(len(stream.ids)):
        line = text.place(place)[0]
        first, end = stream.line_bounds[line : line + 2]
        words = list_inputs.py_func(listed, line, stream.ids, first, place, end, context)[1:]
        rows = np.vstack([result.document_vectors[line], vectors[words]])
        hidden, named = rows.mean(axis=0), [None if word == null else word for word in words.tolist()]
        predictions.append(Prediction(place, named, rows, hidden, result.output_layer @ hidden))
    return Predicted(text, settings, predictions, result.document_vectors)


PARAGRAPHS = Lesson(
    name="doc2vec",
    tab=mark("Doc2Vec"),
    title=mark("A vector for the document"),
    prose={
        "pv-dm": mark(
            "The document joins every one of its windows, like one more word, and helps to predict what comes next. "
            "Its vector comes to hold what the nearby words cannot tell. ∅ pads the start of a line."
        ),
        "pv-dbow": mark(
            "The document’s vector alone predicts each of its words, in any order. Documents that use the same words "
            "must make the same predictions, so their vectors grow alike."
        ),
    },
    examples=(
        Example(mark("PV-DM"), "the cat sat on the mat", ParagraphSettings(), moment=3),
        Example(
            mark("Three documents"),
            "고양이 가 생선 을 먹는다\n고양이 가 생선 을 훔친다\n주가 크게 올랐다",
            ParagraphSettings("pv-dbow"),
        ),
    ),
    room=Room(lines=4, line_words=9, different_words=24),
    work=_work,
)
