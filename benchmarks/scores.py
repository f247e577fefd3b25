"""Analogy accuracy and word similarity by gensim's rules, for dense and sparse models alike."""

import re
from collections.abc import Collection

import numpy as np
from corpora import data_folder
from scipy.stats import spearmanr

from explorer.core.settings import Settings
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.result import History, Result
from explorer.space.model import IMPORTED, Model, unit

ENGLISH = ("en/questions-words.txt", "en/wordsim353.tsv", "en/simlex999.txt")
KOREAN = ("ko/word_analogy_korean.txt", "ko/WS353_korean.csv", "ko/kor_ws353.csv")


def peer_model(words: list[str], vectors: np.ndarray) -> Model:
    vocabulary = Vocabulary(words, np.zeros(len(words), np.int64))
    return Model(Result(IMPORTED, Settings(), vocabulary, History.without_epochs(0), vectors), None)


def analogy_accuracy(model: Model, name: str, known: Collection[str] | None = None, first_section: str = "") -> float:
    """3CosAdd, on the questions whose four words are all `known`, from the section that starts so."""
    index = model.vocabulary.index
    listed = _rows(name, r"\s+", first_section)
    questions = [row for row in listed if len(row) == 4 and all(word in (known or index) for word in row)]
    rows = np.array([[index[word] for word in question] for question in questions]).reshape(-1, 4)
    asked, places = np.unique(rows[:, :3], return_inverse=True)
    sparse, directions = model.result.sparse_vectors, model.unit_vectors(asked).T
    matrix = model.word_vectors if sparse is None else sparse.as_scipy()
    cosines = np.ascontiguousarray((matrix @ directions).T) * model.inverse_lengths
    right = 0
    for question, (a, b, c) in zip(rows, places.reshape(-1, 3), strict=True):
        scores = cosines[b] - cosines[a]
        scores += cosines[c]
        scores[question[:3]] = -np.inf
        right += scores.argmax() == question[3]
    return right / len(rows)


def similarity_rho(model: Model, name: str, known: Collection[str] | None = None) -> float:
    """Spearman's ρ, on the pairs whose words are both `known`."""
    index = model.vocabulary.index
    pairs = [row for row in _rows(name, "[,\t]") if all(word in (known or index) for word in row[:2])]
    first, second = (model.unit_vectors([index[pair[side]] for pair in pairs]) for side in (0, 1))
    return spearmanr(np.einsum("ij,ij->i", first, second), [float(pair[2]) for pair in pairs]).statistic


def scores(model: Model, names: tuple[str, ...], known: Collection[str] | None = None) -> list[float]:
    return [analogy_accuracy(model, names[0], known), *(similarity_rho(model, name, known) for name in names[1:])]


def typo_recovery(model: Model, count: int = 1000) -> tuple[float, float]:
    """How often a Korean word is first, and among the first ten, for itself with one jamo replaced."""
    rng, vocabulary = np.random.default_rng(0), model.vocabulary
    words = [word for word in vocabulary.words[:20_000] if re.fullmatch("[가-힣]{3,}", word)]
    ranks = []
    for word in rng.choice(words, min(count, len(words)), replace=False).tolist():
        while (typo := _mistyped(word, rng)) in vocabulary.index:
            pass
        vector = model.subword_vector(typo)
        cosines = None if vector is None else model.cosines(unit(vector))
        ranks.append(np.inf if cosines is None else (cosines > cosines[vocabulary.index[word]]).sum())
    return float(np.mean(np.array(ranks) < 1)), float(np.mean(np.array(ranks) < 10))


def _mistyped(word: str, rng: np.random.Generator) -> str:
    shape, place, part = (19, 21, 28), rng.integers(len(word)), rng.integers(3)  # initial, vowel and final
    jamo = list(np.unravel_index(ord(word[place]) - ord("가"), shape))
    jamo[part] = rng.integers(shape[part])
    return word[:place] + chr(ord("가") + np.ravel_multi_index(jamo, shape)) + word[place + 1 :]


def _rows(name: str, separator: str, first_section: str = "") -> list[list[str]]:
    text = (data_folder() / "eval" / name).read_text("utf-8-sig").lower()
    lines = text[text.index(first_section) :].splitlines()
    return [re.split(separator, line.strip()) for line in lines if line.strip() and line[0] not in "#:"]


def table_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def table_head(*titles: str) -> None:
    table_row(*titles)
    print("|---" * len(titles) + "|")
