"""Sets two models, corpora or groups side by side, and follows a word on both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from explorer.contrasting.groups import Group, groups_of, narrowed
from explorer.contrasting.pairing import Pairing, Sighting, pair, sight
from explorer.core.messages import Message
from explorer.core.work import Progress, Work, relay
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import Corpus
from explorer.corpus.filters import RowFilter
from explorer.corpus.view import make_view
from explorer.gui.contrast.parts import heir_of, word_models
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job
from explorer.gui.observed import Observed
from explorer.gui.session import Session
from explorer.models.registry import MODELS
from explorer.space.model import Model
from explorer.space.training import train_model

LANE = "side by side"
USUAL = next(iter(MODELS.values()))
Pick = Model | Corpus | RowFilter


@dataclass(eq=False)
class PairState(Observed):
    mode: str = "models"  # or "corpora", or "groups"
    picks: Mapping[str, tuple[Any, Any]] = field(default_factory=dict)  # by mode: the left and the right
    like: Model | None = None  # whose kind and settings the sides are trained with
    corpus: Corpus | None = None  # that the groups are of
    column: str | None = None
    groups: Sequence[Group] = ()
    is_running: bool = False
    compared: tuple[Pick, ...] = ()  # behind the pairing
    pairing: Pairing | None = None
    word: str = ""
    sightings: Sequence[Sighting] = ()


def _train_and_pair(texts: Sequence[tuple[Corpus, Cleaning]], like: Model | None) -> Work[Pairing]:
    kind, settings = (like.result.kind, like.result.settings) if like else (USUAL.name, USUAL.settings_type())
    models = []
    for text, stage in zip(texts, (Message("Training the left side"), Message("Training the right side")), strict=True):
        work = train_model(kind, (yield from make_view(*text)), settings)
        model = yield from relay(work, lambda step, stage=stage: Progress(stage, step.fraction))  # type: ignore[misc]
        models.append(model.choosing(like.choice) if like else model)
    return (yield from pair(*models))


class Pairs(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session.state, session.jobs)
        self.own = own = PairState()
        self._needed: tuple[Model | Corpus, ...] = ()  # by the pairing, or by the work on one
        self.state.watch(self, self._follow_project, "models", "corpora", "corpus")
        own.mode = next((mode for mode in ("models", "corpora") if all(own.picks[mode])), "groups")
        own.mode = "models" if own.mode == "groups" and own.column is None else own.mode

    @property
    def picked(self) -> tuple[Any, Any]:
        return self.own.picks.get(self.own.mode, (None, None))

    @property
    def can_start(self) -> bool:
        left, right = self.picked
        return left is not None and right is not None and left != right

    @property
    def can_keep(self) -> bool:
        """Whether the sides were trained here, and are not in the project."""
        sides = self.own.pairing.sides if self.own.pairing else ()
        return not all(heir_of(side.model, self.state.models) for side in sides)

    def pick(self, side: int, value: Pick) -> None:
        """Choosing the other side's swaps the two."""
        picked = list(self.picked)
        picked[1 - side] = picked[side] if value == picked[1 - side] else picked[1 - side]
        picked[side] = value
        self._set_picks(self.own.mode, picked)

    def choose_column(self, column: str | None) -> None:
        own = self.own
        self.jobs.drop("groups")
        own.column, own.groups = column, ()
        self._set_picks("groups", ())
        if own.corpus and column is not None:
            self.jobs.start("groups", Job(groups_of(own.corpus.documents, column), self._offer_groups))

    def start(self) -> None:
        state, own, picked = self.state, self.own, self.picked
        if not self.can_start:
            return
        self._clear()
        if own.mode == "models":
            work, self._needed = pair(*picked), picked
        elif own.mode == "corpora":
            work, self._needed = _train_and_pair([(each, state.corpora[each]) for each in picked], own.like), picked
        else:
            assert own.corpus
            texts = [(own.corpus, narrowed(state.corpora[own.corpus], rows)) for rows in picked]
            work, self._needed = _train_and_pair(texts, own.like), (own.corpus,)
        own.compared, own.is_running, state.notice = picked, True, None
        self.jobs.start(LANE, Job(work, self._show, failed=self._fail, cancelled=self._clear, quiet=True))

    def look_at(self, word: str) -> None:
        own = self.own
        own.word = word.strip()
        self.jobs.drop("sightings")
        if own.pairing and own.word:
            self.jobs.start("sightings", Job(sight(own.word, own.pairing), self._show_sightings))
        else:
            own.sightings = ()

    def keep(self, models: Sequence[Model]) -> None:
        held = self.state.models
        self.state.models = (*held, *(model for model in models if not heir_of(model, held)))

    def _show(self, pairing: Pairing) -> None:
        self.own.pairing, self.own.is_running = pairing, False
        self.look_at(pairing.changes.words[0].word if pairing.changes.words else "")

    def _show_sightings(self, sightings: list[Sighting]) -> None:
        self.own.sightings = sightings

    def _fail(self, error: Exception) -> None:
        self._clear()
        self.state.report(error)

    def _clear(self) -> None:
        own = self.own
        self.jobs.drop(LANE, "sightings")
        own.pairing, own.compared, own.sightings, own.word, own.is_running, self._needed = None, (), (), "", False, ()

    def _offer_groups(self, groups: list[Group]) -> None:
        self.own.groups = groups
        # Of ratings or years, the two ends differ most.
        is_ordered = bool(groups) and (groups[0].rows.values is None or groups[0].rows.values[0][-1:].isdigit())
        self._set_picks("groups", [each.rows for each in ([*groups[:1], *groups[1:][-1:]] if is_ordered else groups)])

    def _set_picks(self, mode: str, wanted: Sequence[Pick | None]) -> None:
        self.own.picks = {**self.own.picks, mode: (*wanted, None, None)[:2]}

    def _follow_project(self) -> None:
        state, own = self.state, self.own
        models, corpora = word_models(state), list(state.corpora)
        if not all(map(self._is_there, self._needed)):
            self._clear()
        own.like = heir_of(own.like, models)
        heirs = [heir_of(each, models) for each in own.picks.get("models", ())]
        self._set_picks("models", heirs if heirs and all(heirs) else models[-2:])
        kept = [each for each in own.picks.get("corpora", ()) if each in corpora]
        self._set_picks("corpora", kept if len(kept) == 2 else corpora[-2:])
        if state.corpus is not own.corpus:
            own.corpus, documents = state.corpus, state.corpus.documents if state.corpus else None
            names = documents.grouping_columns if documents else []
            label = documents.label_column if documents else None
            self.choose_column(label if label in names else next(iter(names), None))

    def _is_there(self, needed: Model | Corpus) -> bool:
        if isinstance(needed, Corpus):
            return needed in self.state.corpora
        heir = heir_of(needed, self.state.models)
        return heir is not None and heir.choice == needed.choice
