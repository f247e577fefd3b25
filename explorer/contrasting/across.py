"""One query put to several models."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.space.model import Model
from explorer.space.neighbours import Answer, answer
from explorer.space.query import look_up

NEIGHBOURS = 20


@dataclass(frozen=True)
class Column:
    model: Model
    answer: Answer | None = None
    problem: UserError | None = None

    @property
    def words(self) -> list[str]:
        return [each.word for each in self.answer.neighbours] if self.answer else []


@dataclass(frozen=True)
class Lineup:
    columns: tuple[Column, ...] = ()
    # For each listed word, how many of the models that answered have no such word, and so could not list it.
    lacking: Mapping[str, int] = field(default_factory=dict)

    @property
    def answered(self) -> int:
        return sum(column.answer is not None for column in self.columns)

    def votes(self, word: str) -> int:
        """How many of the models list it, in any letter case."""
        return self._votes[word.lower()]

    def most_shared(self, count: int) -> list[tuple[str, int]]:
        """With their votes. Among equals, the nearest in the first model to list them."""
        return [(word, votes) for word, votes in self._votes.most_common(count) if votes > 1]

    @cached_property
    def _votes(self) -> Counter[str]:
        return Counter(word for column in self.columns for word in dict.fromkeys(map(str.lower, column.words)))


def line_up(text: str, models: Sequence[Model], method: str = "add") -> Work[Lineup]:
    """A model that cannot answer keeps its column, with the reason."""
    columns: list[Column] = []
    for model in models:
        yield Progress(Message("Asking the models"), len(columns) / len(models))
        try:
            columns.append(Column(model, answer((yield from look_up(text, model)), model, NEIGHBOURS, method)))
        except UserError as problem:
            columns.append(Column(model, problem=problem.with_traceback(None)))
    lacking = dict.fromkeys((word for column in columns for word in column.words), 0)
    for column in columns:
        for word in lacking if column.answer else ():
            yield Progress(Message("Asking the models"))
            lacking[word] += column.model.vocabulary.find(word) is None
    return Lineup(tuple(columns), lacking)
