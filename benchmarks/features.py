"""Each feature as a person uses it in the window, for window.py. Pages are imported on first use, as in the product."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
from commands import grid_title
from inputs import GRID
from measuring import STOP_SECONDS
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QDialog
from shiboken6 import isValid

from explorer.core.settings import declarations
from explorer.corpus.corpus import AnalysisSettings
from explorer.corpus.reading import ReadOptions
from explorer.encoders.catalogue import MINILM
from explorer.encoders.finding import find
from explorer.figures.export import save_figure, scene_figure
from explorer.gui.actions.documents import show_duplicates, show_term_matrix
from explorer.gui.actions.opening import open_paths
from explorer.gui.appearance import theme
from explorer.gui.dialogs.why_close import show_why_close
from explorer.gui.jobs import call
from explorer.maps.relations import LENSES
from explorer.maps.settings import MapSettings
from explorer.models.registry import MODELS
from explorer.storage.vectors import EXPORT_FORMATS, export_model

_ANSWER_SECONDS, _CURVE_SECONDS, _TRAINED_SECONDS, _REOPEN_SECONDS = 0.05, 3, 8, 2
_CANCEL_AFTER_SECONDS = (0.3, 1.0, 3.0)


def use(walk, given, features):
    if "opening" not in features and set(features) - {"launch", "lessons"}:
        open_paths(walk.window, walk.session, [Path(given.trained())])
        yield lambda: walk.state.model
        yield from walk.settle()
    for feature in (each for each in features if each != "launch"):
        walk.feature, (name, _, kind) = feature, feature.partition("-")
        try:
            yield from _training(walk, given, kind) if name == "train" else _FEATURES[feature](walk, given)
        except RuntimeError as error:
            walk.note(str(error), has_failed=True)
        yield from walk.settle()
        walk.end_step()
        yield from _tidy(walk)


def _tidy(walk):
    """Back to the first model, with the map that is quickest to make."""
    state = walk.state
    for model in state.models[1:]:
        walk.session.training.remove(model)
    state.model = next(iter(state.models), None)
    state.page, state.subject, state.tab, state.query, state.document_query = "explore", "words", "neighbours", "", None
    if walk.feature == "maps":
        walk.session.mapping.change(method="tsne", words=MapSettings().words)
    yield from walk.settle()


def _set(target, name, value):
    return partial(setattr, target, name, value)


def _visit(walk, page):
    yield from walk.timed(f"show the {page} page", _set(walk.state, "page", page))


def _part(walk, name):
    return walk.session.part(resolve_name(f"explorer.gui.{name}"))


def _dialog(walk):
    return next(each for each in walk.window.findChildren(QDialog) if each.isVisible())


def _pass_time(walk, given, name, act, lane):
    """Work that may take longer than anyone would wait for a benchmark, and is then stopped."""
    step, jobs = walk.begin(name), walk.session.jobs
    act()
    yield lambda: jobs[lane] or jobs.is_idle
    yield lambda: not jobs[lane] or (jobs[lane].progress and jobs[lane].progress.fraction)
    yield from walk.wait(given.patience, unless=lambda: not jobs[lane])
    step.seconds = time.time() - step.began
    if job := jobs[lane]:
        walk.note(f"stopped at {job.progress.fraction or 0:.0%} of “{job.progress.stage}”")
        yield from walk.timed("stop", job.stop, lambda: jobs[lane] is not job, STOP_SECONDS)
    yield from walk.settle()


def _train(walk, given, kind, name, **changes):
    training = walk.session.training
    training.choose_kind(kind)
    training.set_settings(MODELS[kind].settings_type(**changes))
    yield from _pass_time(walk, given, name, training.start, "training")


def _training(walk, given, kind):
    walk.session.mapping.change(method="pca")
    yield from walk.settle()
    yield from _train(walk, given, kind, "train")


def _grid(walk, given):
    walk.session.mapping.change(method="pca")
    for settings in GRID:
        yield from _train(walk, given, "skipgram", grid_title(settings), **settings)
        walk.end_step()
        yield from _tidy(walk)


def _opening(walk, given):
    state, is_sample = walk.state, given.write is None
    open_it = partial(open_paths, walk.window, walk.session, [Path(given.source())])
    if not given.is_text:
        yield from walk.timed("to the map", open_it, lambda: state.scene.cloud_size)
        return
    if is_sample:
        click = walk.window.page("welcome").cards[given.name].click
    else:
        yield from walk.timed("preview", open_it, lambda: _dialog(walk).ok.isEnabled())
        yield from walk.timed("read and analyse", _dialog(walk).ok.click, lambda: state.corpus)
        click = None
    clicked, curve = time.time(), walk.page.strip.plot.curve

    def is_moving():
        return state.scene.cloud_size and (state.models or (curve.xData is not None and len(curve.xData) > 1))

    yield from walk.timed("to a moving curve and map", click, is_moving, _CURVE_SECONDS if is_sample else None)
    if given.size == "large":
        yield from _pass_time(walk, given, "train", lambda: None, "training")
    else:
        budget = _TRAINED_SECONDS if is_sample else None
        yield from walk.timed("to trained", None, lambda: state.models, budget, since=clicked)
        walk.note(f"{state.model.result.history.seconds:.1f} s of it training")
        yield from walk.timed("t-SNE, animated", None, lambda: state.word_map and not state.word_map.is_moving)
        yield from walk.timed("prepare the replay", None, lambda: not walk.session.jobs["film"])


def _neighbours(walk, given):
    state, (first, second, third) = walk.state, given.words
    queries = {"the first word": first, "a word": second}
    queries |= {"the first formula": f"{first} - {second} + {third}", "a formula": f"{first} - {third} + {second}"}
    for name, text in queries.items():
        ask, budget = partial(walk.session.asking.ask, text), _ANSWER_SECONDS
        yield from walk.timed(name, ask, lambda text=text: state.reply and state.reply.text == text, budget)
        yield from walk.settle()
        yield lambda: walk.page.map.view.is_still
    yield from walk.timed("an unknown word", partial(walk.session.asking.ask, f"{first}{third}뷁"))


def _relations(walk, given):
    first, second, third = given.words
    typed = {"across": f"{first} - {second}", "up": f"{first} - {third}", "words": ", ".join(given.words)}
    typed["pairs"] = f"{first} {second}, {third} {second}, {first} {third}"
    for lens in LENSES:
        yield from walk.timed(lens, partial(walk.session.relating.change, lens=lens, **typed))


def _lasso(view):
    left, turns = Qt.MouseButton.LeftButton, np.linspace(0, 2 * np.pi, 200)
    kinds = QEvent.Type.MouseButtonPress, *[QEvent.Type.MouseMove] * (len(turns) - 2), QEvent.Type.MouseButtonRelease
    for kind, turn in zip(kinds, turns, strict=True):
        place = QPointF(view.width() * (0.5 + 0.4 * np.cos(turn)), view.height() * (0.5 + 0.4 * np.sin(turn)))
        QApplication.sendEvent(view, QMouseEvent(kind, place, place, left, left, Qt.KeyboardModifier.ShiftModifier))


def _maps(walk, given):
    state, change, view = walk.state, walk.session.mapping.change, walk.page.map.view
    words = len(state.model.vocabulary)
    yield from walk.timed(f"PCA of all {words:,} words", partial(change, method="pca", words=words))
    yield lambda: view.is_still
    yield from walk.timed("lasso", partial(_lasso, view))
    state.picked = None
    for suffix in ("png", "svg"):
        path, figure = walk.home / f"map.{suffix}", scene_figure(view.scene, view.camera, view.size(), theme())
        write = partial(walk.session.projects.write, path, call(save_figure, path, figure))
        yield from walk.timed(f"save as {suffix.upper()}", write)
    if given.size == "large":
        words = min(words, 50_000)
        yield from _pass_time(
            walk, given, f"t-SNE of {words:,} words", partial(change, method="tsne", words=words), "map"
        )


def _scores(walk, given):
    _part(walk, "compare.examiner:Examiner").own.tab = 0
    yield from walk.timed("the leaderboard", _set(walk.state, "page", "compare"))
    yield from walk.timed("one test's answers", _set(_part(walk, "compare.examiner:Examiner").own, "tab", 1))


def _export(walk, given):
    for name, kind in EXPORT_FORMATS.items():
        path = walk.home / f"vectors{kind.suffix}"
        yield from walk.timed(
            name, partial(walk.session.projects.write, path, export_model(walk.state.model, path, name))
        )
        path.unlink()


def _save(walk, given):
    state, projects, path, model = walk.state, walk.session.projects, walk.home / "saved.embx", walk.state.model
    yield from walk.timed("save", partial(projects.save, path))

    def is_mapped():
        return state.word_map and state.word_map.model is not model

    yield from walk.timed("reopen, to the map", partial(projects.open, path), is_mapped, _REOPEN_SECONDS)


def _why_close(walk, given):
    yield from walk.timed("explain", partial(show_why_close, walk.window, walk.session, *given.words[:2]))
    _dialog(walk).reject()


def _replay(walk, given):
    state, replaying = walk.state, walk.session.replaying
    if not state.replay:
        yield from _train(walk, given, "skipgram", "train for it")
    yield from walk.timed("to the first frame", partial(replaying.scrub, 0), lambda: state.moment)
    yield from walk.timed("scrub", partial(replaying.scrub, len(state.replay) // 2))
    replaying.leave()
    for suffix in ("gif", "webp"):
        path = walk.home / f"replay.{suffix}"
        work = replaying.animation(path, walk.page.map.view.size(), theme())
        yield from walk.timed(f"save as {suffix.upper()}", partial(walk.session.projects.write, path, work))


def _documents(walk, given):
    state, search = walk.state, walk.session.documents.find_similar
    yield from _visit(walk, "corpus")
    for name, query in {"the first search": 0, "like a document": 1, "like a text": " ".join(given.words)}.items():
        earlier, budget = state.document_reply, _ANSWER_SECONDS if query else None
        yield from walk.timed(name, partial(search, query), lambda old=earlier: state.document_reply is not old, budget)
        yield from walk.settle()
    walk.session.mapping.change(method="pca" if given.size == "sample" else "tsne")
    yield from walk.timed("map", _set(state, "subject", "documents"))
    for name, show in {"near-duplicates": show_duplicates, "term matrix": show_term_matrix}.items():
        yield from walk.timed(name, partial(show, walk.window, walk.session))
        _dialog(walk).reject()


def _cancel(walk, given):
    """At several moments, since each stage of a job has to listen."""
    session, state, jobs = walk.session, walk.state, walk.session.jobs

    def train():
        session.training.choose_kind("skipgram")
        session.training.set_settings(MODELS["skipgram"].settings_type(epochs=100))
        session.training.start()

    def count():
        session.cleaner.change(min_count=state.corpora[state.corpus].min_count + 1)

    def read():
        session.corpora.read([Path(given.source())], ReadOptions(), AnalysisSettings(tokenizer="spaces"))

    session.mapping.change(method="pca")
    cleaning, is_large = state.corpora, given.size == "large"
    works = {"training": train} | ({"view": count, "open": read} if is_large else {})
    for lane, start in works.items():
        for seconds in _CANCEL_AFTER_SECONDS if is_large else _CANCEL_AFTER_SECONDS[1:2]:
            yield from walk.settle()
            walk.end_step()
            start()
            yield lambda lane=lane: jobs[lane]
            yield from walk.wait(seconds, unless=lambda lane=lane: not jobs[lane])
            if job := jobs[lane]:
                name, end = ("stop", job.stop) if lane == "training" else ("cancel", job.cancel)
                title = f"{name} “{job.progress.stage}” after {seconds:g} s"
                yield from walk.timed(title, end, lambda lane=lane, job=job: jobs[lane] is not job, STOP_SECONDS)
                if lane != "training":
                    asked = time.time()
                    yield lambda job=job: not isValid(job)
                    walk.note(f"its thread ended {time.time() - asked:.2f} s later")
            session.training.abandon()
        state.corpora, state.corpus = cleaning, state.models[0].corpus


def _classifier(walk, given):
    flow, column = walk.session.classifying, walk.state.corpus.documents.label_column
    yield from _visit(walk, "classify")
    for method in ("logistic", "dan"):
        flow.settings = replace(flow.settings, method=method)
        yield from walk.timed(method, partial(flow.start, column))


def _topics(walk, given):
    walk.session.mapping.change(method="pca")
    yield from _visit(walk, "topics")
    yield from _train(walk, given, "lda", "find topics")
    yield from walk.timed("shares by a column", partial(walk.window.page("topics").tabs.setCurrentIndex, 1))


def _sweeps(walk, given):
    from explorer.scoring.sweeps import Sweep

    settings = MODELS["skipgram"].settings_type(epochs=1)
    window = next(each for each in declarations(type(settings)) if each.name == "window")
    _part(walk, "compare.examiner:Examiner").own.tab = 2
    yield from _visit(walk, "compare")
    start = partial(_part(walk, "compare.queues:Queues").start_sweep, Sweep("skipgram", settings, window, (2, 5, 8)))
    yield from walk.timed("three windows, an epoch each, scored", start)


def _contrasts(walk, given):
    state, tabs = walk.state, _part(walk, "compare.examiner:Examiner").own
    walk.session.mapping.change(method="pca")
    yield from _train(walk, given, "cbow", "train a second model", epochs=1)
    state.query, state.page = given.words[0], "compare"
    yield from walk.timed("neighbours by model", _set(tabs, "tab", 3))
    yield from walk.timed("show side by side", _set(tabs, "tab", 4))
    yield from walk.timed("pair two models", _part(walk, "contrast.pair_flow:Pairs").start)
    yield from walk.timed("show real or noise", _set(tabs, "tab", 5))
    seeds = _part(walk, "contrast.seeds_flow:Seeds")
    seeds.own.wanted = 2
    yield from walk.timed("two more seeds", seeds.start)


def _prediction(walk, given):
    yield from _visit(walk, "predict")
    yield from _train(walk, given, "ngram", "count n-grams")
    yield from walk.timed("next word and samples", partial(_part(walk, "predict.flow:Predicting").ask, given.words[0]))


def _lessons(walk, given):
    yield from _visit(walk, "learn")
    flow = _part(walk, "learn.flow:Learning")
    for name in list(flow.own.sheets)[1:]:
        yield from walk.timed(name, partial(flow.open, name))


def _senses(walk, given):
    yield from _visit(walk, "context")
    if find(MINILM) is None:
        raise RuntimeError("MiniLM is not on this computer.")
    flow = _part(walk, "context.flow:Context")
    for name, word in zip(("load MiniLM, and 200 uses", "200 uses"), given.words, strict=False):
        flow.change(word=word, source="corpus", reader=MINILM)
        yield from walk.timed(name, flow.start)


_FEATURES = {
    "opening": _opening,
    "neighbours": _neighbours,
    "relations": _relations,
    "maps": _maps,
    "scores": _scores,
    "export": _export,
    "save": _save,
    "why-close": _why_close,
    "replay": _replay,
    "documents": _documents,
    "cancel": _cancel,
    "classifier": _classifier,
    "topics": _topics,
    "sweeps": _sweeps,
    "contrasts": _contrasts,
    "prediction": _prediction,
    "lessons": _lessons,
    "grid": _grid,
    "senses": _senses,
}
