"""Changes to the current corpus's cleaning and its user dictionary."""

from dataclasses import replace
from functools import partial
from typing import Any

from explorer.core.messages import Message
from explorer.corpus.corpus import Corpus
from explorer.corpus.user_dictionary import with_user_words
from explorer.gui.flows.flow import Flow
from explorer.gui.flows.training import Training
from explorer.gui.jobs import Job, Jobs
from explorer.gui.state import Notice, State


class Cleaner(Flow):
    def __init__(self, state: State, jobs: Jobs, training: Training) -> None:
        super().__init__(state, jobs)
        self._training = training

    def change(self, **changes: Any) -> None:
        if self.state.corpus:
            self._change(self.state.corpus, **changes)

    def add_stop_word(self, word: str) -> None:
        state = self.state
        if not (corpus := state.corpus):
            return
        self._change(corpus, stop_words=tuple(dict.fromkeys((*state.corpora[corpus].stop_words, word))))
        text = Message("“{word}” is now a stop word, and the next training leaves it out.", word=word)
        if state.page == "corpus":
            state.notice = Notice(text, action=(Message("Undo"), partial(self._remove_stop_word, corpus, word)))
        else:
            state.notice = Notice(text, action=(Message("Train again"), self._training.start))

    def set_user_words(self, words: tuple[str, ...]) -> None:
        if corpus := self.state.corpus:
            work = with_user_words(corpus, words)
            self.jobs.start("open", Job(work, partial(self._supersede, corpus), quiet=True))

    def _change(self, corpus: Corpus, **changes: Any) -> None:
        corpora = self.state.corpora
        if corpus in corpora and (cleaning := replace(corpora[corpus], **changes)) != corpora[corpus]:
            self.state.corpora = {**corpora, corpus: cleaning}

    def _remove_stop_word(self, corpus: Corpus, word: str) -> None:
        if cleaning := self.state.corpora.get(corpus):
            self._change(corpus, stop_words=tuple(each for each in cleaning.stop_words if each != word))

    def _supersede(self, old: Corpus, new: Corpus) -> None:
        """The old analysis stays for as long as a model was trained on it."""
        state = self.state
        if new is old or old not in state.corpora:
            return
        used = {model.corpus for model in state.models} | {state.run.view.corpus if state.run else None}
        kept = {corpus: cleaning for corpus, cleaning in state.corpora.items() if corpus is not old or old in used}
        state.corpora = {**kept, new: state.corpora[old]}
        if state.corpus is old:
            state.corpus = new
            self._training.show_newest()
