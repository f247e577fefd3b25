"""What a lesson reads out of a kernel must be what its formula says."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.core.settings import Settings
from explorer.core.work import finish
from explorer.lessons.company import COMPANY, CompanySettings, swivel_loss
from explorer.lessons.distance import DISTANCE
from explorer.lessons.lesson import Room, read
from explorer.lessons.order import ORDER, OrderSettings
from explorer.lessons.step import STEP, StepSettings
from explorer.lessons.topics import TOPICS, TopicSettings
from explorer.lessons.window import DRAWS, WINDOW, WindowSettings

TEXT = "a b c a d\nb a e f g\nh a a b"


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.text("abc가 \t\n\r", max_size=40))
def test_reading_keeps_to_the_room_and_tells_of_what_it_leaves(typed):
    if not typed.split():
        with pytest.raises(UserError):
            read(typed, Room(3, 4, 5))
        return
    text = read(typed, Room(3, 4, 5))
    assert len(text.lines) <= 3 and max(map(len, text.lines)) <= 4 and len(text.words) <= 5
    assert (text.note is None) == (text.spell(text.stream.ids) == typed.split())


def test_decomposed_hangul_is_the_same_word():
    assert read("만세 \u1106\u1161\u11ab\u1109\u1166", Room(1, 2, 2)).words == ["만세"]


def test_arrows_keep_the_distances_of_every_word_as_typed():
    worked = finish(DISTANCE.work_out("The the ! 1\nthe , , x\n! ? The", Settings()))
    for reference, row in enumerate(worked.counts):
        arrows = worked.arrows(reference)
        assert worked.distances[reference] == pytest.approx(np.linalg.norm(worked.counts - row, axis=1), abs=1e-6)
        assert worked.distances[reference] == pytest.approx(
            np.linalg.norm(arrows - arrows[reference], axis=1), abs=1e-5
        )


def test_draws_and_skips_follow_their_chances():
    drawn = finish(WINDOW.work_out(TEXT, WindowSettings("negatives")))
    assert drawn.draws / DRAWS == pytest.approx(drawn.weights / drawn.weights.sum(), abs=0.015)
    thinned = finish(WINDOW.work_out(TEXT, WindowSettings("subsampling")))
    kept = np.mean([[place in epoch for place in (0, 3, 6, 11, 12)] for epoch in thinned.kept])
    assert kept == pytest.approx(thinned.chances[0], abs=0.12)


@pytest.mark.parametrize("architecture", ["cbow", "skipgram"])
@pytest.mark.parametrize("output", ["softmax", "negative"])
def test_each_step_is_the_textbook_step(architecture, output):
    worked = finish(STEP.work_out(TEXT, StepSettings(architecture, output, dim=3)))
    ids = worked.text.stream.ids
    for number, step in enumerate(worked.steps):
        inputs, outputs = worked.inputs[number].astype(float), worked.outputs[number].astype(float)
        hidden, truth = inputs[ids[step.sources]].mean(axis=0), np.array(step.scored) == ids[step.answer]
        powers = np.exp(outputs[step.scored] @ hidden)
        chances = powers / (powers.sum() if output == "softmax" else 1 + powers)
        loss = -np.log(chances[truth]).sum() - (output == "negative") * np.log(1 - chances[~truth]).sum()
        assert np.allclose([*step.hidden, *step.chances, step.loss], [*hidden, *chances, loss], atol=2e-3)
        moves = worked.rate * (truth - chances)
        np.add.at(inputs, ids[step.sources], moves @ outputs[step.scored])
        np.add.at(outputs, step.scored, np.outer(moves, hidden))
        if len(set(step.scored)) == len(step.scored):  # a negative drawn twice takes its steps in turn
            assert np.allclose(worked.inputs[number + 1], inputs, atol=2e-3)
            assert np.allclose(worked.outputs[number + 1], outputs, atol=2e-3)


def test_the_full_rank_rebuilds_ppmi_and_less_gives_the_best_fit():
    whole, part = (finish(COMPANY.work_out(TEXT, CompanySettings("svd", 2, rank))) for rank in (12, 2))
    assert whole.rebuilt == pytest.approx(whole.ppmi, abs=1e-4)
    lost = np.linalg.svd(whole.ppmi, compute_uv=False)[2:]
    assert np.linalg.norm(part.rebuilt - part.ppmi) == pytest.approx(np.linalg.norm(lost), abs=1e-4)


def test_swivel_has_two_losses():
    assert swivel_loss(-1.5, 4) == pytest.approx(0.5 * (0.1 + 0.25 * 2) * 1.5**2, abs=1e-4)
    assert swivel_loss(-1.5, 0) == pytest.approx(np.log1p(np.exp(-1.5)), abs=1e-4)


def test_the_sampler_draws_with_the_chances_that_are_shown():
    worked = finish(TOPICS.work_out("\n".join(["a b c d e f g h"] * 8), TopicSettings(3)))
    shown, drawn = [], []
    for moment in range(1, worked.moments):
        place = (moment - 1) % 64
        draw = worked.draw(moment, place)
        weights = (draw.in_document + 0.3) * (draw.of_word + 0.05) / (draw.sizes + 8 * 0.05)
        assert draw.sizes.sum() == 63 and np.allclose(draw.chances, weights / weights.sum(), atol=1e-5)
        shown.append(draw.chances.max())
        drawn.append(worked.assignments[moment, place] == draw.chances.argmax())
    assert np.mean(drawn) == pytest.approx(np.mean(shown), abs=0.03)


@pytest.mark.parametrize(
    ("typed", "limit", "word"),
    [("a\nb\nc d", "2 lines", "c"), ("a a a b", "3 words a line", "b"), ("a b c\na d e", "4 different words", "e")],
)
def test_the_note_names_the_limit_and_the_first_word_past_it(typed, limit, word):
    note = str(read(typed, Room(2, 3, 4)).note)
    assert f"room for {limit}." in note and f"“{word}”" in note


def test_ordinary_sentences_are_measured_whole():
    worked = finish(DISTANCE.work_out("a b c d e\na f g h e\ni j k i l", Settings()))
    assert worked.text.note is None
    assert worked.distances[0, 2] == pytest.approx(12**0.5)


@pytest.mark.parametrize(("typed", "unseen"), [("a b c d\ne f g h", "a b g h"), ("a b c", "c b a")])
def test_the_new_sentence_is_spliced_from_two_lines_where_it_can_be(typed, unseen):
    likelihood, smoothed, _ = finish(ORDER.work_out(typed, OrderSettings("unseen"))).sentences
    assert [each.word for each in smoothed.chances[:-1]] == unseen.split()
    assert likelihood.bits == np.inf > smoothed.bits
