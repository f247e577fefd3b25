from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_expit

from explorer.core.work import finish
from explorer.kernels import doc2vec
from explorer.kernels.rows import padded_zeros
from explorer.models.doc2vec import PV_DBOW, PV_DM, DbowSettings, DmSettings
from explorer.space.model import unit

RATE = 1e-4
NULL, DOCUMENT = 12, 13
KEEP_ALL = np.full(NULL, 2**32 - 1, np.uint32)


def windows_of(stream, radius, length=2):
    owners = (stream.document_bounds.searchsorted(stream.line_bounds[:-1], "right") - 1).astype(np.int32)
    starts = np.arange(0, len(stream.ids), length)
    text = stream.ids, stream.line_bounds, KEEP_ALL
    return doc2vec.find_document_windows(owners, *text, starts, length, (radius, radius), 0)


def predictions(stream, context):
    """Each as its inputs and its word, with _ for the null word and a number for the document."""
    words, spans, documents = windows_of(stream, context.before)
    names = {**dict(enumerate(stream.vocabulary.words)), NULL: "_", **{DOCUMENT + n: str(n) for n in range(9)}}
    found = []
    for (first, centre, end), document in zip(spans, documents, strict=True):
        rows = doc2vec.list_inputs(np.empty(9, np.int32), DOCUMENT + document, words, first, centre, end, context)
        found.append(f"{' '.join(names[row] for row in rows)} → {names[words[centre]]}")
    return found


def test_the_pv_dm_example(stream_of):
    assert predictions(stream_of(["the cat sat on the mat", "", "good"]), doc2vec.Context(3, 0, True, NULL)) == [
        "0 _ _ _ → the",
        "0 _ _ the → cat",
        "0 _ the cat → sat",
        "0 the cat sat → on",
        "0 cat sat on → the",
        "0 sat on the → mat",
        "2 _ _ _ → good",
    ]


def test_a_symmetric_window_stays_within_a_line_of_its_document(stream_of):
    stream = replace(stream_of(["a b c", "d", "e f"]), document_bounds=np.array([0, 4, 6]))
    padded = ["0 _ b → a", "0 a c → b", "0 b _ → c", "0 _ _ → d", "1 _ f → e", "1 e _ → f"]
    assert predictions(stream, doc2vec.Context(1, 1, True, NULL)) == padded
    assert predictions(stream, doc2vec.Context(1, 1, False, NULL)) == [each.replace(" _", "") for each in padded]


@pytest.mark.parametrize(("dim", "negatives"), [(1, 1), (8, 5), (11, 9)])
@pytest.mark.parametrize(
    ("reach", "joined", "rows"),
    [
        ((0, 0), False, [DOCUMENT]),
        ((4, 0), False, [DOCUMENT, NULL, NULL, 3, 5]),
        ((4, 0), True, [DOCUMENT, NULL, NULL, 3, 5]),
        ((2, 2), False, [DOCUMENT, 3, 5, 3, NULL]),
        ((2, 2), True, [DOCUMENT, 3, 5, 3, NULL]),
    ],
)
def test_training_and_inferring_follow_the_gradient(dim, negatives, reach, joined, rows):
    rng, parts = np.random.default_rng(dim), len(rows) if joined else 1
    inputs = padded_zeros(DOCUMENT + 1, dim)
    outputs = padded_zeros(NULL, parts * inputs.shape[1])
    used = inputs[:, :dim], outputs.reshape(NULL, parts, -1)[:, :, :dim]
    for matrix in used:
        matrix[:] = rng.normal(0, 0.7 / dim**0.25, matrix.shape)
    before, noise = [matrix.astype(float) for matrix in used], rng.integers(1, NULL, size=negatives)
    words, spans, table = np.int32([3, 5, 0, 3]), np.int32([[0, 2, 4]]), np.tile(np.int32(noise), (32, 1))
    context = doc2vec.Context(*reach, True, NULL)

    def loss(ins, outs):
        ins, outs = ins.reshape(-1, dim), outs.reshape(NULL, -1)
        hidden = ins[rows].ravel() if joined else ins[rows].mean(0)
        return -log_expit(outs[0] @ hidden) - log_expit(-outs[noise] @ hidden).sum()

    # As in CBOW, each input of a mean gets its whole gradient.
    of_inputs = approx_fprime(before[0].ravel(), lambda ins: loss(ins, before[1])) * len(rows) / parts
    of_outputs = approx_fprime(before[1].ravel(), lambda outs: loss(before[0], outs))

    refined, frozen = inputs.copy(), outputs.copy()
    scratch = doc2vec.scratch_for(inputs, outputs, table, context)
    doc2vec._refine(refined, frozen, DOCUMENT, words, spans, table, context, RATE, RATE, scratch)
    assert np.array_equal(frozen, outputs) and np.array_equal(refined[:DOCUMENT], inputs[:DOCUMENT])
    assert (inputs - refined)[DOCUMENT, :dim] / RATE == pytest.approx(of_inputs[-dim:], abs=0.01)

    batch = inputs, outputs, np.int32([DOCUMENT]), words, words, spans, table, context
    assert doc2vec.train(*batch, (0.0, 0.0)) == (pytest.approx(loss(*before), rel=1e-5), 1)
    doc2vec.train(*batch, (RATE, RATE))
    for start, matrix, gradient in zip(before, used, (of_inputs, of_outputs), strict=True):
        assert (start - matrix).ravel() / RATE == pytest.approx(gradient, abs=0.02 * abs(gradient).max())


def test_pv_dbow_puts_words_beside_their_documents(topics):
    result = finish(PV_DBOW.train(topics, DbowSettings(train_words=True, epochs=20)))
    nearest = (unit(result.document_vectors[:100]) @ unit(result.word_vectors).T).argmax(1)
    assert "".join(topics.vocabulary.words[row][0] for row in nearest) == "abcdefghij" * 10


def test_a_text_that_subsampling_skips_whole_still_gets_its_vector(topics, documents_of):
    result = finish(PV_DBOW.train(topics, DbowSettings(epochs=10)))
    sparing = replace(result, settings=replace(result.settings, subsample=1e-12))
    vectors = finish(PV_DBOW.infer(sparing, documents_of(topics, [None, *range(10)])))
    nearest = (vectors[1:] @ unit(result.document_vectors).T).argmax(1)
    assert not vectors[0].any() and (nearest % 10).tolist() == list(range(10))


def test_only_concatenation_knows_the_order_of_a_window(stream_of):
    """The last word follows from the order of the two before it, and every document has both orders."""
    stream = stream_of(["a b x", "b a y"] * 400)
    stream = replace(stream, document_bounds=stream.line_bounds[::40])
    mean, joined = (
        finish(PV_DM.train(stream, DmSettings(window=2, combine=way, subsample=0, epochs=30))).history.epoch_losses[-1]
        for way in ("mean", "concatenation")
    )
    assert joined < 0.75 * mean
