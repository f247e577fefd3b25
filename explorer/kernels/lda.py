"""LDA's collapsed Gibbs sampler (Griffiths and Steyvers, 2004), and the topic shares of a document.

Matrices have a column for each topic, and are widened to whole vectors. Counts are int32.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from explorer.kernels.compiling import inline, kernel
from explorer.kernels.emitting import INTEGERS, LANES, VECTOR, Emitter, constant, emitted, index
from explorer.kernels.rows import padded_zeros, prefetch_row
from explorer.kernels.sampling import random_halves
from explorer.kernels.simd import lane_kernel, lane_maximum, lane_sum, load_from, maximum, splat, store

_TALLIED = 256  # larger counts are few, and are listed one by one
_MOST_ROUNDS = 50
_SETTLED = 1e-3  # the largest change of a share in one round


class Tokens(NamedTuple):
    words: np.ndarray  # int32
    documents: np.ndarray  # int32
    topics: np.ndarray  # uint16


class Counts(NamedTuple):
    of_words: np.ndarray
    of_documents: np.ndarray
    of_topics: np.ndarray

    @staticmethod
    def zeros(words: int, documents: int, topics: int) -> "Counts":
        of_words, of_documents, of_topics = (padded_zeros(n, topics).view(np.int32) for n in (words, documents, 1))
        return Counts(of_words, of_documents, of_topics[0])


class Tally(NamedTuple):
    """Each count above zero in a matrix, with its topic and the number of rows that have it."""

    counts: np.ndarray
    topics: np.ndarray
    rows: np.ndarray


@lane_kernel
def count_tokens(tokens: Tokens, counts: Counts) -> None:
    for i in range(len(tokens.words)):
        topic = tokens.topics[i]
        counts.of_words[tokens.words[i], topic] += 1
        counts.of_documents[tokens.documents[i], topic] += 1
        counts.of_topics[topic] += 1


def resample(tokens: Tokens, counts: Counts, alpha: np.ndarray, beta: float, at_once: int, seed: int) -> None:
    """Draw each token's topic afresh, ∝ (its document's count + α)(its word's count + β) / (the topic's count + Vβ).

    A draw must wait for the one before it, so `at_once` tokens are taken out and drawn together. They should
    come from different documents.
    """
    width = len(counts.of_topics)
    (priors, inverses), sums = padded_zeros(2, width), padded_zeros(at_once, width)
    priors[: len(alpha)] = alpha
    # `_rank` lines the topics up lane by lane. Only rounding could land on the padding, or past the end.
    by_rank = np.append(np.arange(width).reshape(-1, LANES).T, width).clip(max=len(alpha) - 1).astype(np.uint16)
    _resample(*tokens, *counts, priors, beta, len(alpha), at_once, seed, inverses, sums, by_rank)


@lane_kernel
def _resample(
    words: np.ndarray,
    documents: np.ndarray,
    topics: np.ndarray,
    of_words: np.ndarray,
    of_documents: np.ndarray,
    of_topics: np.ndarray,
    alpha: np.ndarray,
    beta: float,
    count: int,
    at_once: int,
    seed: int,
    inverses: np.ndarray,
    sums: np.ndarray,
    by_rank: np.ndarray,
) -> None:
    size, betas, prior_total = len(words), splat(beta), np.float32(len(of_words) * beta)
    for first in range(0, size, at_once):
        group = range(np.uint64(first), np.uint64(min(first + at_once, size)))
        for i in group:
            _count(of_words, words[i], of_documents, documents[i], of_topics, topics[i], -1)
        for topic in range(count):
            inverses[topic] = np.float32(1) / (np.float32(of_topics[topic]) + prior_total)
        for i in group:
            ahead = min(i + np.uint64(at_once), np.uint64(size - 1))
            prefetch_row(of_words, words[ahead])
            prefetch_row(of_documents, documents[ahead])
            _sum_weights(
                sums, i - np.uint64(first), of_words, words[i], betas, of_documents, documents[i], alpha, inverses
            )
        for i in group:
            chance = splat(np.float32(random_halves(seed, i)[0]) * np.float32(2**-32))
            topics[i] = by_rank[_rank(sums, i - np.uint64(first), chance)]
        for i in group:
            _count(of_words, words[i], of_documents, documents[i], of_topics, topics[i], 1)


@inline
def _count(
    of_words: np.ndarray,
    word: int,
    of_documents: np.ndarray,
    document: int,
    of_topics: np.ndarray,
    topic: int,
    change: int,
) -> None:
    of_words[np.uint32(word), topic] += change
    of_documents[np.uint32(document), topic] += change
    of_topics[topic] += change


@emitted()
def _sum_weights(
    emit: Emitter,
    sums: Any,
    slot: ir.Value,
    of_words: Any,
    word: ir.Value,
    beta: ir.Value,
    of_documents: Any,
    document: ir.Value,
    alpha: Any,
    inverses: Any,
) -> None:
    """sums[slot] = the running sums of the topics' weights, down each lane."""
    builder, own = emit.builder, emit.row(sums, slot)
    rows = emit.row(of_words, word), emit.row(of_documents, document)
    running = cgutils.alloca_once_value(builder, constant(0))
    with emit.columns(of_words) as column:
        in_word, in_document = (builder.sitofp(emit.load(row, column, INTEGERS), VECTOR) for row in rows)
        of_word = builder.fmul(builder.fadd(in_word, beta), emit.load(inverses.data, column))
        of_document = builder.fadd(in_document, emit.load(alpha.data, column))
        builder.store(emit.multiply_add(of_word, of_document, builder.load(running)), running)
        emit.store(own, column, builder.load(running))


@emitted(types.uint32)
def _rank(emit: Emitter, sums: Any, slot: ir.Value, chance: ir.Value) -> ir.Value:
    """How many running sums lie below `chance` of the total, once each lane goes on from the one before."""
    builder, own = emit.builder, emit.row(sums, slot)
    through = lanes = emit.load(own, builder.sub(emit.width(sums), index(LANES)))
    for picks in ([8, 0, 1, 2, 8, 4, 5, 6], [8, 8, 0, 1, 8, 8, 4, 5], [8, 8, 8, 8, 3, 3, 3, 3]):
        through = builder.fadd(through, emit.shuffle(through, constant(0), picks))
    total = emit.shuffle(through, through, [LANES - 1] * LANES)
    left = emit.multiply_add(total, chance, builder.fsub(lanes, through))
    rank = cgutils.alloca_once_value(builder, cgutils.int32_t(0))
    with emit.columns(sums) as column:
        below = builder.bitcast(builder.fcmp_ordered("<", emit.load(own, column), left), ir.IntType(LANES))
        builder.store(builder.add(builder.load(rank), builder.ctpop(builder.zext(below, cgutils.int32_t))), rank)
    return builder.load(rank)


def tally(counts: np.ndarray, tokens: int) -> Tally:
    """Of a matrix whose counts add up to `tokens`."""
    small, large = np.zeros((_TALLIED, counts.shape[1]), np.int32), np.empty((tokens // _TALLIED, 2), np.int32)
    large = large[: _tally(counts, small, large)]
    small[0] = 0
    found = np.column_stack([*np.nonzero(small), small[small > 0]])
    return Tally(*np.vstack([found, np.column_stack([large, np.ones(len(large), int)])]).T)


@kernel
def _tally(counts: np.ndarray, small: np.ndarray, large: np.ndarray) -> int:
    listed = 0
    for row in range(len(counts)):
        for topic in range(counts.shape[1]):
            count = np.uint32(counts[row, topic])
            if count < _TALLIED:
                small[count, topic] += 1
            else:
                large[listed, 0], large[listed, 1] = count, topic
                listed += 1
    return listed


def fit_shares(
    bounds: np.ndarray, words: np.ndarray, uses: np.ndarray, chances: np.ndarray, alpha: np.ndarray
) -> np.ndarray:
    """For each sparse row of word counts, the shares θ that equal (α + the counts expected under θ) / their sum.

    `chances` holds P(word | topic), padded; a word whose row is zeros is passed over. There is one such θ, which
    expectation-maximisation finds. An empty row gets zeros.
    """
    shares, priors = padded_zeros(len(bounds) - 1, len(alpha)), padded_zeros(1, len(alpha))[0]
    priors[: len(alpha)] = alpha
    _fit_shares(bounds, words, uses, chances, priors, shares, padded_zeros(len(priors) // LANES, LANES))
    return shares[:, : len(alpha)]


@lane_kernel
def _fit_shares(
    bounds: np.ndarray,
    words: np.ndarray,
    uses: np.ndarray,
    chances: np.ndarray,
    alpha: np.ndarray,
    shares: np.ndarray,
    gains: np.ndarray,
) -> None:
    for document in range(len(shares)):
        if bounds[document] == bounds[document + 1]:
            continue
        own = shares[document]
        for topic in range(len(own)):
            own[topic] = alpha[topic] > 0
        for _ in range(_MOST_ROUNDS):
            gains[:] = 0
            for cell in range(bounds[document], bounds[document + 1]):
                _add_gain(gains, chances, words[cell], own, splat(uses[cell]))
            if _reshare(own, gains, alpha) < _SETTLED:
                break


@lane_kernel
def _reshare(shares: np.ndarray, gains: np.ndarray, alpha: np.ndarray) -> float:
    """Returns the largest change."""
    total = change = splat(0.0)
    for block in range(len(gains)):
        first = block * LANES
        expected = load_from(alpha, first) + load_from(shares, first) * load_from(gains, first)
        store(gains, block, expected)
        total = total + expected
    scale = splat(1 / lane_sum(total))
    for block in range(len(gains)):
        old, new = load_from(shares, block * LANES), load_from(gains, block * LANES) * scale
        change = maximum(change, maximum(new - old, old - new))
        store(shares, block, new)
    return lane_maximum(change)


@emitted()
def _add_gain(emit: Emitter, gains: Any, chances: Any, word: ir.Value, shares: Any, uses: ir.Value) -> None:
    """gains += uses · chances[word] / (chances[word] · shares)."""
    builder, row = emit.builder, emit.row(chances, word)
    products = cgutils.alloca_once_value(builder, constant(1e-30))
    with emit.columns(chances) as column:
        terms = emit.load(row, column), emit.load(shares.data, column)
        builder.store(emit.multiply_add(*terms, builder.load(products)), products)
    total = builder.load(products)
    for step in (1, 2, 4):
        total = builder.fadd(total, emit.shuffle(total, total, [lane ^ step for lane in range(LANES)]))
    weight = builder.fdiv(uses, total)
    with emit.columns(chances) as column:
        emit.add_to(gains.data, column, builder.fmul(weight, emit.load(row, column)))
