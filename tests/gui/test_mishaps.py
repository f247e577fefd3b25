"""What goes wrong around the window: a killed process, an unexpected error, a folder that cannot be written."""

import logging
import multiprocessing
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer

from explorer.core.work import finish
from explorer.core.worker import end_all_workers
from explorer.models.registry import MODELS
from explorer.models.result import PREPARING
from explorer.storage.project import open_project


def saved_models(person, path):
    person.choose("Save")
    person.name_file(path)
    person.settle()
    return finish(open_project(path)).models


def test_a_killed_analysis_is_explained_and_the_next_one_works(person):
    end_all_workers()
    text = "고양이가 창가에서 잠을 잔다\n강아지가 마당에서 잠을 잔다\n" * 20 + "죽은 분석"
    person.paste(text, settle=False)
    person.until(multiprocessing.active_children)
    multiprocessing.active_children()[0].kill()
    person.settle()
    assert "ended unexpectedly" in person.notice and not person.state.corpora
    person.paste(text)
    assert person.notice == "" and "고양이" in person.state.model.vocabulary.words


@pytest.mark.parametrize("thread", ["job", "window"])
def test_an_unexpected_error_is_logged_and_shown_and_the_work_can_be_saved(
    person, thread, monkeypatch, caplog, tmp_path
):
    def fail(*_):
        yield PREPARING
        raise KeyError("unforeseen")

    person.paste("red green blue\n" * 20)
    if thread == "job":
        monkeypatch.setitem(MODELS, "cbow", replace(MODELS["cbow"], learn=fail))
        person.train_kind("cbow")
    else:  # The hook is the application's; test_launch.py sees that it is set.
        monkeypatch.setattr(sys, "excepthook", lambda _, error, __: person.state.report(error))
        QTimer.singleShot(0, lambda: list(fail()))
    person.until(lambda: person.notice)
    assert "unforeseen" in person.notice and "can still be saved" in person.notice
    (record,) = (each for each in caplog.records if each.levelno == logging.ERROR)
    assert record.exc_info[0] is KeyError
    caplog.clear()
    assert person.state.run is None and len(saved_models(person, tmp_path / "work.embx")) == 1
    person.train_kind("glove")
    assert len(person.state.models) == 2


def test_the_window_works_without_a_folder_of_its_own(arrive, tmp_path):
    (tmp_path / "home").write_text("A file is in the way, even for root.")
    person = arrive()
    person.paste("red green blue\n" * 20)
    person.state.theme = "dark"
    person.settle()
    assert person.notice == "" and len(saved_models(person, tmp_path / "work.embx")) == 1
