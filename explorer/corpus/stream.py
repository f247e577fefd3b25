"""All that a model trains on."""

from dataclasses import dataclass

import numpy as np

from explorer.corpus.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class WordStream:
    vocabulary: Vocabulary
    ids: np.ndarray  # int32: a vocabulary row for each kept word, in the order of the text
    line_bounds: np.ndarray  # int64: line i is ids[line_bounds[i]:line_bounds[i + 1]], and may be empty
    document_bounds: np.ndarray  # int64: the same for documents

    @property
    def document_count(self) -> int:
        return len(self.document_bounds) - 1
