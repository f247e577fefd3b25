"""Documents with their analysis: every token, its tag and its place."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from explorer.core.settings import Settings, setting
from explorer.core.texts import Texts
from explorer.corpus.documents import Documents
from explorer.corpus.lexicon import Lexicon

LONGEST_MARK = 255  # Lengths are bytes; a longer token is whole, but highlighted only this far.


@dataclass(frozen=True)
class AnalysisSettings(Settings):
    tokenizer: str = setting(
        "auto",
        label="Tokenizer",
        help="Kiwi finds Korean morphemes, Words suits other languages, and Spaces takes text already analysed.",
        choices={"auto": "Automatic", "kiwi": "Kiwi (Korean)", "words": "Words", "spaces": "Spaces"},
    )
    user_words: tuple[str, ...] = ()  # each stays one word


@dataclass(frozen=True, eq=False)
class Analysis:
    """Places count characters in all the texts joined by line breaks."""

    settings: AnalysisSettings  # with the tokenizer that was chosen
    forms: Texts  # the lexicon: each distinct pair of form and tag
    tags: Texts  # Kiwi's tags; empty from the other tokenizers
    tokens: np.ndarray  # int32: a lexicon entry for each token
    starts: np.ndarray  # uint32: its place
    lengths: np.ndarray  # uint8: the characters that it covers
    line_bounds: np.ndarray  # int64: line i is tokens[line_bounds[i]:line_bounds[i + 1]]
    document_bounds: np.ndarray  # int64: the same for documents
    document_starts: np.ndarray  # int64: the place of each document
    stopped_at: int | None = None  # the place at which it was stopped early, if it was
    kiwi_release: str = ""  # that made it; empty from the other tokenizers, or if not recorded

    @property
    def is_korean(self) -> bool:
        return self.settings.tokenizer == "kiwi"

    def lexicon(self) -> Lexicon:
        return Lexicon(zip(zip(self.forms.strings(), self.tags.strings(), strict=True), count()))


@dataclass(frozen=True, eq=False)
class Corpus:
    documents: Documents
    analysis: Analysis
    sample: str | None = None  # its key, if it is one of the shipped samples

    @staticmethod
    def of(documents: Documents, analysis: Analysis) -> "Corpus":
        """With only as much of the documents as was analysed."""
        if analysis.stopped_at is not None:
            places = analysis.document_starts
            documents = documents.opening(len(places), analysis.stopped_at - int(places[-1]))
        return Corpus(documents, analysis)

    @property
    def is_partial(self) -> bool:
        return self.analysis.stopped_at is not None
