"""Which words of a corpus a model gets to see."""

from dataclasses import dataclass

from explorer.core.messages import UserError
from explorer.core.settings import Settings, setting
from explorer.corpus.filters import RowFilter
from explorer.corpus.word_classes import CONTENT_CLASSES, WORD_CLASSES
from explorer.corpus.word_lists import Synonyms


@dataclass(frozen=True)
class Cleaning(Settings):
    min_count: int | None = setting(
        None,
        label="Minimum count",
        help="Words that occur fewer times than this are left out.",
        low=1,
        high=1_000_000,
    )
    word_classes: tuple[str, ...] = CONTENT_CLASSES
    stop_words: tuple[str, ...] = ()
    synonyms: Synonyms = ()
    phrases: bool = setting(
        False,
        label="Join frequent phrases",
        help="Words that keep occurring side by side, such as New York, become one word.",
    )
    filters: tuple[RowFilter, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in self.word_classes:
            if name not in WORD_CLASSES:
                raise UserError(
                    "There is no part of speech called {name}. Choose among: {names}.",
                    name=name,
                    names=", ".join(WORD_CLASSES),
                )

    @property
    def joins_affixes(self) -> bool:
        """Affixes that are kept in their own right stay apart."""
        return "ending" not in self.word_classes

    def keeps(self, word_class: str) -> bool:
        return word_class in self.word_classes or word_class not in WORD_CLASSES


def automatic_min_count(word_count: int) -> int:
    """A small text cannot spare its rare words."""
    return 1 if word_count < 5_000 else 2 if word_count < 50_000 else 3 if word_count < 200_000 else 5
