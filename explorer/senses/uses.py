"""The places at which a word is used: 배 in 배가, 배를 and 3배, but not in 배우."""

import unicodedata
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.corpus.concordance import Occurrences, Sentence
from explorer.corpus.corpus import Analysis
from explorer.corpus.view import View, words_of
from explorer.corpus.vocabulary import Vocabulary
from explorer.corpus.word_classes import CLASS_CODES, describe_all
from explorer.encoders.reader import Place
from explorer.space.rarity import with_every_word

MOST_USES = 5_000
_TOKENS_AT_ONCE = 4_000_000
_COMPOUND_TAGS = ("NNG", "NNP", "XPN")
_GRAMMAR = [CLASS_CODES["particle"], CLASS_CODES["ending"]]


@dataclass(frozen=True, eq=False)
class Uses:
    view: View
    word: str
    sentences: list[Sentence]  # in the order of the corpus
    company: list[np.ndarray]  # for each, the rows of the other words in its sentence, the nearest first
    total: int  # in the corpus, of which these may be a sample

    @property
    def places(self) -> list[Place]:
        return [
            Place(before + word + after, len(before), len(before + word)) for _, before, word, after in self.sentences
        ]

    @property
    def labels(self) -> list[str]:
        """Of their documents, where those have any."""
        return [self.view.corpus.documents.label(sentence.document) for sentence in self.sentences]


def find_uses(text: str, view: View, most: int) -> Work[Uses]:
    """Of more than `most`, a sample from all over the corpus, the same each time."""
    word = " ".join(unicodedata.normalize("NFC", text).split())
    if not word:
        raise UserError("Type a word to find its senses.")
    starts, lengths = yield from _spans(word, view)
    if not len(starts) and len(words := (yield from words_of(word, view))) == 1:
        word = words[0]
        starts, lengths = yield from _spans(word, view)
    if not len(starts):
        if view.cleaning.filters:
            raise UserError("“{word}” never occurs in the rows that the filters keep.", word=text)
        raise UserError("“{word}” never occurs in this corpus.", word=text)
    total = len(starts)
    kept = np.linspace(0, total - 1, min(total, most)).round().astype(np.intp)
    alone = _view_of_one_word(view, word, starts[kept], lengths[kept])
    sentences, company = [], []
    for number, start in enumerate(alone.starts.tolist()):
        yield Progress(Message("Looking for “{word}”", word=word))
        sentence = Occurrences(alone, 0, np.array([number]))[0]
        if sentence.word.endswith(".") and not word.endswith("."):  # Kiwi joins a full stop to a Latin word.
            sentence = sentence._replace(word=sentence.word[:-1], after="." + sentence.after)
        sentences.append(sentence)
        end = start + len(sentence.word)
        edges = [max(0, start - len(sentence.before)), end + len(sentence.after)]
        around = slice(*view.starts.searchsorted(np.array(edges, view.starts.dtype)))
        is_other = (view.starts[around] >= end) | (view.starts[around] + view.lengths[around] <= start)
        distances = np.abs(view.starts[around][is_other].astype(np.int64) - start)
        company.append(np.array(list(dict.fromkeys(view.ids[around][is_other][distances.argsort()])), np.intp))
    return Uses(view, word, sentences, company, total)


def _spans(word: str, view: View) -> Work[tuple[np.ndarray, np.ndarray]]:
    """As a morpheme, whatever the cleaning made of it, and as a word that was joined from several."""
    looking, analysis = Progress(Message("Looking for “{word}”", word=word)), view.corpus.analysis
    yield looking
    stems = {word.lower(), word.lower().removesuffix("다")}
    entries = np.array([at for at, form in enumerate(analysis.forms.strings()) if form.lower() in stems], np.intp)
    spellings, classes = describe_all([analysis.forms[at] for at in entries], [analysis.tags[at] for at in entries])
    is_spelled = np.array([spelling.lower() == word.lower() for spelling in spellings], bool)
    is_content = is_spelled & ~np.isin(classes, _GRAMMAR)
    is_wanted = np.zeros(len(analysis.forms), bool)
    is_wanted[entries[is_content if is_content.any() else is_spelled]] = True
    found = [np.zeros(0, np.intp)]
    for first in range(0, len(analysis.tokens), _TOKENS_AT_ONCE):
        yield looking
        found.append(np.flatnonzero(is_wanted[analysis.tokens[first : first + _TOKENS_AT_ONCE]]) + first)
    tokens = np.concatenate(found)
    tokens = tokens[view.included[analysis.document_bounds.searchsorted(tokens, side="right") - 1]]
    if len(word) == 1 and is_content.any():
        tokens = tokens[~(_touches_noun(tokens, -1, analysis) | _touches_noun(tokens, 1, analysis))]
        joined = tokens[:0]
    else:
        view = view if view.rare.find(word) is None else (yield from with_every_word(view))
        joined = np.flatnonzero(view.ids == row) if (row := view.vocabulary.find(word)) is not None else tokens[:0]
    starts, firsts = np.unique(np.append(view.starts[joined], analysis.starts[tokens]), return_index=True)
    lengths = np.append(view.lengths[joined], analysis.lengths[tokens])[firsts]
    return starts[lengths > 0], lengths[lengths > 0]  # Kiwi also finds morphemes that nobody wrote.


def _touches_noun(tokens: np.ndarray, side: int, analysis: Analysis) -> np.ndarray:
    """A syllable that does is part of another word: 대통령배, 배젖."""
    others = np.clip(tokens + side, 0, len(analysis.tokens) - 1)
    entries, which = np.unique(analysis.tokens[others], return_inverse=True)
    is_noun = np.array([analysis.tags[entry] in _COMPOUND_TAGS for entry in entries], bool)[which]
    first, second = np.minimum(tokens, others), np.maximum(tokens, others)
    return is_noun & (analysis.starts[first] + analysis.lengths[first] == analysis.starts[second])


def _view_of_one_word(view: View, word: str, starts: np.ndarray, lengths: np.ndarray) -> View:
    return replace(
        view,
        vocabulary=Vocabulary([word], np.array([len(starts)])),
        ids=np.zeros(len(starts), np.int32),
        starts=starts,
        lengths=lengths,
        document_bounds=np.append(starts.searchsorted(view.corpus.analysis.document_starts), len(starts)),
    )
