"""What the benchmarks report: scores on the public tests, recovered typos, and Markdown tables."""

import re

import numpy as np
from corpora import data_folder

from explorer.core.settings import Settings
from explorer.core.work import finish
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.result import History, Result
from explorer.scoring.marking import mark_exam
from explorer.scoring.reading import read_exam
from explorer.scoring.words import rows_of
from explorer.space.model import IMPORTED, Model, unit

ENGLISH = ("en/questions-words.txt", "en/wordsim353.tsv", "en/simlex999.txt")
KOREAN = ("ko/word_analogy_korean.txt", "ko/WS353_korean.csv", "ko/kor_ws353.csv")


def peer_model(words: list[str], vectors: np.ndarray) -> Model:
    vocabulary = Vocabulary(words, np.zeros(len(words), np.int64))
    return Model(Result(IMPORTED, Settings(), vocabulary, History.without_epochs(0), vectors), None)


def score(model: Model, name: str, known: Vocabulary | None = None, sections: str = "") -> float:
    """On the questions whose words are all `known`, in the sections whose names start so."""
    exam = finish(read_exam(data_folder() / "eval" / name))
    marks = finish(mark_exam(model, exam))
    among = (rows_of(exam.texts, known or model.vocabulary)[exam.questions] >= 0).all(axis=1)
    if sections:
        among &= np.char.startswith(marks.sections, sections)[marks.section_of]
    return marks.score(among).value


def scores(model: Model, names: tuple[str, ...], known: Vocabulary | None = None) -> list[float]:
    return [score(model, name, known) for name in names]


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


def table_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def table_head(*titles: str) -> None:
    table_row(*titles)
    print("|---" * len(titles) + "|")
