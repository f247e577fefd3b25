"""Korean morphemes from Kiwi, which lives in a worker process: loading it holds the GIL for seconds."""

from concurrent.futures import Future
from functools import cache, partial
from typing import Any

import numpy as np

from explorer.core.work import core_count
from explorer.core.worker import Worker
from explorer.corpus.blocks import Block, pieces
from explorer.corpus.lexicon import Lexicon, Tokens
from explorer.corpus.user_words import Mention, choose, user_words
from explorer.corpus.word_classes import USER_TAG

_LONGEST_PIECE = 1000  # Kiwi's time grows faster than the length of a repetitive run.
_OPTIONS = {"normalize_coda": True, "compatible_jamo": True}
_SHORT_WORD = 2  # characters

_Morpheme = tuple[tuple[str, str], int, int]  # its form and tag, start and length

worker = Worker()


def request(text: str, words: tuple[str, ...] = ()) -> Future:
    """Start analysing, with these user words. The future gives a lexicon of its own, as a list, and the tokens."""
    return worker.submit(_tokenize, text, words)


def join(lines: list[list[Any]]) -> list[str]:
    """Each line of morphemes as text. For the worker."""
    return [_kiwi().join(line) for line in lines]


def warm_up() -> None:
    """Load Kiwi in the background, so that the first query need not wait for it."""
    request("준비")


@cache
def _kiwi() -> Any:
    from kiwipiepy import Kiwi

    return Kiwi(num_workers=core_count())


def _tokenize(text: str, words: tuple[str, ...]) -> tuple[list[tuple[str, str]], Tokens]:
    parts = []
    line_start = 0
    for line in text.split("\n"):
        parts += [Block(piece.text, line_start + piece.start) for piece in pieces(line, _LONGEST_PIECE) if piece.text]
        line_start += len(line) + 1

    texts = list(dict.fromkeys(part.text for part in parts))
    analysed = dict(zip(texts, _kiwi().tokenize(texts, **_OPTIONS), strict=True))
    morphemes = {text: _morphemes(tokens, []) for text, tokens in analysed.items()}
    if words:
        morphemes |= _with_user_words(analysed, words)
    lexicon = Lexicon()
    rows = [(lexicon[entry], part.start + start, size) for part in parts for entry, start, size in morphemes[part.text]]
    return list(lexicon), Tokens(*np.array(rows, np.int32).reshape(-1, 3).T)


def _with_user_words(analysed: dict[str, list[Any]], words: tuple[str, ...]) -> dict[str, list[_Morpheme]]:
    """The texts that mention any, analysed again around them. Kiwi's own dictionary could not forget a word."""
    mentions = user_words(words, True).mentions
    chosen = {text: choose(mentions(text), partial(_stands_alone, text, tokens)) for text, tokens in analysed.items()}
    spans = {text: [(start, end, "NNP") for start, end, _ in found] for text, found in chosen.items() if found}
    again = _kiwi().tokenize(list(spans), pretokenized=spans.get, **_OPTIONS)
    return {text: _morphemes(tokens, chosen[text]) for text, tokens in zip(spans, again, strict=True)}


def _stands_alone(text: str, tokens: list[Any], mention: Mention) -> bool:
    """Not so 배 in 배우, 이란 in 사랑이란, or AI in MAIL."""
    start, end, _ = mention
    edges = [text[max(0, at - 1) : at + 1] for at in (start, end)]
    if any(len(edge) == 2 and edge.isascii() and (edge.isalpha() or edge.isdigit()) for edge in edges):
        return False
    if end - start <= _SHORT_WORD and len(edges[0]) == 2 and all("가" <= letter <= "힣" for letter in edges[0]):
        return False
    around = (token for token in tokens if token.start <= start and end <= token.end and token.len > end - start)
    return all(token.oov for token in around)


def _morphemes(tokens: list[Any], mentions: list[Mention]) -> list[_Morpheme]:
    own = {(start, end - start): (word, USER_TAG) for start, end, word in mentions}
    return [
        (own.get((token.start, token.len)) or (token.form, token.tag.partition("-")[0]), token.start, token.len)
        for token in tokens
    ]
