"""Asking a model for the next word, the word in a blank, a word's contexts, or a sample of text."""

from collections.abc import Sequence
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.work import Work
from explorer.corpus.corpus import Analysis
from explorer.corpus.view import words_of
from explorer.corpus.writing import Writer
from explorer.encoders.finding import Encoder
from explorer.encoders.process import in_torch
from explorer.models import elmo_network
from explorer.models.language import EDGE, MARKS, UNKNOWN, LanguageModel, line_contexts
from explorer.models.word2vec import CBOW, SKIPGRAM, Word2VecSettings
from explorer.space.model import Model
from explorer.space.predictions import (
    AROUND,
    BLANK,
    END,
    NEXT,
    PIECE,
    PREDICTING,
    RARE,
    Chance,
    Prediction,
    Sampling,
    around_blank,
    draw,
    likeliest,
    softmax,
)

_TRANSFORMERS = "explorer.space.transformer_predictions"
_CANDIDATES_AT_ONCE = 1000
_FULL_STOPS = ".", "?", "!"
_STAND_IN = "X"
ANY_RARE_WORD = "○○"
_writers: WeakKeyDictionary[Analysis, Writer] = WeakKeyDictionary()


def task_of(model: Model) -> str | None:
    """What it was trained to predict, if it can be asked."""
    if model.is_language_model:
        return NEXT
    if model.result.context_vectors is None:
        return None
    return {CBOW.name: BLANK, SKIPGRAM.name: AROUND}.get(model.result.kind)


def predict(model: Model | Encoder, text: str, count: int, words: Sequence[str] | None = None) -> Work[Prediction]:
    """`words` stands in for the analysis of a text without a blank."""
    parts = around_blank(text)
    if isinstance(model, Encoder):
        return (yield from in_torch(_loading(model), f"{_TRANSFORMERS}:predict", model, parts, count))
    task = task_of(model)
    if task is None or model.view is None:
        raise UserError("This model does not predict words. Train an n-gram model, NPLM, CBOW or Skip-gram.")
    before = (yield from _words(model, parts[0])) if words is None else words
    after = yield from _words_after_blank(model, "".join(parts[1:]))
    if task == AROUND:
        return contexts_of(model, before or after, count)
    if task == BLANK:
        return from_contexts(model, before, after, count)
    if after:
        return (yield from fill_blank(model, before, after, count))
    return next_word(model, before, count, has_ended=text.rstrip().endswith(_FULL_STOPS))


def next_word(model: Model, words: Sequence[str], count: int, has_ended: bool = False) -> Prediction:
    """Only a sentence that has ended includes the chance of its end."""
    language, line = model.language_model, _symbols(model, words)
    context, notes = line_contexts(line, language.width)[-1], _notes_on_unknown(words, line)
    if (reach := language.reach(context)) < min(language.width, len(line)):
        unseen = " ".join(words[-reach - 1 :])
        notes.append(Message("The text never has “{words}”, so a shorter context is used.", words=unseen))
    candidates = likeliest(language.next_chances(context), count, partial(_named, model))
    return Prediction(NEXT, candidates, sentence_chances(model, words)[: len(words) + has_ended], notes, words)


def sentence_chances(model: Model, words: Sequence[str]) -> list[Chance]:
    """Of each word of a whole line, and of its end. Their product is the line's probability."""
    language, line = model.language_model, _symbols(model, words)
    *chances, ending = language.chances(line_contexts(line, language.width), np.array([*line, EDGE])).tolist()
    marks = [RARE if symbol == UNKNOWN else "" for symbol in line]
    return [*map(Chance, words, chances, marks), Chance("", ending, END)]


def fill_blank(model: Model, before: Sequence[str], after: Sequence[str], count: int) -> Work[Prediction]:
    """By the probability of the whole text with each word in the blank."""
    language, head, tail = model.language_model, _symbols(model, before), _symbols(model, after)
    if isinstance(language, elmo_network.Network):
        chances = language.between(*(line_contexts(side, language.width)[-1] for side in (head, tail[::-1])))
    else:
        chances = yield from _chances_between(language, head, tail[: language.width])
    chances[EDGE] = 0
    if not chances.any():
        raise UserError("With any word in the blank, this model gives the text no chance. Try Kneser-Ney or NPLM.")
    candidates_found = likeliest(chances / chances.sum(), count, partial(_named, model))
    return Prediction(BLANK, candidates_found, (), _notes_on_unknown([*before, *after], head + tail), before, after)


def _chances_between(language: LanguageModel, head: list[int], tail: list[int]) -> Work[np.ndarray]:
    chances = language.next_chances(line_contexts(head, language.width)[-1])
    for back, context in enumerate(line_contexts([*head, UNKNOWN, *tail], language.width)[len(head) + 1 : -1]):
        candidates = np.flatnonzero(chances)
        for first in range(0, len(candidates), _CANDIDATES_AT_ONCE):
            yield PREDICTING
            part = candidates[first : first + _CANDIDATES_AT_ONCE]
            contexts = np.tile(context, (len(part), 1))
            contexts[:, back] = part
            chances[part] *= language.chances(contexts, np.full(len(part), tail[back]))
    return chances


def from_contexts(model: Model, before: Sequence[str], after: Sequence[str], count: int) -> Prediction:
    """CBOW: from the mean of the known words within its window of the blank."""
    settings = model.result.settings
    assert isinstance(settings, Word2VecSettings)
    rows = [*_known(model, before)[-settings.window :], *_known(model, after)[: settings.window]]
    return _from_rows(model, BLANK, rows, count)


def contexts_of(model: Model, words: Sequence[str], count: int) -> Prediction:
    """Skip-gram: around the last known word."""
    return _from_rows(model, AROUND, _known(model, words)[-1:], count)


def _from_rows(model: Model, task: str, rows: list[int], count: int) -> Prediction:
    result, words = model.result, model.vocabulary.words
    assert isinstance(result.settings, Word2VecSettings)
    assert result.word_vectors is not None and result.context_vectors is not None
    if not rows:
        raise UserError(
            "The model knows none of these words. Try words from its corpus, such as “{word}”.", word=words[0]
        )
    scores = result.context_vectors @ result.word_vectors[rows].mean(axis=0)
    if result.settings.output == "negative":
        # Its score is the log of a word's chance over that of drawing it as a negative (Levy and Goldberg, 2014).
        scores = scores + result.settings.negative_exponent * np.log(model.vocabulary.counts)
    note = Message("Predicted from: {words}", words=", ".join(words[row] for row in rows))
    # The given words are no answer. Never drawn as its own negative, a word would take nearly all the probability.
    scores[rows] = -np.inf
    chances = softmax(scores) if len(set(rows)) < len(words) else np.zeros(len(words))
    return Prediction(task, likeliest(chances, count, lambda row, chance: Chance(words[row], chance)), (), [note])


def sample(
    model: Model | Encoder, text: str, sampling: Sampling, count: int, words: Sequence[str] | None = None
) -> Work[list[str]]:
    """The text up to any blank, continued to the end of a sentence."""
    text = around_blank(text)[0]
    if isinstance(model, Encoder):
        return (yield from in_torch(_loading(model), f"{_TRANSFORMERS}:sample", model, text, sampling, count))
    if not model.is_language_model or model.view is None:
        raise UserError("Only a model of the next word can write text. Train an n-gram model or NPLM.")
    words = (yield from _words(model, text)) if words is None else words
    rng, endings = np.random.default_rng(sampling.seed), []
    for _ in range(count):
        endings.append((yield from _draw_words(model, _symbols(model, words), sampling, rng)))
    return (yield from _continued(model, text, words, endings))


def with_word(
    model: Model | Encoder, text: str, prediction: Prediction, chosen: Chance
) -> Work[tuple[str, list[str] | None]]:
    """The text with a candidate in its place. Also its words, where analysing it again might find others."""
    before, *after = around_blank(text)
    if prediction.task == AROUND:
        return chosen.word, None
    if isinstance(model, Model) and model.is_language_model:
        ending = [chosen.word, *prediction.after]
        (longer,) = yield from _continued(model, before, prediction.before, [ending])
        return longer, [*prediction.before, *ending]
    if chosen.mark == PIECE:
        before = before.rstrip()
    elif not after:
        before = before.rstrip() + " "
    return "".join([before, chosen.word, *after]).lstrip(), None


def filled(model: Model | Encoder, text: str, prediction: Prediction, count: int) -> Work[list[str]]:
    """The text with each of the likeliest words in its blank."""
    texts = []
    for chosen in [each for each in prediction.candidates if each.word][:count]:
        texts.append((yield from with_word(model, text, prediction, chosen))[0])
    return texts


def _continued(model: Model, text: str, words: Sequence[str], endings: list[list[str]]) -> Work[list[str]]:
    """The text with each list of words after it. It stays as typed, unless its last syllable changes."""
    assert model.corpus
    if (analysis := model.corpus.analysis) not in _writers:
        _writers[analysis] = Writer(analysis)
    start, *wholes = yield from _writers[analysis].texts([[*words, *ending] for ending in [[], *endings]])
    return [text.rstrip() + whole[len(start) :] if start and whole.startswith(start) else whole for whole in wholes]


def _loading(encoder: Encoder) -> Message:
    return Message("Loading {name}", name=encoder.title)


def _draw_words(model: Model, line: list[int], sampling: Sampling, rng: np.random.Generator) -> Work[list[str]]:
    language = model.language_model
    drawn: list[str] = []
    while len(drawn) < sampling.length:
        yield PREDICTING
        chances = language.next_chances(line_contexts(line[-language.width :], language.width)[-1])
        if chances[MARKS:].any() or chances[EDGE]:
            chances[UNKNOWN] = 0
        if not line or (not drawn and chances[MARKS:].any()):
            chances[EDGE] = 0
        line = [*line, draw(chances, sampling.temperature, rng)]
        if line[-1] == EDGE:
            return drawn
        drawn.append(_named(model, line[-1], 0).word or ANY_RARE_WORD)
        if drawn[-1] in _FULL_STOPS:
            return drawn
    return [*drawn, "…"]


def _words(model: Model, text: str) -> Work[list[str]]:
    assert model.view
    return (yield from words_of(text, model.view)) if text.strip() else []


def _words_after_blank(model: Model, text: str) -> Work[list[str]]:
    """Kiwi knows 는 for a particle only after a word."""
    if not (model.corpus and model.corpus.analysis.is_korean and text.strip()):
        return (yield from _words(model, text))
    words = yield from _words(model, _STAND_IN + text)
    return words[words[:1] == [_STAND_IN] :]


def _known(model: Model, words: Sequence[str]) -> list[int]:
    return [row for row in map(model.vocabulary.find, words) if row is not None]


def _symbols(model: Model, words: Sequence[str]) -> list[int]:
    return [UNKNOWN if row is None else MARKS + row for row in map(model.vocabulary.find, words)]


def _named(model: Model, symbol: int, probability: float) -> Chance:
    if symbol < MARKS:
        return Chance("", probability, END if symbol == EDGE else RARE)
    return Chance(model.vocabulary.words[symbol - MARKS], probability)


def _notes_on_unknown(words: Sequence[str], line: list[int]) -> list[Message]:
    unknown = list(dict.fromkeys(word for word, symbol in zip(words, line, strict=True) if symbol == UNKNOWN))
    listed = ", ".join(unknown[:8] + ["…"] * (len(unknown) > 8))
    return [Message("Not in the vocabulary, and taken for any rare word: {words}", words=listed)] if unknown else []
