"""Texts to their analysis, a block at a time."""

import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from explorer.core.messages import Message
from explorer.core.pile import Pile
from explorer.core.texts import Texts
from explorer.core.versions import kiwi_release
from explorer.core.work import Progress, StopEarly, Work
from explorer.corpus import kiwi_tokenizer
from explorer.corpus.blocks import Block, blocks
from explorer.corpus.corpus import LONGEST_MARK, Analysis, AnalysisSettings
from explorer.corpus.lexicon import Lexicon, Tokens, code_points
from explorer.corpus.user_words import user_words, with_mentions
from explorer.corpus.word_tokenizer import ChunkTokenizer, keep_whole, split_words

REVISION = 1  # Raise it with any change to the tokens or the blocks of a text, which outdates cached analyses.
_WORD_BLOCK = 200_000
_KIWI_BLOCK = 80_000
_BYTES_PER_TOKEN = 4  # Ordinary text has more.
_KOREAN_SHARE = 0.05  # Kiwi handles English words well enough; the word tokenizer cannot handle Korean.


@dataclass(frozen=True)
class AnalysisProgress(Progress):
    """Some of the text is done, so that `analyse_until_stopped` has a part to give."""


def choose_tokenizer(texts: Texts) -> str:
    """Judge by slices from all over the corpus."""
    step = max(1000, len(texts.data) // 100)
    seen = "".join(str(texts.data.data[at : at + 1000], "utf-8", "ignore") for at in range(0, len(texts.data), step))
    hangul = len(re.findall("[가-힣]", seen))
    return "kiwi" if hangul > _KOREAN_SHARE * sum(map(str.isalpha, seen)) else "words"


def resolved(settings: AnalysisSettings, texts: Texts) -> AnalysisSettings:
    return replace(settings, tokenizer=choose_tokenizer(texts)) if settings.tokenizer == "auto" else settings


def analyse(texts: Texts, settings: AnalysisSettings) -> Work[Analysis]:
    builder = _Builder(texts, resolved(settings, texts), None)
    yield from _tokenize(builder)
    return builder.analysis(stopped=False)


def analyse_until_stopped(texts: Texts, settings: AnalysisSettings, begun: Analysis | None = None) -> Work[Analysis]:
    """StopEarly gives the part done so far, if there is one. Given back as `begun`, that part is not done again."""
    builder = _Builder(texts, resolved(settings, texts), begun)
    try:
        yield from _tokenize(builder)
    except StopEarly:
        if not builder.place:
            raise
        return builder.analysis(stopped=True)
    return builder.analysis(stopped=False)


def _tokenize(builder: "_Builder") -> Work[None]:
    settings = builder.settings
    if settings.tokenizer == "kiwi":
        yield from _tokenize_korean(builder)
        return
    chunks = ChunkTokenizer(split_words if settings.tokenizer == "words" else keep_whole, builder.lexicon)
    for block in builder.blocks(_WORD_BLOCK):
        yield builder.progress(Message("Splitting the text into words"))
        tokens = chunks.tokenize(block.text)
        if settings.user_words:
            tokens = with_mentions(tokens, user_words(settings.user_words, False).mentions(block.text), builder.lexicon)
        builder.add(block, tokens)


def _tokenize_korean(builder: "_Builder") -> Work[None]:
    upcoming = builder.blocks(_KIWI_BLOCK)
    requested: deque[tuple[Block, Future]] = deque()
    try:
        while True:
            # One block waits behind the one in hand, so that Kiwi is never idle.
            for block in islice(upcoming, 2 - len(requested)):
                requested.append((block, kiwi_tokenizer.request(block.text, builder.settings.user_words)))
            if not requested:
                return
            block, call = requested[0]
            yield (progress := builder.progress(Message("Analysing Korean")))
            entries, tokens = yield from kiwi_tokenizer.worker.result(call, progress)
            requested.popleft()
            renumbered = np.array([builder.lexicon[entry] for entry in entries], np.int32)
            builder.add(block, tokens._replace(entries=renumbered[tokens.entries]))
    finally:
        for _, call in requested:
            call.cancel()


class _Builder:
    def __init__(self, texts: Texts, settings: AnalysisSettings, begun: Analysis | None) -> None:
        self.settings = settings
        self.lexicon = begun.lexicon() if begun else Lexicon()
        self.place = 0  # where the blocks done so far end
        self._resume_at = (begun and begun.stopped_at) or 0
        self._texts = texts
        self._bytes_done = 0
        self._document_starts: list[int] = []
        self._line_starts = [np.zeros(1, np.uint32)]
        expected = len(texts.data) // _BYTES_PER_TOKEN
        self._tokens, self._starts, self._lengths = (Pile(kind, expected) for kind in (np.int32, np.uint32, np.uint8))
        if begun:
            self._keep(begun.tokens, begun.starts, begun.lengths)

    def blocks(self, size: int) -> Iterator[Block]:
        """Those still to do."""
        for block in blocks(self._texts, size, self._document_starts):
            if block.start < self._resume_at:
                self._pass(block)
            else:
                yield block

    def progress(self, stage: Message) -> Progress:
        fraction = self._bytes_done / max(1, len(self._texts.data) + len(self._texts))
        return (AnalysisProgress if self.place else Progress)(stage, fraction)

    def add(self, block: Block, tokens: Tokens) -> None:
        self._pass(block)
        starts = tokens.starts.astype(np.uint32) + np.uint32(block.start)
        self._keep(tokens.entries, starts, np.minimum(tokens.lengths, LONGEST_MARK))

    def analysis(self, stopped: bool) -> Analysis:
        starts, line_starts = self._starts.whole(), np.concatenate(self._line_starts)
        document_starts = np.array(self._document_starts, np.int64)
        document_starts = document_starts[document_starts < self.place]
        return Analysis(
            self.settings,
            forms=Texts.of(form for form, _ in self.lexicon),
            tags=Texts.of(tag for _, tag in self.lexicon),
            tokens=self._tokens.whole(),
            starts=starts,
            lengths=self._lengths.whole(),
            line_bounds=np.append(starts.searchsorted(line_starts[line_starts < self.place]), len(starts)),
            document_bounds=np.append(starts.searchsorted(document_starts.astype(np.uint32)), len(starts)),
            document_starts=document_starts,
            stopped_at=self.place if stopped else None,
            kiwi_release=kiwi_release() if self.settings.tokenizer == "kiwi" else "",
        )

    def _keep(self, entries: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> None:
        self._tokens.add(entries)
        self._starts.add(starts)
        self._lengths.add(lengths)

    def _pass(self, block: Block) -> None:
        self.place = block.start + len(block.text)
        self._bytes_done += len(block.text.encode())
        line_starts = np.flatnonzero(code_points(block.text) == ord("\n")) + 1
        self._line_starts.append((line_starts + block.start).astype(np.uint32))
