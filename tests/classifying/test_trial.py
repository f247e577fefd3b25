import multiprocessing

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score

from explorer.classifying import ClassifierProgress, ClassifierSettings, classify, logistic
from explorer.classifying.features import features_of
from explorer.classifying.split import split_documents
from explorer.classifying.streams import only_words, select
from explorer.classifying.trial import MAJORITY, TFIDF_BASELINE
from explorer.core.messages import UserError
from explorer.core.work import StopEarly, finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.filters import RowFilter
from tests.kinds import WITH_VECTORS

WORDS = {
    "animal": ["cat", "dog", "horse", "sheep"],
    "fruit": ["apple", "pear", "plum", "grape"],
    "tool": ["saw", "drill", "file", "axe"],
}
SUBJECTS = ["animal", "fruit", "animal", "tool"] * 50
DAN = ClassifierSettings("dan")


@pytest.fixture(scope="module")
def texts():
    rng = np.random.default_rng(0)
    return [" ".join(rng.choice(WORDS[subject], 12)) for subject in SUBJECTS]


@pytest.fixture(scope="module")
def words(fitted, texts):
    return fitted("skipgram", texts, {"label": SUBJECTS})


def test_the_split_is_stratified_seeded_and_the_same_for_every_model(fitted, texts, words):
    split = finish(split_documents(words.view, "label", 0.2, 1))
    assert np.bincount(split.truth[split.is_held_out]).tolist() == [20, 10, 10]
    assert np.bincount(split.truth[split.is_validation]).tolist() == [8, 4, 4]
    assert (split.is_training == ~split.is_held_out).all() and split.is_training[split.is_validation].all()
    other = fitted("bow", texts, {"label": SUBJECTS}, Cleaning(min_count=200))
    assert (finish(split_documents(other.view, "label", 0.2, 1)).is_held_out == split.is_held_out).all()
    assert (finish(split_documents(words.view, "label", 0.2, 2)).is_held_out != split.is_held_out).any()


@pytest.mark.parametrize("seed", range(5))
def test_identical_texts_stay_on_one_side_even_under_different_labels(fitted, seed):
    rng = np.random.default_rng(seed)
    texts = np.array([f"w{number}" for number in rng.zipf(1.3, 1000) % 500])
    view = fitted("bow", texts, {"label": rng.choice(["a", "b"], 1000)}).view
    split = finish(split_documents(view, "label", 0.2, seed))
    assert not set(texts[split.is_held_out]) & set(texts[split.is_training])
    assert not set(texts[split.is_validation]) & set(texts[split.is_training & ~split.is_validation])
    assert 0.1 < split.is_held_out.mean() < 0.3


def test_part_of_a_stream_keeps_its_lines(fitted):
    view = fitted("bow", ["a a b\nc", "b\nb a", "?!", "c\na d"]).view
    part = finish(select(finish(only_words(view, np.array([2, 0]))), np.array([True, False, True, True])))
    assert (part.vocabulary.words, part.vocabulary.counts.tolist()) == (["c", "a"], [2, 3])
    assert part.ids.tolist() == [1, 1, 0, 0, 1]
    assert (part.line_bounds.tolist(), part.document_bounds.tolist()) == ([0, 2, 3, 4, 5], [0, 3, 3, 5])


def test_idf_is_fitted_on_the_training_rows_alone(fitted):
    texts = np.array(["a b", "b new", "a c c", "new", "a d b"])
    is_training = np.array([True, False, True, False, True])
    features = finish(features_of(fitted("tfidf", texts, weighting="smoothed"), is_training))
    reference = TfidfVectorizer(analyzer=str.split).fit(texts[is_training])
    columns = [reference.vocabulary_[word] for word in features.vocabulary.words]
    assert features.vectors.toarray() == pytest.approx(reference.transform(texts).toarray()[:, columns])
    assert features.is_blank.tolist() == [False, False, False, True, False]


@pytest.mark.parametrize(("name", "settings"), [("lsa", {"matrix": "tfidf", "dim": 4}), ("lda", {}), ("pv-dbow", {})])
def test_held_out_text_does_not_shape_the_training_vectors(fitted, texts, name, settings):
    is_training, mixed = np.arange(200) < 160, np.array(texts, object)
    pile = np.random.default_rng(0).permutation(" ".join(mixed[~is_training]).split())
    mixed[~is_training] = [" ".join(row) for row in pile.reshape(40, 12)]
    one, other = (finish(features_of(fitted(name, each, **settings), is_training)).vectors for each in (texts, mixed))
    assert one[is_training] == pytest.approx(other[is_training])
    assert one[~is_training] != pytest.approx(other[~is_training])


def test_pooling_weighs_words_by_the_training_rows_alone(fitted):
    model = fitted("skipgram", ["a b", "a b c", *["b b"] * 20])
    features = finish(features_of(model, np.arange(22) < 2))
    units = model.unit_vectors(slice(3))
    centre = np.average(units, axis=0, weights=np.log([3 / 2, 3 / 2, 3]) * [2, 2, 1])
    assert features.vectors[0] == pytest.approx(units[:2].mean(axis=0) - centre, abs=1e-6)


@pytest.mark.parametrize("method", ["logistic", "dan"])
@pytest.mark.parametrize("name", WITH_VECTORS)
def test_every_model_tells_plain_subjects_apart(fitted, texts, name, method):
    model = fitted(name, texts, {"label": SUBJECTS})
    verdict = finish(classify(model, "label", ClassifierSettings(method)))
    assert (verdict.held_out, verdict.labels) == (40, ["animal", "fruit", "tool"])
    assert verdict.accuracy > 0.9
    assert verdict.baselines == {MAJORITY: (0.5, pytest.approx(2 / 9)), TFIDF_BASELINE: (1, 1)}
    chances = finish(verdict.classify_text("saw drill axe file zebra saw drill axe file"))
    assert (chances.argmax(), chances.sum()) == (2, pytest.approx(1))
    uses_word_vectors = model.has_words if method == "dan" else not model.result.has_documents
    assert any("have seen" in str(note) for note in verdict.notes) == uses_word_vectors


@pytest.mark.parametrize("method", ["logistic", "dan"])
def test_labels_that_the_text_does_not_tell_score_as_chance_and_as_in_scikit_learn(fitted, method):
    rng = np.random.default_rng(0)
    texts = [f"only{row} w{rng.integers(30)}" for row in range(600)]
    verdict = finish(
        classify(fitted("tfidf", texts, {"y": rng.integers(2, size=600)}), "y", ClassifierSettings(method))
    )
    truth, predicted = (each[verdict.split.is_held_out] for each in (verdict.split.truth, verdict.predicted))
    assert 0.35 < verdict.accuracy == accuracy_score(truth, predicted) < 0.65
    assert verdict.macro_f1 == f1_score(truth, predicted, average="macro")
    assert (verdict.confusion == confusion_matrix(truth, predicted)).all()
    cell = verdict.documents_in(0, 1)
    assert len(cell) == verdict.confusion[0, 1] > 0
    assert {(verdict.split.truth[row], verdict.predicted[row]) for row in cell} == {(0, 1)}


@pytest.mark.parametrize("method", ["logistic", "dan"])
def test_rows_without_a_label_are_predicted_and_rows_without_a_word_are_not(fitted, texts, method):
    labels = [*(label.upper() if row % 9 == 0 else label for row, label in enumerate(SUBJECTS)), " ", "", "lone"]
    model = fitted("bow", [*texts, "pear plum apple", "?!", "quite new"], {"label": labels})
    verdict = finish(classify(model, "label", ClassifierSettings(method)))
    assert (verdict.held_out, verdict.labels) == (40, ["animal", "fruit", "tool", "lone"])
    assert verdict.colouring.members[200:202].tolist() == [1, -1]
    assert list(map(str, verdict.notes)) == [
        "Rows without a label are predicted but not tested: 2.",
        "Labels with too few different texts to be tested: 1.",
    ]
    with pytest.raises(UserError, match="none of the words"):
        finish(verdict.classify_text("zebra"))


def test_held_out_documents_with_no_known_word_still_count(fitted):
    model = fitted("bow", [f"only{row}" for row in range(30)], {"label": ["a", "a", "b"] * 10})
    verdict = finish(classify(model, "label", ClassifierSettings()))
    assert verdict.confusion.tolist() == [[4, 0], [2, 0]]
    assert "(6) get the commonest label" in str(verdict.notes[0])


def test_filtered_rows_take_no_part(fitted, texts):
    cleaning = Cleaning(filters=(RowFilter("label", ("fruit", "tool")),))
    verdict = finish(classify(fitted("lda", texts, {"label": SUBJECTS}, cleaning), "label", ClassifierSettings()))
    assert (verdict.labels, verdict.held_out, verdict.notes) == (["fruit", "tool"], 20, [])
    assert verdict.predicted[:4].tolist() == [-1, 0, -1, 1]


@pytest.mark.parametrize("method", ["logistic", "dan"])
def test_four_documents_are_enough(fitted, method):
    model = fitted("bow", ["good fine", "good nice", "bad poor", "bad awful"], {"label": "aabb"})
    assert finish(classify(model, "label", ClassifierSettings(method))).confusion.tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("labels", "problem"),
    [(["a"] * 600, "fewer than two"), (range(600), "600 different values"), ([*range(9), *[""] * 591], "hold out")],
)
def test_a_column_that_holds_no_labels_is_refused(fitted, labels, problem):
    model = fitted("bow", [f"w{row} x" for row in range(600)], {"label": labels})
    with pytest.raises(UserError, match=problem):
        finish(classify(model, "label", ClassifierSettings()))


@pytest.mark.parametrize("source", ["frozen", "tuned", "scratch"])
def test_the_network_reports_falling_losses_and_repeats_itself(words, source):
    settings, reports = ClassifierSettings("dan", word_vectors=source, epochs=20), []
    before = words.word_vectors.copy()
    verdict = finish(classify(words, "label", settings), reports.append)
    assert verdict.curve[:, 0].tolist() == list(range(1, 21))
    assert (verdict.curve[-1, 1:] < verdict.curve[0, 1:] / 2).all()
    assert {len(each.curve) for each in reports if isinstance(each, ClassifierProgress)} == set(range(21))
    assert (finish(classify(words, "label", settings)).curve == verdict.curve).all()
    assert (words.word_vectors == before).all()
    assert bool(verdict.notes) == (source != "scratch")


def test_stopping_the_network_scores_what_it_has_learned(words):
    work = classify(words, "label", DAN)
    while len(getattr(next(work), "curve", ())) < 10:
        pass
    work.throw(StopEarly())
    verdict = finish(work)
    assert (len(verdict.curve), verdict.accuracy) == (10, 1)


def test_the_networks_problems_are_explained(fitted, texts, words):
    with pytest.raises(UserError, match="Lower the learning rate"):
        finish(classify(words, "label", ClassifierSettings("dan", learning_rate=100)))
    with pytest.raises(UserError, match="no word vectors"):
        frozen = ClassifierSettings("dan", word_vectors="frozen")
        finish(classify(fitted("bow", texts, {"label": SUBJECTS}), "label", frozen))


def test_a_large_fit_runs_in_processes_that_end_with_it(words, monkeypatch):
    here = finish(classify(words, "label", ClassifierSettings()))
    monkeypatch.setattr(logistic, "_PRODUCTS_IN_THIS_PROCESS", 0)
    earlier, started = set(multiprocessing.active_children()), set()
    work = classify(words, "label", ClassifierSettings())
    there = finish(work, lambda _: started.update(set(multiprocessing.active_children()) - earlier))
    assert finish(there.classify_text("cat saw")) == pytest.approx(finish(here.classify_text("cat saw")))
    for process in started:
        process.join(10)
    assert [process.is_alive() for process in started] == [False, False]
