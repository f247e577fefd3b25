"""The leaderboard's rows and columns. They are worked out off the window's thread."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from explorer.core.messages import UserError, tr
from explorer.corpus.corpus import Corpus
from explorer.gui.compare.differences import bytes_in, differences
from explorer.gui.compare.sheet import Cell, Column, answered_text, saved_headings, score_cell
from explorer.gui.compare.tab import measure_of
from explorer.gui.naming import model_title
from explorer.gui.widgets.quantities import duration, memory
from explorer.models.encoder import reads_text
from explorer.scoring.exams import Exam
from explorer.scoring.marks import Score, Standing, standings
from explorer.scoring.reports import Report
from explorer.space.model import Model

TIME, SIZE = "time", "size"
Outcomes = Mapping[Model, Report | UserError | None]


class Entry(NamedTuple):
    model: Model
    cells: list[Cell]
    saved: list[object]
    places: dict[object, float]  # by what it can be ranked by; the lowest comes first
    trails_in: set[Exam]


class Ranking(NamedTuple):
    keys: list[Exam | str | None]  # of the columns
    columns: list[Column]
    saved_header: list[str]
    entries: list[Entry]
    cautions: list[str]
    unanswered: list[str]  # the tests that have no column, since no model answers them


def rank(
    models: Sequence[Model],
    corpus_titles: Mapping[Corpus, str],
    outcomes: Mapping[Exam, Outcomes],
    ranked_by: Exam | str | None,
) -> Ranking:
    """A model that is missing from a test's outcomes is left out of the comparison."""
    unlike = differences(models, corpus_titles)
    entries = [_entry(model, model_title(model, models), own) for model, own in zip(models, unlike, strict=True)]
    ranking = Ranking(
        [None, TIME, SIZE],
        [
            Column(f"{tr('Model')}\n{tr('and the settings that differ')}"),
            Column(tr("Time"), 72, True, tr("Of training alone.")),
            Column(tr("Words"), 84, True, tr("The vocabulary, and the memory that the model takes.")),
        ],
        [tr("Model"), tr("Settings"), tr("Seconds"), tr("Words"), "MB"],
        entries,
        [],
        [],
    )
    for exam, own in outcomes.items():
        if _is_unanswered(exam, own):
            ranking.unanswered.append(str(exam.name))
        else:
            _add_column(ranking, exam, own)
    key = ranked_by if ranked_by and ranked_by in ranking.keys else _most_telling(ranking)
    entries.sort(key=lambda entry: entry.places.get(key, math.inf))
    if key:
        place = ranking.keys.index(key)
        ranking.columns[place] = ranking.columns[place]._replace(title=f"↓ {ranking.columns[place].title}")
    return ranking


def _is_unanswered(exam: Exam, outcomes: Outcomes) -> bool:
    sat = [outcome for model, outcome in outcomes.items() if exam.suits(model)]
    return bool(sat) and all(isinstance(each, Report) and not each.whole.score.answered for each in sat)


def _most_telling(ranking: Ranking) -> Exam | str | None:
    """The first test on which some model is clearly lower, since an order by any other is chance."""
    scored = [key for key in ranking.keys if key not in (TIME, SIZE) if any(key in e.places for e in ranking.entries)]
    return next((key for key in scored if any(key in entry.trails_in for entry in ranking.entries)), [*scored, None][0])


def _entry(model: Model, title: str, unlike: list[str]) -> Entry:
    seconds, size = model.result.history.seconds, bytes_in(model.result)
    words = None if reads_text(model.result) else len(model.vocabulary)
    cells = [
        Cell(title, " · ".join(unlike), is_bold=True, help="\n".join([title, *unlike])),
        Cell(duration(seconds)) if seconds else Cell("–", colour="faint"),
        Cell("–" if words is None else f"{words:,}", memory(size)),
    ]
    saved: list[object] = [title, ", ".join(unlike), seconds or None, words, size / 1e6]
    return Entry(model, cells, saved, {TIME: seconds or math.inf, SIZE: words or math.inf}, set())


def _add_column(ranking: Ranking, exam: Exam, outcomes: Outcomes) -> None:
    reports = {model: each for model, each in outcomes.items() if isinstance(each, Report)}
    found = dict(zip(reports, standings([[each.marks] for each in reports.values()]), strict=True))
    shared = max((each.score for each in found.values()), key=lambda score: score.answered, default=None)
    count = f"{shared.answered:,} / {shared.questions:,}" if shared else ""
    help_text = tr("{measure}, on the questions that every model can answer.", measure=measure_of(exam))
    ranking.keys.append(exam)
    ranking.columns.append(Column(f"{exam.name}\n{count}", 146, True, f"{exam.name}\n{help_text}"))
    ranking.saved_header.extend(saved_headings(str(exam.name)))
    able = {model: each.whole.score.answered for model, each in reports.items() if each.whole.score.answered}
    if shared and shared.answered < max(able.values(), default=0) / 2:
        narrowest = next(entry for entry in ranking.entries if able.get(entry.model) == min(able.values()))
        ranking.cautions.append(
            tr(
                "{test}: the models share only {shared:,} of the {most:,} questions that one of them answers. "
                "{model} answers the fewest; right-click it to leave it out.",
                test=exam.name,
                shared=shared.answered,
                most=max(able.values()),
                model=narrowest.cells[0].text,
            )
        )
    has_rivals = sum(each.score.exists for each in found.values()) > 1
    for entry in ranking.entries:
        standing, outcome = found.get(entry.model), outcomes.get(entry.model)
        entry.saved.extend(standing.score if standing else [None] * len(Score._fields))
        if standing:
            entry.cells.append(_cell(standing, reports[entry.model], has_rivals))
            if standing.score.exists:
                entry.places[exam] = -standing.score.value
                if not standing.is_leading:
                    entry.trails_in.add(exam)
        elif entry.model not in outcomes:
            entry.cells.append(Cell(tr("left out"), colour="faint"))
        else:
            entry.cells.append(Cell("–" if outcome else "…", colour="faint", help=str(outcome or tr("Scoring"))))


def _cell(standing: Standing, report: Report, has_rivals: bool) -> Cell:
    alone = report.whole.score
    if report.whole.reason:
        help_text = str(report.whole.reason)
    else:
        help_text = tr("On its own: {score:z.3f}, with {answered}.", score=alone.value, answered=answered_text(alone))
    return score_cell(standing.score, standing.is_leading and has_rivals, help_text)
