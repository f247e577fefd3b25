from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.stats import binomtest, spearmanr

from explorer.classifying import ClassifierSettings, classify
from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.models.encoder import EncoderSettings
from explorer.models.registry import MODELS
from explorer.models.result import TrainingProgress
from explorer.scoring import sentences, words
from explorer.scoring.exams import Analogies, Labels, Pairs
from explorer.scoring.marking import mark_exam
from explorer.scoring.marks import Marks, standings
from explorer.scoring.reading import read_exam
from explorer.scoring.reports import report_on
from explorer.space.documents import embed_documents
from explorer.space.model import Model, unit

RNG = np.random.default_rng(0)
TEXTS = [" ".join(f"w{word}" for word in RNG.integers(0, 25, 8) + 15 * (row % 2)) for row in range(300)]


def peer_of(names, vectors):
    peer = KeyedVectors(vectors.shape[1])
    peer.add_vectors(names, vectors)
    return peer


def planted(exam, rng):
    """Vectors in which about half of the analogies hold, with second spellings and missing words."""
    vectors, offsets = rng.normal(size=(len(exam.texts), 24)), rng.normal(size=(20, 24))
    if isinstance(exam, Analogies):
        for (first, second), section in zip(exam.questions[:, :2], exam.section_of, strict=True):
            vectors[second] = vectors[first] + offsets[section]
    names = [text.lower() for text in exam.texts] + [text.upper() for text in exam.texts[::3]]
    vectors = np.vstack([vectors, vectors[::3]]) + 0.6 * rng.normal(size=(len(names), 24))
    kept = {names[row]: vectors[row] for row in rng.permutation(len(names))[len(names) // 4 :]}
    return list(kept), np.array(list(kept.values()), np.float32)


@pytest.mark.parametrize("name", ["questions-words.txt", "wordsim353.tsv", "simlex999.txt"])
def test_the_english_sets_score_as_in_gensim(test_data, imported, monkeypatch, name):
    monkeypatch.setattr(words, "_WORDS_AT_ONCE", 300)
    path = test_data / "eval" / "en" / name
    exam = finish(read_exam(path))
    names, vectors = planted(exam, np.random.default_rng(1))
    marks = finish(mark_exam(imported(names, vectors), exam))
    if isinstance(exam, Analogies):
        expected, sections = peer_of(names, vectors).evaluate_word_analogies(path)
        assert 0.1 < expected < 0.9
        rights = [marks.values[exam.section_of == number].sum() for number in range(14)]
        assert rights == [len(section["correct"]) for section in sections[:-1]]
    else:
        expected = peer_of(names, vectors).evaluate_word_pairs(path)[1].statistic
    assert marks.score().value == pytest.approx(expected, abs=1e-4)


def test_an_analogy_never_answers_with_its_own_words_in_any_case(exam_of, imported):
    names = ["man", "king", "woman", "King", "Queen", "girl"]
    model = imported(names, [[1, 0, 0], [1, 0, 1], [0, 1, 0], [-0.3, 1, 0.7], [0, 1, 1], [0, 1, -1]])
    marks = finish(mark_exam(model, exam_of("MAN king Woman queen\nman king woman girl\nman king woman duchess")))
    assert [marks.answer(number) for number in range(3)] == ["Queen", "Queen", ""]
    assert (marks.score().value, marks.score().answered, marks.score().questions) == (0.5, 2, 3)


def test_only_the_most_frequent_words_count(exam_of, imported, monkeypatch):
    monkeypatch.setattr(words, "MOST_WORDS", 4)
    model = imported("efghi", [[1, 0], [1, 1], [1, 0.1], [-1, 0], [1, 1]])
    marks = finish(mark_exam(model, exam_of(": in\ne f g h\n: out\ne f g i")))
    assert (marks.answer(0), marks.is_answered.tolist()) == ("h", [True, False])
    assert "not among the" in str(finish(report_on(model, marks)).sections[1].reason)


def test_sparse_vectors_score_as_their_dense_copy(fitted, imported, exam_of, monkeypatch):
    monkeypatch.setattr(words, "_SPARSE_CELLS_AT_ONCE", 100)
    model, asked = fitted("ppmi", TEXTS), np.random.default_rng(0).integers(0, 40, (50, 4))
    dense = imported(model.vocabulary.words, model.unit_vectors(slice(None)))
    analogies = exam_of("\n".join("w{} w{} w{} w{}".format(*row) for row in asked))
    assert np.array_equal(*(finish(mark_exam(each, analogies)).answers for each in (model, dense)))
    pairs = exam_of("\n".join("w{} w{} {}".format(*row) for row in asked))
    assert np.allclose(*(finish(mark_exam(each, pairs)).values for each in (model, dense)), atol=1e-5)


@pytest.mark.parametrize("kind", ["lsa", "ppmi", "tfidf", "pv-dbow", "lda"])
def test_sentences_get_the_cosines_of_the_document_search(fitted, exam_of, kind):
    model = fitted(kind, TEXTS)
    pairs = [(TEXTS[row] + " unknown", TEXTS[row + 1 + row % 2]) for row in range(6)]
    lines = [f"{first}\t{second}\t{row % 4}" for row, (first, second) in enumerate([*pairs, ("no word", "w1 w2")])]
    marks, space = finish(mark_exam(model, exam_of("\n".join(lines)))), finish(embed_documents(model))
    cosines = [np.dot(*(unit(finish(space.vector_of_text(text))) for text in pair)) for pair in pairs]
    assert not finish(mark_exam(model, exam_of("no word\tat all\t1"))).score().exists
    assert marks.is_answered.tolist() == [True] * 6 + [False]
    assert marks.values[:6] == pytest.approx(cosines, abs=1e-5)
    assert marks.score().value == pytest.approx(spearmanr(np.round(cosines, 6), [0, 1, 2, 3, 0, 1]).statistic)


def test_vectors_without_a_text_score_sentences(imported, exam_of):
    model = imported(["cat", "dog", "car", "bus"], [[1, 0.1], [1, 0.2], [0.1, 1], [0.2, 1]])
    exam = exam_of("A Cat.\tThe dog!\t5\nA cat.\tA car.\t1\nThe dog!\tThe bus\t2")
    assert finish(mark_exam(model, exam)).rank_gaps()[0] == 0


def test_the_classifier_test_gives_the_accuracy_of_classify(fitted):
    model = fitted("lsa", TEXTS, {"side": [row % 2 if row % 7 else 0 for row in range(300)]}, dim=4)
    score = finish(mark_exam(model, Labels(model.corpus, "side"))).score()
    verdict = finish(classify(model, "side", ClassifierSettings()))
    assert (score.value, score.answered) == (verdict.accuracy, verdict.held_out)
    wilson = binomtest(round(score.value * score.answered), score.answered).proportion_ci(method="wilson")
    assert (score.low, score.high) == pytest.approx(wilson)


def test_a_model_without_word_vectors_is_refused_word_tests(fitted, exam_of):
    with pytest.raises(UserError) as refusal:
        finish(mark_exam(fitted("tfidf", TEXTS), exam_of("w11 w12 w13 w14")))
    assert "needs word vectors" in str(refusal.value)


def test_each_section_that_cannot_be_answered_says_why(fitted, exam_of):
    model = fitted("lsa", [*TEXTS, "seldom w1"], cleaning=Cleaning(min_count=2, stop_words=("w9",)), dim=4)
    exam = exam_of("".join(f": {word}\nw11 w12 w13 {word}\n" for word in ("w4", "seldom", "w9", "never")))
    fine, rare, stopped, absent = finish(report_on(model, finish(mark_exam(model, exam)))).sections
    assert (fine.reason, fine.score.answered, rare.score.exists) == (None, 1, False)
    assert str(rare.reason) == "Words such as seldom occur less often than the minimum count, 2."
    assert "cleaning removed words such as w9" in str(stopped.reason)
    assert "such as never never occur" in str(absent.reason)


def marks_of(exam, values, is_answered=None):
    asked = np.ones(len(values), bool)
    return Marks(exam, asked, asked if is_answered is None else np.array(is_answered), np.array(values, float))


def every_pair_of(count):
    facts = np.array(list(permutations(range(count), 2)))
    questions = np.column_stack([2 * facts[:, 0], 2 * facts[:, 0] + 1, 2 * facts[:, 1], 2 * facts[:, 1] + 1])
    return Analogies("", [""] * 2 * count, questions, [""], np.zeros(len(facts), int)), facts


def test_the_interval_allows_for_analogies_that_share_their_facts():
    (exam, facts), rng, covered = every_pair_of(15), np.random.default_rng(0), []
    for _ in range(300):
        known = rng.beta(1, 1, 15)  # Whether a question is right depends mostly on its c : d.
        score = marks_of(exam, rng.random(len(facts)) < known[facts[:, 1]]).score()
        covered.append(score.low < 0.5 < score.high)
    assert 0.9 < np.mean(covered) < 0.99


def test_the_interval_of_rho_covers_the_truth():
    rng, truth, covered = np.random.default_rng(0), 6 / np.pi * np.arcsin(0.3), []
    for _ in range(300):
        people, model = rng.multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], 60).T
        score = marks_of(Pairs("", [], np.zeros((60, 2)), people, False), model).score()
        covered.append(score.low < truth < score.high)
    assert 0.92 < np.mean(covered) < 0.99


def test_a_few_perfect_answers_are_no_certainty():
    assert marks_of(Pairs("", [], np.zeros((5, 2)), np.arange(5), False), range(5)).score().low < 0.5
    assert marks_of(every_pair_of(4)[0], [1] * 12).score().low < 0.6


def test_models_are_compared_on_the_questions_that_all_answer():
    exam = every_pair_of(3)[0]
    wide, narrow = marks_of(exam, [1, 1, 0, 0, 0, 0]), marks_of(exam, [1, 0, 0, 0, 0, 0], [True] * 2 + [False] * 4)
    first, second, foreign = standings([[wide], [narrow], [marks_of(exam, [0] * 6, [False] * 6)]])
    assert wide.score().value < narrow.score().value
    assert (first.score.value, second.score.value, first.score.answered, first.score.questions) == (1, 0.5, 2, 6)
    assert (foreign.score.exists, foreign.is_leading) == (False, False)


def test_a_gap_is_clear_only_beyond_chance():
    rng, alarms, finds = np.random.default_rng(0), [], []
    for _ in range(200):
        people = rng.normal(size=150)
        exam = Pairs("", [], np.zeros((150, 2)), people, False)
        one, twin, worse = ([marks_of(exam, people + noise * rng.normal(size=150))] for noise in (1, 1, 4))
        alarms.append(not all(each.is_leading for each in standings([one, twin])))
        finds.append([each.is_leading for each in standings([one, worse])] == [True, False])
    assert np.mean(alarms) < 0.1
    assert np.mean(finds) > 0.95


@pytest.mark.parametrize("name", [name for name, kind in MODELS.items() if kind.can_start and not kind.language_model])
def test_a_snapshot_can_be_scored_and_traced_to_its_result(fitted, exam_of, name):
    view, snapshots = fitted("bow", TEXTS).view, []
    training = MODELS[name].train(view, MODELS[name].settings_type(epochs=1, dim=4))
    result = finish(training, lambda each: isinstance(each, TrainingProgress) and snapshots.append(each.snapshot()))
    assert snapshots[0].settings is result.settings
    assert finish(mark_exam(Model(snapshots[0], view), exam_of("w11 w12 w13 w14"))).score().answered == 1


def test_an_encoder_is_given_the_sentences_as_written(fitted, exam_of, monkeypatch):
    def count_signs(result, texts):
        yield from ()
        return np.array([[text.count("!"), text.count("?")] for text in texts], np.float32)

    monkeypatch.setattr(sentences, "infer_texts", count_signs)
    model = fitted("tfidf", TEXTS)
    model = replace(model, result=replace(model.result, kind="encoder", settings=EncoderSettings()))
    marks = finish(mark_exam(model, exam_of("Go on!\tDo it!\t5\nGo on!\tIs it?\t0\nGo on!\tNo sign\t2")))
    assert (marks.values.tolist(), marks.is_answered.tolist()) == ([1, 0, 0], [True, True, False])
