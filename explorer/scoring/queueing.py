"""Trains several models, as many at a time as the cores and the memory allow."""

import threading
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

import psutil

from explorer.core.messages import Message, UserError
from explorer.core.settings import Settings
from explorer.core.work import Progress, Work, core_count
from explorer.corpus.view import View, make_view
from explorer.models.kind import Estimate
from explorer.models.registry import MODELS
from explorer.space.model import Model
from explorer.space.training import train_model

_SENSIBLE = ("skipgram", "cbow", "fasttext", "glove", "lsa")
_SENSIBLE_FOR_LABELS = ("tfidf", "pv-dbow")
_KEPT_SHARE = 0.5  # of a model's memory at its peak, roughly
_REPORT_SECONDS = 0.05


class Order(NamedTuple):
    kind: str
    settings: Settings
    min_count: int | None = None  # instead of the view's


@dataclass(frozen=True, kw_only=True)
class QueueProgress(Progress):
    outcomes: dict[int, Model | UserError]  # of the orders that have ended, by their places


def sensible_orders(view: View, models: Sequence[Model]) -> list[Order]:
    """One model of each main family at its defaults, but for the kinds that have been trained on this text."""
    kinds = _SENSIBLE + (_SENSIBLE_FOR_LABELS if view.corpus.documents.label_column else ())
    trained = {model.result.kind for model in models if _has_learned(model, view)}
    return [Order(kind, MODELS[kind].settings_type()) for kind in kinds if kind not in trained]


def _has_learned(model: Model, view: View) -> bool:
    """Whatever its minimum count, which some kinds choose for themselves."""
    if model.view is None or model.corpus is not view.corpus or model.result.history.stopped:
        return False
    return replace(model.view.cleaning, min_count=view.cleaning.min_count) == view.cleaning


def estimate_all(orders: Sequence[Order], view: View) -> Estimate:
    """The memory is that of keeping every model."""
    costs = [MODELS[order.kind].estimate(order.settings, view) for order in orders]
    seconds = max(sum(cost.seconds for cost in costs) / _lanes(orders, view), *(cost.seconds for cost in costs))
    return Estimate(seconds, round(_KEPT_SHARE * sum(cost.bytes for cost in costs)))


def _lanes(orders: Sequence[Order], view: View) -> int:
    """A run keeps its own number of threads, so that it gives the vectors that it would give alone."""
    threads = max(getattr(MODELS[order.kind].resolve(order.settings, view), "threads", 1) for order in orders)
    peak = max(MODELS[order.kind].estimate(order.settings, view).bytes for order in orders)
    return max(1, min(len(orders), core_count() // threads, psutil.virtual_memory().available // (2 * peak + 1)))


def train_all(orders: Sequence[Order], view: View) -> Work[dict[int, Model | UserError]]:
    """An order that is refused, or diverges, has its error for an outcome, and the others go on."""
    view.require_words()
    if (size := estimate_all(orders, view).bytes) > psutil.virtual_memory().total:
        raise UserError(
            "These {count:,} models need about {size:,.1f} GB of memory, more than this computer has. "
            "Train fewer at a time, or lower the dimensions.",
            count=len(orders),
            size=size / 1e9,
        )
    views: dict[int | None, View] = {None: view}
    for order in orders:
        if order.min_count not in views:
            views[order.min_count] = yield from make_view(
                view.corpus, replace(view.cleaning, min_count=order.min_count)
            )
    fractions, cancelled = [0.0] * len(orders), threading.Event()

    def run(place: int, order: Order) -> Model | UserError | None:
        with closing(train_model(order.kind, views[order.min_count], order.settings)) as work:
            try:
                while not cancelled.is_set():
                    fractions[place] = next(work).fraction or fractions[place]
            except StopIteration as end:
                return end.value
            except UserError as error:
                return UserError(error.template, **error.arguments)  # without the vectors that it may hold
            finally:
                fractions[place] = 1.0
        return None

    weights = [MODELS[order.kind].estimate(order.settings, view).seconds + 1e-6 for order in orders]
    outcomes: dict[int, Model | UserError] = {}
    with ThreadPoolExecutor(_lanes(orders, view), "queue") as pool:
        waiting = {pool.submit(run, place, order): place for place, order in enumerate(orders)}
        try:
            while waiting:
                stage = Message("Training: {done:,} of {count:,} done", done=len(outcomes), count=len(orders))
                done = sum(weight * fraction for weight, fraction in zip(weights, fractions, strict=True))
                yield QueueProgress(stage, done / sum(weights), outcomes=outcomes)
                for ended in wait(waiting, _REPORT_SECONDS, FIRST_COMPLETED).done:
                    outcomes = {**outcomes, waiting.pop(ended): ended.result()}  # type: ignore[dict-item]
        finally:
            cancelled.set()
    return outcomes
