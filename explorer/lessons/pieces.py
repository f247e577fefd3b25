"""FastText's n-grams, and how many of them a misspelt word keeps."""

from dataclasses import dataclass
from typing import NamedTuple

from explorer.core.messages import UserError, mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Work
from explorer.lessons.lesson import Example, Lesson, Room, Text, Worked
from explorer.models.subwords import Cutter, readable

_MOST_LETTERS = 24  # characters or jamo
_MOST_PIECES = 170


@dataclass(frozen=True)
class PieceSettings(Settings):
    letters: str = setting(
        "characters",
        label="N-grams of",
        help="Jamo are the letters inside Hangul syllables, so a typo in one of them leaves most n-grams whole.",
        choices={"characters": "Characters", "jamo": "Jamo"},
    )
    shortest: int = setting(3, label="Shortest n-gram", help="The fewest letters in a piece.", low=1, high=6)
    longest: int = setting(
        3, label="Longest n-gram", help="The most letters in a piece; never fewer than the shortest.", low=1, high=6
    )


class Piece(NamedTuple):
    text: str
    start: int
    length: int
    is_shared: bool  # between the first word and another


class Cut(NamedTuple):
    letters: list[str]
    pieces: list[Piece]

    @property
    def shared(self) -> int:
        return sum(piece.is_shared for piece in self.pieces)


@dataclass(frozen=True, eq=False)
class Pieced(Worked):
    cuts: dict[str, list[Cut]]  # of each word, by character and by jamo


def _cut(words: list[str], cutter: Cutter) -> list[Cut]:
    ngrams, cuts = cutter.cut(words), []
    for number, word in enumerate(words):
        letters = [readable(letter) for letter in cutter.spell(word)]
        own, others = ngrams.owners == number, set(ngrams.keys[(ngrams.owners == 0) == (number > 0)])
        found = zip(ngrams.starts[own].tolist(), ngrams.lengths[own].tolist(), ngrams.keys[own], strict=True)
        cuts.append(Cut(letters, [Piece("".join(letters[at : at + n]), at, n, key in others) for at, n, key in found]))
    return cuts


def _work(text: Text, settings: PieceSettings) -> Work[Pieced]:
    yield from ()
    lengths = settings.shortest, max(settings.shortest, settings.longest)
    cutters = {"characters": Cutter(*lengths), "jamo": Cutter(*lengths, jamo=True)}
    if max(len(cutters["jamo"].spell(word)) - 2 for word in text.words) > _MOST_LETTERS:
        raise UserError("The picture has room for words of {count} letters or jamo. Shorten one.", count=_MOST_LETTERS)
    cuts = {name: _cut(text.words, cutter) for name, cutter in cutters.items()}
    if (count := max(len(cut.pieces) for cut in cuts[settings.letters])) * len(text.words) > _MOST_PIECES:
        raise UserError("A word has {count} n-grams, too many to draw. Narrow their lengths.", count=count)
    return Pieced(text, settings, cuts)


PIECES = Lesson(
    name="subwords",
    tab=mark("Subwords"),
    title=mark("Words are made of pieces"),
    prose={
        "characters": mark(
            "FastText cuts a word into overlapping n-grams, and its vector is the mean of theirs and its own. A typo "
            "keeps some of the pieces, and so lands nearby. Type a word, then up to two others."
        ),
        "jamo": mark(
            "One wrong letter spoils a whole Hangul syllable, and every n-gram that holds it. Cut into jamo, the same "
            "typo keeps most of its pieces. Type a word, then up to two others."
        ),
    },
    examples=(
        Example(mark("Subwords"), "where\nwherre", PieceSettings()),
        Example(mark("A typo in Korean"), "대한민국\n대한밍국", PieceSettings("jamo")),
        Example(mark("Forms of one verb"), "먹었다\n먹는다\n먹고", PieceSettings("jamo")),
    ),
    room=Room(lines=3, line_words=3, different_words=3),
    work=_work,
)
