"""Finds a query's terms in a model's vocabulary, or explains why they are not there."""

from dataclasses import dataclass

from explorer.core.messages import Message, UserError
from explorer.core.work import Work
from explorer.corpus.view import words_of
from explorer.space.formula import Term, parse
from explorer.space.model import Model
from explorer.space.replay import Replayed

_SUGGESTIONS = 6
_ATTACHED = ("particle", "ending")


@dataclass(frozen=True)
class Found:
    typed: str
    sign: int
    rows: tuple[int, ...]  # several for a phrase or a sentence; none for a word that the model lacks
    label: str  # the words that were searched
    left_out: tuple[str, ...] = ()  # the words of a sentence that the model lacks

    @property
    def from_subwords(self) -> bool:
        return not self.rows


@dataclass(frozen=True)
class Query:
    terms: tuple[Found, ...]

    @property
    def rows(self) -> list[int]:
        return [row for term in self.terms for row in term.rows]

    @property
    def is_formula(self) -> bool:
        return len(self.terms) > 1

    @property
    def is_as_typed(self) -> bool:
        return all(term.typed == term.label for term in self.terms)

    @property
    def proportion(self) -> tuple[Found, Found, Found] | None:
        """The a, b and c of a : b = c : ?, if the formula has that shape."""
        added = [term for term in self.terms if term.sign > 0]
        taken = [term for term in self.terms if term.sign < 0]
        return (taken[0], added[0], added[1]) if (len(added), len(taken)) == (2, 1) else None

    def __str__(self) -> str:
        return " ".join(f"{'+' if term.sign > 0 else '−'} {term.label}" for term in self.terms).removeprefix("+ ")


class UnknownWord(UserError):
    word = ""
    suggestions: tuple[str, ...] = ()


def look_up(text: str, model: Model) -> Work[Query]:
    model.require_words()
    known = [model.view.vocabulary, model.view.rare] if model.view else [model.vocabulary]
    found = []
    for term in parse(text, lambda word: any(words.find(word) is not None for words in known)):
        row = model.vocabulary.find(term.text)
        if row is None and (spelling := _spelling_for_subwords(term.text, model)):
            found.append(Found(term.text, term.sign, (), spelling))
        else:
            rows, left_out = (yield from _analysed_rows(term, model)) if row is None else ((row,), ())
            found.append(
                Found(term.text, term.sign, rows, " ".join(model.vocabulary.words[row] for row in rows), left_out)
            )
    return Query(tuple(found))


def _spelling_for_subwords(word: str, model: Model) -> str | None:
    """The word as typed or in small letters, whichever has more n-grams that the model knows."""
    subwords = model.result.subwords
    if subwords is None or len(word.split()) > 1:
        return None
    spelling = max((word, word.lower()), key=lambda text: len(subwords.locate([text])[1]))
    return None if model.subword_vector(spelling) is None else spelling


def _analysed_rows(term: Term, model: Model) -> Work[tuple[tuple[int, ...], tuple[str, ...]]]:
    words = (yield from words_of(term.text, model.view)) if model.view else term.text.split()
    rows = [model.vocabulary.find(word) for word in words]
    known = tuple(row for row in rows if row is not None)
    # A sentence can spare a word. Half of a misspelt word would be a wrong answer.
    if known and (len(known) == len(rows) or len(term.text.split()) > 1):
        if model.view and len(term.text.split()) == 1:  # 영화는 asks about 영화, also where 는 is a word of the model.
            known = tuple(row for row in known if model.view.part_of_speech(row) not in _ATTACHED) or known
        return known, tuple(word for word, row in zip(words, rows, strict=True) if row is None)
    raise _explain(term.text, words[0] if len(words) == 1 else term.text, model)


def _explain(typed: str, analysed: str, model: Model) -> UnknownWord:
    reason = _why_left_out(typed, model) or _why_left_out(analysed, model)
    if reason is None and model.view and model.view.cleaning.filters:
        reason = Message("“{word}” never occurs in the rows that the filters keep.", word=typed)
    elif reason is None and model.view:
        reason = Message("“{word}” never occurs in this corpus.", word=typed)
    elif reason is None:
        reason = Message("“{word}” is not among these vectors.", word=typed)
    error = UnknownWord(reason.template, **reason.arguments)
    error.word = typed
    error.suggestions = tuple(model.vocabulary.lookalikes(typed, _SUGGESTIONS))
    return error


def _why_left_out(word: str, model: Model) -> Message | None:
    if model.view is None:
        return None
    if (row := model.view.rare.find(word)) is not None:
        return Message(
            "“{word}” is too rare: it occurs {count:,} {count:time/times}, and the minimum count is {min_count:,}.",
            word=model.view.rare.words[row],
            count=int(model.view.rare.counts[row]),
            min_count=model.view.min_count,
        )
    if (row := model.view.vocabulary.find(word)) is not None and isinstance(model, Replayed):
        return Message(
            "The replay keeps only the {count:,} most frequent words. For “{word}”, go back to the trained model.",
            word=model.view.vocabulary.words[row],
            count=len(model.vocabulary),
        )
    if row is not None:
        return Message(
            "“{word}” is number {rank:,} by frequency, and this model took only the top {count:,} words.",
            word=model.view.vocabulary.words[row],
            rank=row + 1,
            count=len(model.vocabulary),
        )
    return model.view.why_dropped(word)
