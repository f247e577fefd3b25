"""Real or noise: how often each neighbour stays when the model is trained again with other seeds."""

from collections.abc import Sequence
from functools import partial
from statistics import mean

from PySide6.QtWidgets import QSplitter

from explorer.contrasting.stability import DEEPEST, TOP, Standing, seed_of, why_not_rerun
from explorer.core.messages import tr
from explorer.gui.actions.words import offer_table
from explorer.gui.contrast.parts import Hint, activity_of, full_title, query_field, set_query, word_models
from explorer.gui.contrast.seeds_flow import LANE, Seeds
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Paragraph, column, frame, row, scrolling
from explorer.gui.widgets.explained import explained_button, explained_choice
from explorer.gui.widgets.grid import Grid, Matrix
from explorer.gui.widgets.quantities import duration
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_list import Scored, WordList

_RUN_COUNTS = (3, 5, 10, 20)


class SeedsTab(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._state, flow = session.state, session.part(Seeds)
        self._own = flow.own
        self.model = explained_choice(
            tr("Model"), tr("The model to train again, with the same text and settings."), flow.choose
        )
        counts, want = {count: str(count) for count in _RUN_COUNTS}, partial(setattr, self._own, "wanted")
        self.runs = explained_choice(tr("Other seeds"), tr("How many more times to train it."), want, counts)
        self.start = explained_button(
            tr("Train again"), tr("The new runs are not added to the project."), flow.start, "primary"
        )
        self.cost, self.overall, self.meaning = Paragraph(look="small"), Label(look="answer"), Paragraph(look="muted")
        fields = Label(tr("Model"), "section"), self.model, 4, Label(tr("Other seeds"), "section"), self.runs
        form = frame(column(*fields, 4, self.start, self.cost, 12, self.overall, self.meaning, None, margins=14))

        ask = partial(set_query, self._state)
        self.search, self.hint = query_field(session), Hint(ask)
        self.search.setFixedWidth(360)
        self.own_words, self.newcomers = WordList(tr("Its nearest words")), WordList(tr("Near in other runs"))
        lists = []
        for words in (self.own_words, self.newcomers):
            words.chosen.connect(lambda scored: ask(scored.word))
            lists.append(Titled(words, offer_table(words, session, lambda scored: scored.word)))
            lists[-1].explain(tr("In how many of the new runs it is among the nearest {top}.", top=TOP))
        self.own_words.setFixedHeight(TOP * self.own_words.row_height + 2)
        self.ranks = Grid(tr("Rank in each run"), narrowest_cell=58)
        ranks = Titled(self.ranks, offer_table(self.ranks, session))
        ranks.explain(tr("1 is the nearest. The first column is the model itself."))
        self._results = frame(row((column(lists[0], (lists[1], 1)), 1), (ranks, 3), spacing=18))
        top = row(self.search, (activity_of(session, LANE), 100), None, spacing=14)
        self.addWidget(scrolling(form))
        self.addWidget(frame(column(top, (self._results, 1), (self.hint, 1), margins=12), "canvas"))
        self.setStretchFactor(1, 1)
        self.setSizes([260, 1020])
        self._own.watch(self, self._show_form, "model", "wanted", "reruns", "is_running")
        self._state.watch(self, self._show_form, "models", "corpora")
        self._own.watch(self, self._show_results, "model", "reruns", "standings", "problem", "is_running")

    def _show_form(self) -> None:
        own, model = self._own, self._own.model
        self.model.offer({each: full_title(each, self._state) for each in reversed(word_models(self._state))})
        self.model.show_value(model)
        self.runs.show_value(own.wanted)
        left = own.wanted - len(own.reruns)
        can_start = model is not None and why_not_rerun(model) is None and left > 0 and not own.is_running
        self.start.setEnabled(can_start)
        seconds = left * model.result.history.seconds if model else 0
        more = tr("Choose more seeds to add runs.") if left <= 0 and len(own.reruns) < _RUN_COUNTS[-1] else ""
        self.cost.setText(tr("About {time}", time=duration(seconds, roughly=True)) if can_start else more)
        self.overall.setText(f"{mean(run.kept for run in own.reruns):.0%}" if own.reruns else "")
        meaning = tr(
            "of the nearest {top} stay when only the seed changes, on average over the commonest words and "
            "{count} {count:run/runs}.",
            top=TOP,
            count=len(own.reruns),
        )
        self.meaning.setText(meaning if own.reruns else "")

    def _show_results(self) -> None:
        own, model = self._own, self._own.model
        self._results.setVisible(bool(own.standings))
        self.hint.setVisible(not own.standings)
        if model is None:
            self.hint.say(tr("Train a model with word vectors first."))
        elif reason := why_not_rerun(model):
            self.hint.say(str(reason))
        elif own.standings:
            self._show_standings(own.standings, [seed_of(model), *(run.seed for run in own.reruns)])
        elif own.problem:
            self.hint.explain(own.problem, self._state.query)
        elif own.reruns:
            self.hint.invite(tr("Type a word to see which of its neighbours stay."), model)
        else:
            self.hint.say(
                tr("Training has chance in it. Train again with other seeds: a real neighbour stays, and noise goes.")
            )

    def _show_standings(self, found: Sequence[Standing], seeds: list[int]) -> None:
        runs = len(found[0].ranks) - 1
        scored = [Scored(each.word, f"{each.stays} / {runs}", each.stays / runs, (each.stays, runs)) for each in found]
        header = tr("Word"), tr("Stays"), tr("Runs")
        self.own_words.show_words(header, scored[:TOP])
        self.newcomers.show_words(header, scored[TOP:])

        def rank(word: int, run: int) -> int:
            return found[word].ranks[run] or DEEPEST + 1

        self.ranks.show_matrix(
            Matrix(
                [each.word for each in found],
                [tr("Seed {number}", number=seed) for seed in seeds[: runs + 1]],
                rank,
                lambda *cell: 1 - 0.035 * rank(*cell) if rank(*cell) <= TOP else 0.0,
                lambda value: f">{DEEPEST}" if value > DEEPEST else str(value),
                tr("Word"),
            )
        )
