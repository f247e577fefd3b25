"""Training for an audience: snapshots to show, a replay to keep, and a pace to follow."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from explorer.core.settings import Settings
from explorer.core.work import Progress, Work, relay
from explorer.corpus.view import View
from explorer.models.kind import view_for
from explorer.models.registry import MODELS
from explorer.models.result import TrainingProgress
from explorer.space.model import Model
from explorer.space.replay import Recorder, Replay
from explorer.space.training import train_model

_SNAPSHOT_SECONDS = 0.28  # The map glides between them.
_SNAPSHOT_SHARE = 0.05  # of the time, at most: a large model is slow to copy
_FREE_SECONDS = 0.4  # of copying, which the replay may take beyond that share


@dataclass(frozen=True, kw_only=True)
class Watched(Progress):
    training: TrainingProgress
    snapshot: Model


def train_watched(kind: str, view: View, settings: Settings, start: Model | None) -> Work[tuple[Model, Replay | None]]:
    recorder, shown, next_shown, copying, started = Recorder(), None, 0.0, 0.0, time.monotonic()

    def with_snapshot(progress: Progress) -> Progress:
        nonlocal shown, next_shown, copying
        if not isinstance(progress, TrainingProgress):
            return progress
        began, fraction = time.monotonic(), progress.fraction or 0.0
        is_recorded = recorder.wants(fraction) and copying < _FREE_SECONDS + _SNAPSHOT_SHARE * (began - started)
        if shown is None or began >= next_shown or is_recorded:
            snapshot = Model(progress.snapshot(), view)
            if recorder.wants(fraction):
                recorder.take(snapshot, fraction, fraction * progress.epochs)
            took = time.monotonic() - began
            copying += took
            if shown is None or began >= next_shown:
                shown, next_shown = snapshot, began + max(_SNAPSHOT_SECONDS, took / _SNAPSHOT_SHARE)
        return Watched(progress.stage, progress.fraction, training=progress, snapshot=shown)

    view = yield from view_for(MODELS[kind], view)
    model = yield from relay(train_model(kind, view, settings, start), with_snapshot)
    return model, recorder.finish(model)


def paced_share(fraction: float) -> float:
    """The share of a slowed training's time that has passed. The start, where most happens, gets the most."""
    return math.sqrt(fraction)


def pacer(pace: Callable[[], int]) -> Callable[[Progress], float]:
    """Gives the rest after each report that makes the whole training take `pace` seconds."""
    share, resumed = 0.0, time.monotonic()

    def rest(progress: Progress) -> float:
        nonlocal share, resumed
        now, before = time.monotonic(), share
        share = paced_share(progress.fraction or 0) if isinstance(progress, Watched) else share
        resumed = max(now, resumed + pace() * (share - before))
        return resumed - now

    return rest
