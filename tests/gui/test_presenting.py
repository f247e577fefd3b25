"""Replays, pace, bookmarks, the full-screen mode, and what is saved of them."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication, QLabel

from explorer.core.messages import Message
from explorer.gui.flows import watching
from explorer.maps.pca import pca
from explorer.space import replay
from explorer.space.model import unit

CONTROL = Qt.KeyboardModifier.ControlModifier


def press(person, key, modifier=Qt.KeyboardModifier.NoModifier):
    person.window.activateWindow()
    person.until(person.window.isActiveWindow)
    person.qtbot.keyClick(QApplication.focusWidget() or person.window, key, modifier)
    person.settle()


def apartness(person, topics):
    """The distance between the topics on the map, over that within them."""
    scene = person.page.map.view.scene
    points = np.array([[scene.points[scene.words.index(word)] for word in words] for words in topics.values()])
    return points.mean(axis=1).std(axis=0).sum() / points.std(axis=1).mean(axis=0).sum()


@pytest.mark.parametrize("method", ["tsne", "pca"])
def test_the_replay_runs_from_noise_to_the_map(trained, topics, method):
    trained.click(trained.page.map.controls.method.buttons[method])
    trained.ask("cat")
    state, strip = trained.state, trained.page.strip
    final = state.reply.answer
    assert apartness(trained, topics) > 3
    trained.click(strip.scrubber, QPoint(2, strip.scrubber.height() // 2))
    trained.settle()
    assert state.moment.frame == 0 and apartness(trained, topics) < 1.2
    assert state.reply.answer.neighbours[0].score < 0.5 < final.neighbours[0].score
    strip.scrubber.setFocus()
    for _ in range(3):
        press(trained, Qt.Key.Key_Right)
    assert "Replay" in strip.status.text()
    assert [len(trail) for trail in trained.page.map.view.scene.trails.values()] == [3]
    trained.session.replaying.scrub(len(state.replay) - 3)
    trained.click(strip.play)
    trained.until(lambda: state.moment is None)
    trained.settle()
    assert state.reply.answer == final and not state.is_playing


def test_the_rank_of_an_answer_rises_to_first(trained):
    trained.ask("piano - cat + dog")
    state, ranks = trained.state, trained.state.ranks
    assert trained.page.strip.ranks.isVisible()
    assert ranks.word == state.reply.answer.neighbours[0].word
    trained.session.replaying.scrub(0)
    trained.settle()
    assert ranks.ranks[0] == 1 + [each.word for each in state.reply.answer.neighbours].index(ranks.word)
    assert ranks.ranks[-1] <= 5  # Rounding to bytes may reorder the five other instruments, which nearly coincide.


def test_a_replay_keeps_to_its_memory_and_a_rarer_word_is_explained(person, rows, monkeypatch):
    monkeypatch.setattr(replay, "MOST_BYTES", 36 * 10 * 16)
    person.paste("\n".join(text for _, text in rows))
    person.train(dim=16)
    kept, model = person.state.replay, person.state.model
    assert kept.frames.shape[1:] == (10, 16) and 20 < len(kept) <= 36 and kept.epochs[0] == 0
    assert unit(np.float32(kept.frames[-1])) == pytest.approx(model.unit_vectors(slice(10)), abs=0.01)
    person.ask(model.vocabulary.words[-1])
    person.session.replaying.scrub(2)
    person.settle()
    assert "replay keeps only the 10 most" in str(person.state.reply.problem)
    person.click(person.page.strip.leave)
    person.settle()
    assert person.state.reply.answer


def test_each_frame_of_a_linear_replay_is_its_own_pca_turned(trained):
    trained.click(trained.page.map.controls.method.buttons["pca"])
    trained.settle()
    trained.session.replaying.scrub(5)
    film = trained.state.moment.film
    own = pca(unit(np.float32(film.replay.frames[5])))
    assert film.points[5] @ film.points[5].T == pytest.approx(own @ own.T, abs=1e-4)
    overlap = film.points[5].T @ film.points[6]
    assert overlap == pytest.approx(overlap.T, abs=1e-3) and np.linalg.eigvalsh(overlap).min() > 0


def test_a_pace_spreads_the_rests_over_its_seconds(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(watching.time, "monotonic", lambda: clock[0])
    rest = watching.pacer(lambda: 30)
    for fraction in np.linspace(0, 1, 51):
        clock[0] += 0.01
        clock[0] += rest(watching.Watched(Message("Training"), fraction, training=None, snapshot=None))
    assert clock[0] == pytest.approx(30, abs=0.02)


def test_a_slowed_training_gives_the_same_vectors_and_can_be_hurried(trained):
    trained.train(threads=1)
    trained.choose("Slow training to 2 min")
    trained.click(trained.page.form.train)
    trained.until(lambda: trained.state.run and trained.state.run.progress and trained.state.run.progress.fraction)
    assert trained.state.run.progress.fraction < 0.5
    trained.choose("Train at full speed")
    trained.settle()
    assert np.array_equal(*(model.word_vectors for model in trained.state.models[1:]))


def test_bookmarks_are_stepped_through_and_saved_with_the_replay(trained, arrive, tmp_path):
    state, panel = trained.state, trained.page.map
    trained.ask("cat")
    panel.view.zoom(3)
    camera = panel.view.camera
    press(trained, Qt.Key.Key_D, CONTROL)
    trained.train_kind("cbow")
    trained.session.relating.compare(["cat", "dog", "rome"])
    trained.settle()
    press(trained, Qt.Key.Key_D, CONTROL)
    trained.choose("Save")
    trained.name_file(tmp_path / "talk.embx")
    trained.settle()

    later = arrive()
    later.open(tmp_path / "talk.embx")
    assert np.array_equal(later.state.replay.frames, state.replay.frames)
    press(later, Qt.Key.Key_F5)
    page = later.page
    assert later.window.isFullScreen()
    assert not any(part.isVisible() for part in (later.window.header, page.form, page.tabs, page.strip))
    press(later, Qt.Key.Key_PageDown)
    assert (later.state.model.result.kind, page.map.search.text(), page.map.view.camera) == ("skipgram", "cat", camera)
    assert page.board.isVisible()
    assert [entry.text for entry in page.board.entries] == [
        each.word for each in later.state.reply.answer.neighbours[:10]
    ]
    press(later, Qt.Key.Key_PageDown)
    assert (later.state.model.result.kind, page.map.heat.odd_one.text()) == ("cbow", "rome")
    press(later, Qt.Key.Key_Escape)
    assert later.window.header.isVisible() and not later.window.isFullScreen()

    later.choose("Arrange bookmarks…")
    later.click(later.dialog().down)
    assert [each.name for each in later.state.bookmarks] == ["Heat map · cat, dog, rome", "cat"]
    assert later.state.is_modified
    later.answer("Close")
    later.session.training.remove(later.state.models[0])
    assert (len(later.state.bookmarks), len(later.state.replays)) == (1, 1)


@pytest.mark.parametrize("suffix", ["gif", "webp"])
def test_a_replay_is_saved_as_an_animation(trained, tmp_path, suffix):
    trained.choose("Save the replay…")
    trained.name_file(tmp_path / f"replay.{suffix}")
    trained.settle()
    with Image.open(tmp_path / f"replay.{suffix}") as film:
        first = np.array(film.convert("L"))
        film.seek(film.n_frames - 1)
        assert film.format.lower() == suffix and film.n_frames > len(trained.state.replay)
        assert film.size == trained.page.map.view.size().toTuple()
        assert (np.array(film.convert("L")) != first).mean() > 0.005


def test_a_plot_and_a_heat_map_are_saved_as_figures(trained, tmp_path):
    plot = trained.page.strip.plot
    for name, kind in (("loss.png", "PNG, 600"), ("loss.pdf", None)):
        QApplication.sendEvent(
            plot.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(9, 9), QPoint())
        )
        trained.choose("Save the figure…")
        trained.name_file(tmp_path / name, kind)
        trained.settle()
    image = QImage(str(tmp_path / "loss.png"))
    assert image.size() == plot.size() * 6.25 and image.dotsPerMeterX() == 23622
    assert b"Pretendard" in (tmp_path / "loss.pdf").read_bytes()
    trained.session.relating.compare(["cat", "dog", "rome"])
    trained.settle()
    trained.choose("Save the figure…")
    trained.name_file(tmp_path / "heat.svg")
    trained.settle()
    assert {"cat", "rome", "1.00"} <= {
        text.strip() for text in ElementTree.parse(tmp_path / "heat.svg").getroot().itertext()
    }


def test_the_help_sheet_lists_the_keys_and_no_two_commands_share_one(person):
    keys = [each.shortcut().toString() for each in person.window.header.menus.commands if not each.shortcut().isEmpty()]
    person.choose("Quick guide and keys")
    assert len(keys) == len(set(keys)) > 25
    assert {"F5", "Present", "Ctrl+D"} <= {label.text() for label in person.dialog().findChildren(QLabel)}


def test_the_layout_is_remembered(trained, arrive):
    trained.page.moveSplitter(330, 1)
    later = arrive()
    later.state.page = "explore"
    later.until(later.page.isVisible)
    assert later.page.sizes() == trained.page.sizes() and later.page.sizes()[0] == 330


def test_a_map_seen_before_returns_without_being_laid_out_again(trained, monkeypatch):
    trained.session.mapping.isolate_words(["cat", "dog", "rome", "harp", "paris"])
    trained.settle()
    isolated = trained.state.word_map
    trained.click(trained.page.map.way_back.button)
    trained.settle()
    monkeypatch.setattr("explorer.maps.projection.tsne", None)
    trained.session.mapping.isolate_words(["cat", "dog", "rome", "harp", "paris"])
    trained.settle()
    trained.session.replaying.scrub(0)
    assert trained.state.word_map is isolated and trained.state.moment.frame == 0


def test_removing_a_model_renames_no_other_and_warns_of_its_bookmarks(trained, arrive, tmp_path):
    press(trained, Qt.Key.Key_D, CONTROL)
    for _ in range(2):
        trained.train(epochs=1)
    trained.click_row(trained.page.models.list, 2)
    trained.click(trained.page.models.more)
    trained.choose("Remove…")
    assert "Its 1 bookmark will be removed too." in [label.text() for label in trained.dialog().findChildren(QLabel)]
    trained.answer("Remove")
    trained.train(epochs=1)
    trained.session.projects.save(tmp_path / "three.embx")
    trained.settle()
    later = arrive()
    later.open(tmp_path / "three.embx")
    assert [row.title for row in later.page.models.list.rows] == ["Skip-gram 4", "Skip-gram 3", "Skip-gram 2"]
