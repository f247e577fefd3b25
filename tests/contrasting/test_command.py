import shlex
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.cli import main
from explorer.contrasting.command import NeedsProject, repeating_command
from explorer.contrasting.methods import methods_paragraph
from explorer.contrasting.shell import can_pass, command_line
from explorer.core.messages import UserError, set_language
from explorer.core.settings import declarations
from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings
from explorer.corpus.filters import RowFilter
from explorer.corpus.reading import ONE_COLUMN, ReadOptions, pasted_documents, read_documents
from explorer.corpus.user_dictionary import with_user_words
from explorer.corpus.view import make_view
from explorer.models.choice import VectorChoice
from explorer.models.encoder import EncoderSettings
from explorer.models.registry import MODELS
from explorer.space.training import train_model
from explorer.storage.analysis_cache import corpus_of
from explorer.storage.project import Project, open_project, save_project
from explorer.storage.samples import open_sample
from tests.kinds import WITHOUT_EXTRA

WORDS = ["cat", "dog", "café", "new york", "k-pop", "it's", "plum", "pear", "a.txt", "1,000", "harp", "drum", "the"]
LABELS = ["-x", "a, b", 'say "hi"', "", "$HOME"]


def lines(count=200, seed=0):
    rng = np.random.default_rng(seed)
    return [" ".join(rng.choice(WORDS, 8)) for _ in range(count)]


def trained(corpus, cleaning=None, kind="skipgram", start=None, **settings):
    view = finish(make_view(corpus, cleaning or Cleaning()))
    quick = {"epochs": 2} if MODELS[kind].has_epochs else {}
    return finish(train_model(kind, view, MODELS[kind].settings_type(**quick | settings), start))


def read(*paths, analysis=None, **options):
    return finish(corpus_of(finish(read_documents(paths, ReadOptions(**options))), analysis))


def saved(path, *models):
    finish(save_project(Project({model.corpus: Cleaning() for model in models}, models), path))
    return path


def assert_repeats(model, project=None):
    command = repeating_command(model, project, windows=False)
    program, *arguments = shlex.split(command.line)
    assert (program, command.is_exact, main(arguments)) == ("embedding-explorer", True, 0)
    (again,) = finish(open_project(Path(arguments[-1]))).models
    assert (again.vocabulary.words, again.result.settings) == (model.vocabulary.words, model.result.settings)
    assert again.chosen == model.chosen
    assert again.corpus.documents.label_column == model.corpus.documents.label_column
    np.testing.assert_array_equal(again.view.ids, model.view.ids)
    for field in fields(model.result):
        if isinstance(value := getattr(model.result, field.name), np.ndarray):
            np.testing.assert_array_equal(getattr(again.result, field.name), value)
    return command


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")


@pytest.fixture
def table(tmp_path):
    rows = [
        f'{text}|{other}|"{LABELS[number % 5].replace(chr(34), 2 * chr(34))}"|{number % 7 - 3}'
        for number, (text, other) in enumerate(zip(lines() * 2, lines(seed=1) * 2, strict=True))
    ]
    path = tmp_path / "Private folder" / "it's 리뷰.csv"
    path.parent.mkdir()
    path.write_text("\n".join(["A title", "-head line|body|my label|mark", *rows]), "cp1252")
    return path


@pytest.fixture
def plain(tmp_path):
    (tmp_path / "plain.txt").write_text("\n".join(lines()), "utf-8")
    return tmp_path / "plain.txt"


def test_reading_cleaning_settings_and_choice_are_all_repeated(table):
    options = {"text_columns": ("-head line", "body"), "encoding": "cp1252", "separator": "|", "header_row": 2}
    corpus = read(table, label_column="", drop_duplicates=True, **options)
    corpus = finish(with_user_words(corpus, ["dog cat", "plum pear"]))
    corpus = finish(with_user_words(corpus, ["plum pear", "k-pop drum"]))
    cleaning = Cleaning(
        min_count=4,
        stop_words=("the", "1,000", "a.txt"),
        synonyms=(("cat", "dog"), ("harp", "it's")),
        phrases=True,
        filters=(RowFilter("my label", tuple(LABELS[:4])), RowFilter("mark", ("-2", "0", "1", "3"), "-2", "1")),
    )
    model = trained(corpus, cleaning, negative_exponent=-0.25, subsample=1e-2, fixed_window=True, seed=7, window=3)
    assert 0 < model.view.document_count < len(corpus.documents) < 400
    assert assert_repeats(model.choosing(VectorChoice("concatenation", True))).notes == ()


@pytest.mark.parametrize("kind", WITHOUT_EXTRA)
def test_every_model_is_repeated_with_its_last_choices(plain, kind):
    declared = declarations(MODELS[kind].settings_type)
    unusual = {each.name: list(each.choices)[-1] for each in declared if each.choices}
    assert_repeats(trained(read(plain), kind=kind, **unusual))


@pytest.mark.parametrize("options", [{}, {"document_per": "line"}, {"separator": ONE_COLUMN}])
def test_folders_and_several_files(tmp_path, plain, options):
    for number, name in enumerate(["a/1.txt", "a/2.txt", "b/3.txt"]):
        (path := tmp_path / "texts" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines(30, number)), "utf-8")
    corpus = read(tmp_path / "texts", plain, analysis=AnalysisSettings("spaces"), **options)
    assert_repeats(trained(corpus, Cleaning(filters=(RowFilter("folder", ("texts/a", "")),))))
    (tmp_path / "texts" / "notes.embx").touch()
    repeating_command(model := trained(corpus))
    (tmp_path / "texts" / "b" / "4.txt").write_text("A late arrival")
    with pytest.raises(NeedsProject, match="changed"):
        repeating_command(model)


def test_a_korean_sample_with_its_dictionary_and_parts_of_speech():
    corpus = finish(with_user_words(finish(open_sample("ko-news")), ["갤럭시 노트"]))
    cleaning = Cleaning(word_classes=("noun", "name"), stop_words=("종합",), filters=(RowFilter("label", ("IT과학",)),))
    model = trained(corpus, cleaning)
    assert "갤럭시 노트" in model.vocabulary.words
    assert "sample:ko-news" in assert_repeats(model).line


def test_a_saved_project_names_its_files_but_not_their_folders(table, tmp_path, monkeypatch):
    path = saved(tmp_path / "p.embx", trained(read(table, header_row=2)))
    assert "Private" not in np.load(path)["project.json"].decode()
    (model,) = finish(open_project(path)).models
    monkeypatch.chdir(table.parent)
    (note,) = assert_repeats(model).notes
    assert "folder that holds it's 리뷰.csv" in str(note)


def test_what_no_command_can_name_comes_from_the_project(plain, tmp_path):
    pasted = trained(finish(corpus_of(pasted_documents("\n".join(lines(seed=2)), "Pasted"))), Cleaning(min_count=9))
    long_list = trained(read(plain), Cleaning(stop_words=("cat", *(f"word{number}" for number in range(2000)))))
    edited = trained(finish(with_user_words(read(plain), ["plum pear"])))
    path = saved(tmp_path / "p.embx", pasted, long_list, edited)
    for number, (model, reason) in enumerate([(pasted, "pasted"), (long_list, "too long"), (edited, "changed")], 1):
        if model is edited:
            plain.write_text("Edited since.")
        with pytest.raises(NeedsProject, match=reason):
            repeating_command(model)
        assert_repeats(model, (path, number))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--of-model", "2"], "only 1 model"), (["--column", "x"], "already read"), (["other.txt"], "already read")],
)
def test_a_project_as_a_corpus_refuses_what_cannot_apply(plain, tmp_path, capsys, arguments, message):
    assert main(["inspect", str(saved(tmp_path / "p.embx", trained(read(plain)))), *arguments]) == 2
    assert message in capsys.readouterr().err


def test_a_command_that_cannot_be_exact_says_why(plain):
    first = trained(read(plain))
    stopped = replace(first.result, history=replace(first.result.history, stopped=True))
    for model, reason in [
        (trained(first.corpus, start=first), "--from"),
        (trained(first.corpus, threads=2), "One thread"),
        (replace(first, result=stopped), "stopped early"),
    ]:
        command = repeating_command(model)
        assert not command.is_exact
        assert reason in str(command.notes[0])
    with pytest.raises(UserError, match="imported"):
        repeating_command(replace(first, view=None))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@given(st.lists(st.text("ab 한'\"\\$`!*~;&|<>(){}#=-", min_size=1), min_size=1, max_size=5))
def test_a_real_shell_hands_the_arguments_on(arguments):
    line = command_line(["printf", r"%s\n", *arguments], windows=False)
    assert subprocess.check_output(["sh", "-c", line]).decode().split("\n")[:-1] == arguments


def test_quoting_for_windows():
    arguments = [r"C:\data\리뷰.csv", r"C:\My data\a&b.csv", "영화, 정말", "it's $5", "50%"]
    assert (
        command_line(arguments, windows=True)
        == r"""C:\data\리뷰.csv "C:\My data\a&b.csv" "영화, 정말" 'it''s $5' '50%'"""
    )
    assert can_pass(arguments, windows=True)
    assert (can_pass(['"k-pop"'], windows=True), can_pass(['"k-pop"'], windows=False)) == (False, True)


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["has 400 documents", "(mark ≥ 0)", "1 stop word (the)", "window = 3", "seed = 1", "NumPy "]),
        ("ko", ["문서는 400건", "(mark ≥ 0)", "불용어 1개(the)", "시드 = 1", "NumPy "]),
    ],
)
def test_the_methods_paragraph_has_the_counts_settings_and_versions(table, language, phrases):
    cleaning = Cleaning(stop_words=("the",), filters=(RowFilter("mark", low="0"),))
    model = trained(read(table, header_row=2), cleaning, window=3)
    set_language(language)
    paragraph = methods_paragraph(model, "Reviews")
    counts = f"{model.view.document_count:,}", f"{len(model.view.ids):,}", f"NumPy {np.__version__}"
    assert [each for each in (*phrases, *counts) if each not in paragraph] == []


def test_a_pretrained_encoder_is_named_and_needs_no_analyser(plain):
    counted = trained(read(plain), kind="tfidf")
    result = replace(counted.result, kind="encoder", settings=EncoderSettings(encoder="my models/small"))
    model = replace(counted, result=result)
    assert "--encoder 'my models/small'" in repeating_command(model, windows=False).line
    paragraph = methods_paragraph(model, "Reviews")
    assert ("pretrained small" in paragraph, "my models" in paragraph, "tokens" in paragraph) == (True, False, False)
