import errno
import io
import json
import os
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.storage.project import Project, open_project, save_project


@pytest.fixture(scope="module")
def saved(project, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "p.embx"
    finish(save_project(project, path))
    return path.read_bytes()


@pytest.fixture
def path(saved, tmp_path):
    (tmp_path / "p.embx").write_bytes(saved)
    return tmp_path / "p.embx"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    if name.endswith(".json"):
        change(manifest := json.loads(members[name]))
        members[name] = json.dumps(manifest)
    else:
        np.save(file := io.BytesIO(), change(np.load(io.BytesIO(members[name]))))
        members[name] = file.getvalue()
    with zipfile.ZipFile(path, "w") as archive:
        for each, data in members.items():
            archive.writestr(each, data)


def test_everything_comes_back(project, path, plain, cleaning):
    opened = finish(open_project(path))
    assert plain(opened) == plain(project)
    assert {opened.corpora[opened.corpus], opened.model.view.cleaning} == {cleaning}
    assert {model.view for model in opened.models} == {opened.model.view}


def test_an_empty_project_comes_back(path, plain):
    finish(save_project(Project(), path))
    assert plain(finish(open_project(path))) == plain(Project())


def test_numpy_alone_reads_it_without_pickles(project, path):
    with np.load(path, allow_pickle=False) as arrays:
        assert np.array_equal(arrays["models/0/word_vectors"], project.models[0].result.word_vectors)


def test_a_cancelled_save_leaves_the_earlier_file_and_nothing_else(project, path, saved):
    work = save_project(project, path)
    while not next(work).fraction:
        pass
    assert len(list(path.parent.iterdir())) == 2
    work.close()
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], saved)


def test_a_disk_that_fills_at_the_last_moment(path, saved, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        finish(save_project(Project(), path))
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], saved)


def save_again_in_another_process(path, before="", at_each_step="None"):
    script = f"""
import os, pathlib, sys
from explorer.core.work import finish
from explorer.storage.project import open_project, save_project
path = pathlib.Path(sys.argv[1])
project = finish(open_project(path))
{before}
finish(save_project(project, path), lambda progress: {at_each_step})
"""
    return subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_a_write_that_fails_halfway(path, saved):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({len(saved) // 2},) * 2)"
    assert "UserError: Cannot write" in save_again_in_another_process(path, limit).stderr.splitlines()[-1]
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], saved)


@pytest.mark.parametrize("use", [open_project, lambda path: save_project(Project(), path)])
def test_a_kill_leaves_the_earlier_file_and_its_next_use_sweeps_up(path, saved, use):
    assert (
        save_again_in_another_process(path, at_each_step="(progress.fraction or 0) > 0.5 and os._exit(9)").returncode
        == 9
    )
    assert path.read_bytes() == saved
    (draft,) = set(path.parent.iterdir()) - {path}
    os.utime(draft, (0, 0))
    finish(use(path))
    assert list(path.parent.iterdir()) == [path]


def test_a_project_larger_than_the_free_memory_is_refused(path, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(UserError, match="free memory"):
        finish(open_project(path))


def test_a_newer_file_is_refused_as_such(path):
    rewrite(path, "project.json", lambda manifest: manifest.update(version=3, corpora=None))
    with pytest.raises(UserError, match="newer Embedding Explorer"):
        finish(open_project(path))


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest.update(format="other"),
        lambda manifest: manifest.pop("window"),
        lambda manifest: manifest["window"]["sight"].update(pinned=[1]),
        lambda manifest: manifest["window"]["sight"]["map_settings"].update(only_documents=["a"]),
        lambda manifest: manifest["window"]["sight"]["relations"].update(words=7),
        lambda manifest: manifest["bookmarks"][0].update(camera=[0, 0, 0]),
        lambda manifest: manifest["bookmarks"][0].update(model=99),
        lambda manifest: manifest["bookmarks"][0].update(name="\ud800"),
        lambda manifest: manifest["window"]["sight"]["map_settings"].update(only_words={}),
        lambda manifest: manifest["models"][0].update(view=7),
        lambda manifest: manifest["models"][0]["settings"].update(dim=-1),
        lambda manifest: manifest["corpora"][0].update(label_column="absent"),
        lambda manifest: manifest["corpora"][0]["cleaning"].update(stop_words=[1]),
        lambda manifest: manifest["corpora"][0]["cleaning"].update(synonyms=[[]]),
        lambda manifest: manifest["corpora"][0]["cleaning"]["filters"][0].update(low=3),
        lambda manifest: manifest["corpora"][0]["analysis"].update(user_words="word"),
    ],
)
def test_a_wrong_manifest_is_refused(path, change):
    rewrite(path, "project.json", change)
    with pytest.raises(UserError, match="damaged"):
        finish(open_project(path))


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("views/0/ids", lambda ids: ids + 1),
        ("views/0/ids", lambda ids: ids.astype(int) - 1),
        ("views/0/ids", lambda ids: ids * 0),
        ("views/0/ids", lambda ids: ids.astype(float)),
        ("views/0/ids", lambda ids: ids.astype(object)),
        ("views/0/line_sizes", lambda sizes: sizes + 1),
        ("views/0/document_sizes", lambda sizes: sizes[:-1]),
        ("views/0/classes", lambda classes: classes + 100),
        ("corpora/0/tokens", lambda tokens: tokens + 100),
        ("corpora/0/texts/sizes", lambda sizes: sizes + 1),
        ("models/0/word_vectors", lambda vectors: vectors[1:]),
        ("models/0/word_vectors", lambda vectors: vectors * np.nan),
        ("models/0/word_vectors", lambda vectors: vectors * 1e30),
        ("models/0/tsne", lambda points: points[:, :1]),
        ("views/0/line_sizes", lambda sizes: sizes.sum(keepdims=True)),
    ],
)
def test_arrays_that_would_mislead_a_kernel_are_refused(path, name, change):
    rewrite(path, f"{name}.npy", change)
    with pytest.raises(UserError, match="damaged"):
        finish(open_project(path))


@given(place=st.floats(0, 1, exclude_max=True), flipped=st.integers(0, 255))
def test_a_flipped_byte_or_a_cut_is_refused_or_harmless(project, saved, plain, tmp_path_factory, place, flipped):
    at, path = int(place * len(saved)), tmp_path_factory.getbasetemp() / "damaged.embx"
    path.write_bytes(saved[:at] + (bytes([saved[at] ^ flipped]) + saved[at + 1 :] if flipped else b""))
    try:
        opened = finish(open_project(path))
    except UserError as refusal:
        assert "damaged" in str(refusal)
    else:
        assert plain(opened) == plain(project)
