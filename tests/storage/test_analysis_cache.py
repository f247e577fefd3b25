import os
import stat

import numpy as np
import pytest

from explorer.core.texts import Texts
from explorer.core.work import StopEarly, finish
from explorer.corpus import analysing, kiwi_tokenizer
from explorer.corpus.analysing import AnalysisProgress, analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.concordance import Occurrences
from explorer.corpus.corpus import AnalysisSettings
from explorer.corpus.documents import Documents
from explorer.corpus.view import make_view
from explorer.storage import analysis_cache
from explorer.storage.analysis_cache import analysed, cache_size, clear_cache, corpus_of
from explorer.storage.project import Project, open_project, save_project

AUTO = AnalysisSettings()
KOREAN = Texts.of(["서울에서 구름베개를 샀다", "영화가 지루했다"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(analysis_cache.FOLDER_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


def contents(analysis):
    return {
        name: list(value) if isinstance(value, Texts | np.ndarray) else value for name, value in vars(analysis).items()
    }


def stop_after(work, blocks):
    fractions = set()
    while len(fractions) < blocks:
        if isinstance(progress := next(work), AnalysisProgress):
            fractions.add(progress.fraction)
    work.throw(StopEarly())
    return finish(work)


def test_a_text_goes_through_kiwi_once(monkeypatch):
    first = finish(analysed(KOREAN, AUTO))
    monkeypatch.delattr(kiwi_tokenizer, "request")
    assert contents(finish(analysed(Texts.of(KOREAN), AnalysisSettings("kiwi")))) == contents(first)


def test_other_content_or_settings_are_analysed_afresh():
    cases = [(["A b", "c"], "words"), (["A b", "c"], "spaces"), (["A ", "bc"], "words"), (["A b", "d"], "words")]
    found = [list(finish(analysed(Texts.of(texts), AnalysisSettings(name))).forms) for texts, name in cases]
    assert found == [["a", "b", "c"], ["A", "b", "c"], ["a", "bc"], ["a", "b", "d"]]


def test_user_words_start_from_the_cached_analysis(folder):
    finish(corpus_of(Documents("", KOREAN)))
    corpus = finish(corpus_of(Documents("", KOREAN), AnalysisSettings(user_words=("구름베개",))))
    assert "구름베개" in list(corpus.analysis.forms)
    assert len(list(folder.iterdir())) == 1


@pytest.mark.skipif(os.name != "posix", reason="permission bits")
def test_only_its_owner_can_read_it(folder):
    finish(analysed(Texts.of(["secret"]), AUTO))
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())] == [0o700, 0o600]


@pytest.mark.parametrize("share", [0, 0.5, 0.99])
def test_a_truncated_entry_is_made_again(folder, share):
    first = finish(analysed(Texts.of(["one two"]), AUTO))
    (path,) = folder.iterdir()
    os.truncate(path, int((size := cache_size()) * share))
    assert contents(finish(analysed(Texts.of(["one two"]), AUTO))) == contents(first)
    assert cache_size() == size


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.write_text("a file in the folder's place")
    assert list(finish(analysed(Texts.of(["one two"]), AUTO)).forms) == ["one", "two"]
    assert cache_size() == 0


def test_the_longest_unused_entry_makes_room(folder, monkeypatch):
    entries = []
    for age, text in ((200, "a"), (100, "b")):
        finish(analysed(Texts.of([text]), AUTO))
        (path,) = set(folder.iterdir()) - set(entries)
        os.utime(path, (path.stat().st_mtime - age,) * 2)
        entries.append(path)
    monkeypatch.setattr(analysis_cache, "LIMIT_BYTES", cache_size() + 100)
    for text in "ac":
        finish(analysed(Texts.of([text]), AUTO))
    assert [path.exists() for path in entries] == [True, False]
    assert len(list(folder.iterdir())) == 2


def test_clearing_removes_only_analyses(folder):
    finish(analysed(Texts.of(["a"]), AUTO))
    (folder / "notes.txt").write_text("mine")
    clear_cache()
    assert ([path.name for path in folder.iterdir()], cache_size()) == (["notes.txt"], 0)


def test_stopping_gives_a_partial_corpus_that_a_project_remembers(monkeypatch, tmp_path):
    monkeypatch.setattr(analysing, "_KIWI_BLOCK", 20)
    texts = Texts.of(f"{number}번 영화가 지루했다" for number in range(10))
    documents = Documents("", texts, {"id": Texts.of("abcdefghij")}, skipped={"empty": 1})
    corpus = stop_after(corpus_of(documents), 3)
    finish(save_project(Project({corpus: Cleaning()}), tmp_path / "p.embx"))
    for each in (corpus, *finish(open_project(tmp_path / "p.embx")).corpora):
        assert each.is_partial
        assert (list(each.documents.texts), list(each.documents.columns["id"])) == (list(texts)[:3], list("abc"))
        assert each.documents.skipped == {"empty": 1, "not_analysed": 7}
        assert finish(make_view(each, Cleaning())).vocabulary.counts.tolist() == [3, 3]


def test_stopping_inside_one_long_line_keeps_its_opening(monkeypatch):
    monkeypatch.setattr(analysing, "_WORD_BLOCK", 8)
    corpus = stop_after(corpus_of(Documents("", Texts.of(["one two six ten red sky"]))), 2)
    view = finish(make_view(corpus, Cleaning()))
    assert corpus.is_partial
    assert (view.line_bounds.tolist(), Occurrences(view, 3)[0]) == ([0, 4], (0, "one two six ", "ten", ""))


@pytest.mark.parametrize("blocks", [1, 2, 4])
def test_a_stopped_analysis_is_taken_up_where_it_stopped(monkeypatch, blocks):
    monkeypatch.setattr(analysing, "_KIWI_BLOCK", 12)
    texts = Texts.of(["밥을 먹었다", "긴 글이다. 바다에 갔다. 배를 탔다.\n둘째 줄", "끝이 났다", "정말 끝이다"])
    asked, request = [], kiwi_tokenizer.request
    monkeypatch.setattr(kiwi_tokenizer, "request", lambda text, words: asked.append(text) or request(text, words))
    whole, every_block = finish(analyse(texts, AUTO)), list(asked)
    stop_after(analysed(texts, AUTO), blocks)
    asked.clear()
    assert contents(finish(analysed(texts, AUTO))) == contents(whole)
    assert asked == every_block[blocks:]


def test_stopping_before_anything_is_done_cancels():
    work = corpus_of(Documents("", KOREAN))
    next(work)
    with pytest.raises(StopEarly):
        work.throw(StopEarly())
