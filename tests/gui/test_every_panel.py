"""Every kind of model, alone in its project, against every page, tab and view."""

import re

from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLabel

from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.gui.compare.leaderboard import Leaderboard
from explorer.gui.compare.sweep_form import SweepForm
from explorer.gui.widgets.map_view import MapView
from explorer.maps.settings import MapSettings
from explorer.maps.sight import Sight
from explorer.models.registry import MODELS
from explorer.space.model import IMPORTED
from explorer.space.predicting import task_of
from explorer.storage.project import Project
from explorer.storage.vectors import export_model
from tests.kinds import WITHOUT_EXTRA
from tests.stand_ins import stand_in

ADVICE = re.compile(r"(^|[.,] )(Train|Open|Type|Choose|Find|Ask|Press)\b.*\.$", re.MULTILINE)


def shows_result(part):
    tables = [each.model().rowCount() for each in part.findChildren(QAbstractItemView) if is_table(each)]
    return any(tables) or any(len(each.scene.points) for each in part.findChildren(MapView) if each.isVisible())


def is_table(view):
    return view.isVisible() and not isinstance(view, QHeaderView)


def said(part):
    return "\n".join(each.text() for each in part.findChildren(QLabel) if each.isVisible())


def expect(person, part, result):
    """The part shows a result if the model can give one, and otherwise says what to do."""
    person.settle()
    assert person.notice == "" and part.isVisible()
    assert shows_result(part) if result else ADVICE.search(said(part)), said(part)


def open_tab(person, tabs, number):
    person.click(tabs.tabBar(), tabs.tabBar().tabRect(number).center())
    return tabs.currentWidget()


def visit_words(person, model):
    page, controls, is_learned = person.page, person.page.map.controls, model.result.kind in WITHOUT_EXTRA
    if not model.has_words:
        for number in range(2):
            expect(person, open_tab(person, page.tabs, number), False)
        return
    person.click(controls.subject.buttons["words"])
    person.ask("cat - dog + tokyo")
    assert page.map.view.scene.cloud_size == 18
    assert page.analogy.result.text() in person.topics["cities"] or not is_learned
    person.ask("piano")
    expect(person, open_tab(person, page.tabs, 0), True)
    assert page.neighbours.words.rows[0].word in person.topics["music"] or not is_learned
    if person.state.replay:
        person.click(page.strip.scrubber)
        expect(person, page.neighbours, True)
        assert person.state.moment
        person.click(page.strip.leave)
    person.click(controls.subject.buttons["relations"])
    person.session.relating.change(across="cat - harp", up="rome", pairs="cat dog, harp drum", words="cat dog harp")
    for lens, button in controls.lens.buttons.items():
        person.click(button)
        expect(person, page.map, True)
        assert person.state.finding.relations.lens == lens and person.state.finding.picture


def visit_documents(person, model):
    page, has_documents = person.page, model.view and model.has_vectors
    if has_documents:
        person.click(page.map.controls.subject.buttons["documents"])
    expect(person, open_tab(person, page.tabs, 2), has_documents)
    if has_documents and model.result.kind in WITHOUT_EXTRA:
        person.type(page.documents.text, "violin and harp")
        person.settle()
        person.click_row(page.documents.list, 0)
        assert set(page.documents.reader.text.toPlainText().split()) <= set(person.topics["music"])
        assert page.map.view.scene.marks[0].word == "Your text"


def visit_the_stage(person, model):
    person.state.is_presenting = True
    expect(person, person.page.map, model.has_vectors)
    assert bool(person.page.board.entries) == model.has_vectors
    person.state.is_presenting = False


def visit_corpus_pages(person, model):
    for name in ("corpus", "topics", "classify"):
        assert person.window.header.pages.buttons[name].isEnabled() == bool(model.view)
    if model.view:
        person.go("corpus")
        expect(person, person.window.page("corpus"), True)
        person.go("topics")
        for number in range(2):
            expect(person, open_tab(person, person.window.page("topics").tabs, number), model.result.topics)
        person.go("classify")
        if model.has_vectors:
            person.click(person.window.page("classify").start)
        expect(person, person.window.page("classify"), model.has_vectors)


def visit_compare(person, model):
    person.go("compare")
    tabs = person.window.page("compare").tabs
    results = {"Leaderboard": model.has_vectors, "Scores": model.has_vectors, "Neighbours by model": model.has_words}
    for number in range(tabs.count()):
        tab = open_tab(person, tabs, number)
        if tabs.tabText(number) == "Sweeps" and model.view:
            assert tab.findChild(SweepForm).start.isEnabled()
        elif tabs.tabText(number) == "Leaderboard" and not model.has_vectors:
            assert tab.findChild(Leaderboard).fill.isEnabled()
        elif "makes no random choices" not in said(tab):  # which answers "Real or noise"
            expect(person, tab, results.get(tabs.tabText(number)))


def visit_predict_and_context(person, model):
    person.go("predict")
    page = person.window.page("predict")
    if task_of(model):
        person.type(page.text, "cat")
    expect(person, page, task_of(model))
    person.go("context")
    expect(person, person.window.page("context"), False)


def begin_with(person, name, first, folder):
    """A project with this one model."""
    models = () if name in (*WITHOUT_EXTRA, IMPORTED) else (stand_in(name, first.view),)
    corpora = {} if name == IMPORTED else {first.corpus: first.view.cleaning}
    person.session.projects.show(Project(corpora, models, sight=Sight(map_settings=MapSettings("pca"))))
    person.settle()
    if name == IMPORTED:
        finish(export_model(first, folder / "vectors.txt", "word2vec"))
        person.open(folder / "vectors.txt")
    elif not models:
        form = person.page.form
        person.pick(form.kind, MODELS[name].label)
        assert form.summary.text() == MODELS[name].summary and "MB" in form.cost.text()
        person.train()
        person.go("explore")


def test_every_model_works_in_every_panel(person, fitted, rows, topics, tmp_path):
    """In one window, as building its pages takes longer than visiting them."""
    labels, texts = zip(*rows[:300], strict=True)
    person.topics, first = topics, fitted("skipgram", texts, {"label": labels}, Cleaning(), dim=8)
    for name in [*MODELS, IMPORTED]:
        print("Visiting with", name)
        begin_with(person, name, first, tmp_path)
        model = person.state.model
        assert person.state.models == (model,) and model.result.kind == name
        expect(person, person.page.map, model.has_vectors)
        assert (person.page.map.view.scene.documents is not None) == model.result.has_documents
        for visit in visit_words, visit_documents, visit_the_stage, visit_corpus_pages, visit_compare:
            visit(person, model)
        visit_predict_and_context(person, model)
