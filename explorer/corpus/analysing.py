"""Texts to their analysis, a block at a time."""

import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from itertools import islice

import numpy as np

from explorer.core.messages import Message
from explorer.core.texts import Texts
from explorer.core.work import Progress, Work, core_count
from explorer.corpus import kiwi_tokenizer
from explorer.corpus.blocks import Block, blocks
from explorer.corpus.corpus import LONGEST_MARK, Analysis, AnalysisSettings
from explorer.corpus.lexicon import Lexicon, Tokens, code_points
from explorer.corpus.word_tokenizer import ChunkTokenizer, keep_whole, split_words

_WORD_BLOCK = 200_000
_KIWI_BLOCK_PER_CORE = 40_000
_KOREAN_SHARE = 0.05  # Kiwi handles English words well enough; the word tokenizer cannot handle Korean.


def choose_tokenizer(texts: Texts) -> str:
    """Judge by slices from all over the corpus."""
    step = max(1000, len(texts.data) // 100)
    seen = "".join(str(texts.data.data[at : at + 1000], "utf-8", "ignore") for at in range(0, len(texts.data), step))
    hangul = len(re.findall("[가-힣]", seen))
    return "kiwi" if hangul > _KOREAN_SHARE * sum(map(str.isalpha, seen)) else "words"


def analyse(texts: Texts, settings: AnalysisSettings) -> Work[Analysis]:
    tokenizer = choose_tokenizer(texts) if settings.tokenizer == "auto" else settings.tokenizer
    builder = _Builder(texts)
    if tokenizer == "kiwi":
        yield from _analyse_korean(builder)
    else:
        chunks = ChunkTokenizer(split_words if tokenizer == "words" else keep_whole, builder.lexicon)
        for block in builder.blocks(_WORD_BLOCK):
            yield builder.progress(Message("Splitting the text into words"))
            builder.add(block, chunks.tokenize(block.text))
    return builder.analysis(replace(settings, tokenizer=tokenizer))


def _analyse_korean(builder: "_Builder") -> Work[None]:
    upcoming = builder.blocks(_KIWI_BLOCK_PER_CORE * core_count())
    requested: deque[tuple[Block, Future]] = deque()
    try:
        while True:
            # One block waits behind the one in hand, so that Kiwi is never idle.
            requested += ((block, kiwi_tokenizer.request(block.text)) for block in islice(upcoming, 2 - len(requested)))
            if not requested:
                return
            block, call = requested.popleft()
            entries, tokens = yield from kiwi_tokenizer.worker.result(
                call, builder.progress(Message("Analysing Korean"))
            )
            renumbered = np.array([builder.lexicon[entry] for entry in entries], np.int32)
            builder.add(block, tokens._replace(entries=renumbered[tokens.entries]))
    finally:
        for _, call in requested:
            call.cancel()


class _Builder:
    def __init__(self, texts: Texts) -> None:
        self.lexicon = Lexicon()
        self._texts = texts
        self._bytes_done = 0
        self._document_starts: list[int] = []
        self._line_starts = [np.zeros(1, np.uint32)]
        self._tokens: list[np.ndarray] = []
        self._starts: list[np.ndarray] = []
        self._lengths: list[np.ndarray] = []

    def blocks(self, size: int) -> Iterator[Block]:
        return blocks(self._texts, size, self._document_starts)

    def progress(self, stage: Message) -> Progress:
        return Progress(stage, self._bytes_done / max(1, len(self._texts.data) + len(self._texts)))

    def add(self, block: Block, tokens: Tokens) -> None:
        self._bytes_done += len(block.text.encode())
        line_starts = np.flatnonzero(code_points(block.text) == ord("\n")) + 1
        self._line_starts.append((line_starts + block.start).astype(np.uint32))
        self._tokens.append(tokens.entries.astype(np.int32))
        self._starts.append(tokens.starts.astype(np.uint32) + np.uint32(block.start))
        self._lengths.append(np.minimum(tokens.lengths, LONGEST_MARK).astype(np.uint8))

    def analysis(self, settings: AnalysisSettings) -> Analysis:
        starts = drain(self._starts)
        document_starts = np.array(self._document_starts, np.int64)
        return Analysis(
            settings,
            forms=Texts.of(form for form, _ in self.lexicon),
            tags=Texts.of(tag for _, tag in self.lexicon),
            tokens=drain(self._tokens),
            starts=starts,
            lengths=drain(self._lengths),
            line_bounds=starts.searchsorted(drain(self._line_starts)),
            document_bounds=np.append(starts.searchsorted(document_starts.astype(np.uint32)), len(starts)),
            document_starts=document_starts,
        )


def drain(parts: list[np.ndarray]) -> np.ndarray:
    """Concatenate and let go of the parts, so that only one array at a time is held twice."""
    whole = np.concatenate(parts)
    parts.clear()
    return whole
