"""A pretrained sentence encoder. It learns nothing from the corpus, and reads each document as it was written."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.core.messages import Message, UserError, mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Progress, Work, core_count
from explorer.corpus.stream import WordStream
from explorer.corpus.view import View
from explorer.encoders.catalogue import MINILM, title_of
from explorer.encoders.texts import TextEncoder
from explorer.models.kind import Estimate, ModelKind
from explorer.models.memory import memory_for
from explorer.models.result import History, Result
from explorer.models.timing import timed

BYTES_IN_A_PIECE = 500  # about, for MiniLM

_BYTES_A_SECOND = 11_000  # on one core, for MiniLM
_LARGER = 4  # times the work, for an encoder of BERT's size
_LOADING = Estimate(6.0, 1_300_000_000)
_DOCUMENTS_AT_ONCE = 10_000


@dataclass(frozen=True)
class EncoderSettings(Settings):
    long_texts: str = setting(
        "whole",
        label="Long texts",
        help="A text over the encoder's limit is read in pieces and averaged, or cut short, which is quicker.",
        choices={"whole": "Read whole, in pieces", "start": "Read only the start"},
        main=True,
    )
    encoder: str = MINILM  # a name on Hugging Face, or a folder

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.encoder, str):
            raise UserError("{name} cannot be {value}.", name=Message("Encoder"), value=repr(self.encoder))


def encoder_name(settings: Settings) -> str | None:
    """None for every other model's settings."""
    return settings.encoder if isinstance(settings, EncoderSettings) else None


def reads_text(result: Result) -> bool:
    """Such a model takes new texts through `infer_texts`, not as a stream of words."""
    return isinstance(result.settings, EncoderSettings)


def infer_texts(result: Result, texts: Sequence[str]) -> Work[np.ndarray]:
    return (yield from (yield from encoder_of(result)).encode(texts))


def encoder_of(result: Result) -> Work[TextEncoder]:
    assert isinstance(result.settings, EncoderSettings) and result.document_vectors is not None
    encoder = yield from _load(result.settings)
    if encoder.width != result.document_vectors.shape[1]:
        raise UserError(
            "{name} is no longer the encoder that made these vectors. Train the model again.",
            name=title_of(result.settings.encoder),
        )
    return encoder


def _load(settings: EncoderSettings) -> Work[TextEncoder]:
    return TextEncoder.load(settings.encoder, settings.long_texts == "whole")


def _learn(view: View, settings: EncoderSettings) -> Work[Result]:
    encoder, _ = yield from timed(_load(settings))
    vectors, seconds = yield from timed(_encode(encoder, view))
    return Result(ENCODER.name, settings, view.vocabulary, History.without_epochs(seconds), document_vectors=vectors)


def _encode(encoder: TextEncoder, view: View) -> Work[np.ndarray]:
    """Each different text once. The rows that a filter leaves out share the empty one."""
    texts, places, rows = view.corpus.documents.texts, {"": 0}, np.zeros(len(view.included), np.intp)
    included = np.flatnonzero(view.included)
    for part in np.array_split(included, 1 + len(included) // _DOCUMENTS_AT_ONCE):
        yield Progress(Message("Finding identical texts"))
        rows[part] = [places.setdefault(texts[number], len(places)) for number in part.tolist()]
    with memory_for(4 * encoder.width * (len(places) + len(rows))):
        return (yield from encoder.encode(list(places)))[rows]


def _cost(settings: EncoderSettings, stream: WordStream) -> Estimate:
    assert isinstance(stream, View)
    sizes = np.diff(stream.corpus.documents.texts.bounds)[stream.included]
    scale = 1 if "minilm" in settings.encoder.lower() else _LARGER
    read = sizes if settings.long_texts == "whole" else np.minimum(sizes, BYTES_IN_A_PIECE * scale)
    seconds = scale * int(read.sum()) / (_BYTES_A_SECOND * core_count() ** 0.8)
    return Estimate(_LOADING.seconds + seconds, round(_LOADING.bytes + 2 * 4 * 384 * scale**0.5 * len(stream.included)))


class _Pretrained(ModelKind):
    def warm_up(self) -> None:
        """It has no kernels to compile."""


ENCODER = _Pretrained(
    name="encoder",
    libraries=("torch", "transformers"),
    label=mark("Sentence encoder"),
    summary=mark("A pretrained network reads each document as written, so texts match by meaning, not by words."),
    family=mark("Pretrained on other text"),
    settings_type=EncoderSettings,
    keeps_every_word=True,
    needs_neighbours=False,
    automatic=lambda settings, _: settings,
    cost=_cost,
    learn=_learn,
    is_whole=lambda result: result.document_vectors is not None,
)
