"""Korean morphemes from Kiwi, which lives in a worker process: loading it holds the GIL for seconds."""

from concurrent.futures import Future
from functools import cache
from typing import Any

import numpy as np

from explorer.core.work import core_count
from explorer.core.worker import Worker
from explorer.corpus.blocks import Block, pieces
from explorer.corpus.lexicon import Lexicon, Tokens

_LONGEST_PIECE = 1000  # Kiwi's time grows faster than the length of a repetitive run.

worker = Worker()


def request(text: str) -> Future:
    """Start analysing. The future gives a lexicon of its own, as a list, and the tokens."""
    return worker.submit(_tokenize, text)


def warm_up() -> None:
    """Load Kiwi in the background, so that the first query need not wait for it."""
    request("준비")


@cache
def _kiwi() -> Any:
    from kiwipiepy import Kiwi

    return Kiwi(num_workers=core_count())


def _tokenize(text: str) -> tuple[list[tuple[str, str]], Tokens]:
    parts = []
    line_start = 0
    for line in text.split("\n"):
        parts += [Block(piece.text, line_start + piece.start) for piece in pieces(line, _LONGEST_PIECE) if piece.text]
        line_start += len(line) + 1

    lexicon = Lexicon()
    analysed = _kiwi().tokenize([part.text for part in parts], normalize_coda=True, compatible_jamo=True)
    rows = [
        (lexicon[token.form, token.tag.partition("-")[0]], part.start + token.start, token.len)
        for part, tokens in zip(parts, analysed, strict=True)
        for token in tokens
    ]
    return list(lexicon), Tokens(*np.array(rows, np.int32).reshape(-1, 3).T)
