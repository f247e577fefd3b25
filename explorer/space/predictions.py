"""What any model that predicts words answers with, and how a blank is written."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.core.messages import Message, UserError, mark, tr
from explorer.core.settings import Settings, setting
from explorer.core.work import Progress
from explorer.space.model import best

MOST_CHARACTERS = 2000
NEXT, BLANK, AROUND = mark("The next word"), mark("What fills the blank"), mark("The words around it")
END, RARE = mark("〈end〉"), mark("〈rare word〉")
BYTES = mark("〈part of a letter〉")
PIECE = "piece"
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
PREDICTING = Progress(Message("Predicting"))
# As people write one: ___, ○○, ( ), or a tokenizer's own. The underscore of snake_case is none.
_BLANK = re.compile(r"(?<![A-Za-z0-9])[_＿]+(?![A-Za-z0-9])|[_＿]{2,}|[○◯〇□]+|\( +\)|\[mask\]|<mask>", re.IGNORECASE)


@dataclass(frozen=True)
class Sampling(Settings):
    temperature: float = setting(
        0.8,
        label="Temperature",
        help="Below 1 favours the likeliest words, 0 always takes the likeliest, and above 1 takes more risks.",
        low=0,
        high=5,
        main=True,
    )
    length: int = setting(
        40, label="Most words", help="A sample that has not ended by then is cut short.", low=1, high=200, main=True
    )
    seed: int = setting(1, label="Seed", help="The same seed draws the same samples.", low=0, high=2**31 - 1)


class Chance(NamedTuple):
    word: str
    probability: float
    mark: str = ""  # END, RARE or BYTES, in place of a word; PIECE for what joins the word before

    @property
    def label(self) -> str:
        if self.word.isspace():
            return "".join("↵" if each == "\n" else "␣" for each in self.word)
        return f"-{self.word}" if self.mark == PIECE and self.word[0].isalnum() else self.word or tr(self.mark)

    @property
    def bits(self) -> float:
        """Of surprise. A sentence's are the sum of its words'."""
        return abs(math.log2(self.probability)) if self.probability else math.inf


@dataclass(frozen=True)
class Prediction:
    task: str  # NEXT, BLANK or AROUND
    candidates: Sequence[Chance]  # the likeliest first
    sentence: Sequence[Chance] = ()  # each word of the text, given those before it
    notes: Sequence[Message] = ()
    before: Sequence[str] = ()  # the words that a language model of the project read on each side
    after: Sequence[str] = ()

    @property
    def bits(self) -> float:
        return sum(each.bits for each in self.sentence)

    @property
    def perplexity(self) -> float:
        return 2 ** min(self.bits / len(self.sentence), 1000) if math.isfinite(self.bits) else math.inf


def around_blank(text: str) -> list[str]:
    """The text before and after its blank, or else all of it."""
    if len(text) > MOST_CHARACTERS:
        raise UserError(
            "This takes up to {limit:,} characters, not {count:,}. Shorten the text.",
            limit=MOST_CHARACTERS,
            count=len(text),
        )
    parts = _BLANK.split(unicodedata.normalize("NFC", text))
    if len(parts) > 2:
        raise UserError("The text has {count} blanks. Leave one at a time.", count=len(parts) - 1)
    return parts


def likeliest(chances: np.ndarray, count: int, named: Callable[[int, float], Chance]) -> list[Chance]:
    return [named(number, float(chances[number])) for number in best(chances, count).tolist() if chances[number]]


def softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores.astype(np.float64) - scores.max())
    return weights / weights.sum()


def draw(chances: np.ndarray, temperature: float, rng: np.random.Generator) -> int:
    if not temperature:
        return int(chances.argmax())
    sums = np.cumsum((chances / chances.max()) ** (1 / temperature), dtype=np.float64)
    return int(sums.searchsorted(rng.random() * sums[-1], "right"))


def probability_text(bits: float) -> str:
    """From its bits, as a long text's probability is too small for a float."""
    if bits < 13:
        return f"{2**-bits:.2g}"
    return "0" if math.isinf(bits) else _power_of_ten(-bits * math.log10(2))


def perplexity_text(perplexity: float) -> str:
    if math.isinf(perplexity):
        return "∞"
    return f"{perplexity:,.1f}" if perplexity < 1e6 else _power_of_ten(math.log10(perplexity))


def _power_of_ten(exponent: float) -> str:
    power = math.floor(exponent)
    figure, _, carry = f"{10 ** (exponent - power):.1e}".partition("e")
    return f"{figure} × 10{str(power + int(carry)).translate(_RAISED)}"
