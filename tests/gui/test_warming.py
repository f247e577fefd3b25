"""Which process compiles what, at the first launch and at later ones."""

import os
from functools import partial

import psutil
import pytest

from explorer.core.work import finish
from explorer.gui.flows.warming import prepare
from explorer.kernels import ahead, compiling


def note(path, name):
    with path.open("a") as log:
        print(name, os.getpid(), psutil.Process().nice(), file=log)


def crash_unless_in(process):
    if os.getpid() != process:
        os._exit(1)


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Gives each step that ran, whether it did so here, and its priority."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(ahead, "FOLDER", compiling._cache_folder())
    log = tmp_path / "log"

    def run():
        log.write_text("")
        finish(prepare(*({name: partial(note, log, name)} for name in ("first", "soon", "perhaps"))))
        rows = map(str.split, log.read_text().splitlines())
        return [(name, int(process) == os.getpid(), int(nice)) for name, process, nice in rows]

    return run


def test_only_the_first_launch_starts_processes(launch):
    usual = psutil.Process().nice()
    here = [("first", True, usual), ("soon", True, usual)]
    assert launch() == [("first", False, 5), here[0], ("soon", False, 19), here[1], ("perhaps", False, 19)]
    assert launch() == here


def test_no_process_is_started_for_a_cache_that_cannot_be_written(launch, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert [row[:2] for row in launch()] == [("first", True), ("soon", True)]


def test_a_step_whose_process_died_is_left_for_the_next_launch(launch):
    steps = {"first": partial(crash_unless_in, os.getpid())}
    finish(prepare(steps, {}, {}))
    assert ahead.lacking(steps) == steps
