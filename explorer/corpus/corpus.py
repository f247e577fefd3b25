"""Documents with their analysis: every token, its tag and its place."""

from dataclasses import dataclass

import numpy as np

from explorer.core.settings import Settings, setting
from explorer.core.texts import Texts
from explorer.corpus.documents import Documents

LONGEST_MARK = 255  # Lengths are bytes; a longer token is whole, but highlighted only this far.


@dataclass(frozen=True)
class AnalysisSettings(Settings):
    tokenizer: str = setting(
        "auto",
        label="Tokenizer",
        help="Kiwi finds Korean morphemes, Words suits other languages, and Spaces takes text already analysed.",
        choices={"auto": "Automatic", "kiwi": "Kiwi (Korean)", "words": "Words", "spaces": "Spaces"},
    )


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

    @property
    def is_korean(self) -> bool:
        return self.settings.tokenizer == "kiwi"


@dataclass(frozen=True, eq=False)
class Corpus:
    documents: Documents
    analysis: Analysis
    sample: str | None = None  # its key, if it is one of the shipped samples
