"""The shared loop, driving a model that only records what it is asked to do."""

import threading

import numpy as np
import pytest

from explorer.core.work import StopEarly, finish
from explorer.models.epochs import Diverged, Trainer, run_epochs
from explorer.models.result import TrainingProgress


def recording(items, *, epochs=2, threads=1, item_seconds=1e-6, loss=lambda batches: 0.5, weights=None):
    """The work, whose result is its History, and the list that it fills with batches."""
    batches = []

    def step(batch):
        size = int(np.minimum(batch.length, items - batch.starts).sum())
        if size:
            batches.append(batch)
        return size * loss(batches), size

    trainer = Trainer(
        step=step,
        snapshot=lambda history: history,
        result=lambda history: history,
        weights=np.zeros((20, 2)) if weights is None else weights,
        items=items,
        item_seconds=item_seconds,
        untrained_loss=1.0,
        safe_rate=0.025,
    )
    return run_epochs(trainer, epochs, 0.5, threads, np.random.default_rng(0)), batches


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(("items", "item_seconds"), [(2, 1e-6), (1001, 0.2), (100_003, 1e-6), (70_001, 1e-3)])
def test_every_item_is_trained_once_an_epoch(items, item_seconds, threads):
    work, batches = recording(items, threads=threads, item_seconds=item_seconds)
    history = finish(work)
    for seed in {batch.epoch_seed for batch in batches}:
        seen = np.concatenate([(b.starts[:, None] + range(b.length)).ravel() for b in batches if b.epoch_seed == seed])
        assert np.array_equal(np.sort(seen[seen < items]), np.arange(items))
    assert history.epoch_losses == (0.5, 0.5)
    assert history.curve[-1, 0] == 2
    assert not history.stopped


def test_the_rate_falls_linearly_and_each_epoch_has_its_own_order():
    work, batches = recording(640_000)
    finish(work)
    done = np.cumsum([len(batch.starts) for batch in batches]) / 20_000
    assert [batch.rates[1] for batch in batches] == pytest.approx(0.5 * (1 - done), abs=1e-4)
    assert [batch.rates[0] for batch in batches] == [0.5] + [batch.rates[1] for batch in batches[:-1]]
    assert not np.array_equal(*np.concatenate([batch.starts for batch in batches]).reshape(2, -1))


@pytest.mark.parametrize(("items", "item_seconds"), [(2_000_000, 2e-6), (2_000_000, 3e-8), (3000, 5e-3)])
def test_reports_are_about_50_ms_of_estimated_work_apart_unless_that_makes_few(items, item_seconds):
    work, _ = recording(items, epochs=5, item_seconds=item_seconds)
    fractions = [progress.fraction for progress in work if isinstance(progress, TrainingProgress)]
    gaps = np.diff(fractions) * 5 * items * item_seconds
    assert gaps.max() < 0.075
    assert gaps.min() > 0.025 or 150 <= len(gaps) <= 300


def test_many_tiny_epochs_still_report():
    work, _ = recording(10, epochs=5000)
    assert len(list(work)) > 10


@pytest.mark.parametrize(("items", "epochs"), [(30, 500), (20_000, 40), (1_700_000, 8), (10_000_000, 3)])
def test_the_curve_has_enough_points_to_draw(items, epochs):
    curve = finish(recording(items, epochs=epochs, item_seconds=3e-7)[0]).curve
    assert 100 <= len(curve) <= 300
    assert (np.diff(curve[:, 0]) > 0).all()


def test_the_loss_of_an_epoch_is_weighted_by_predictions():
    work, batches = recording(100_003, epochs=1, loss=lambda batches: 1 / (1 + len(batches)))
    history = finish(work)
    sizes = [np.minimum(batch.length, 100_003 - batch.starts).sum() for batch in batches]
    assert history.epoch_losses[0] == pytest.approx(np.average(1 / np.arange(2, len(sizes) + 2), weights=sizes))


def test_stopping_keeps_the_unfinished_epoch():
    work, _ = recording(1_000_000, epochs=4)
    progress = next(p for p in work if p.fraction and p.fraction > 0.3)
    with pytest.raises(StopIteration) as end:
        work.throw(StopEarly())
    history = end.value.value
    assert history.stopped
    assert history.epoch_losses == (0.5, 0.5)
    assert history.curve[-1, 0] == pytest.approx(4 * progress.fraction)


def test_closing_leaves_no_thread():
    before = set(threading.enumerate())
    work, _ = recording(1_000_000, threads=3)
    next(p for p in work if p.fraction)
    assert set(threading.enumerate()) > before
    work.close()
    assert set(threading.enumerate()) == before


@pytest.mark.parametrize("bad", [np.nan, np.inf, 50.0])
def test_divergence_keeps_an_earlier_state(bad):
    work, batches = recording(1_000_000, loss=lambda batches: 0.5 if len(batches) < 30 else bad)
    with pytest.raises(Diverged, match=r"learning rate 0\.5 .* Try 0\.025") as caught:
        finish(work)
    assert len(batches) == 30
    assert caught.value.last_good.stopped
    assert caught.value.last_good.epoch_losses == (0.5,)


def test_a_rare_row_that_is_not_finite_is_divergence():
    weights = np.zeros((20, 2))
    weights[-1, 0] = np.inf
    with pytest.raises(Diverged):
        finish(recording(1000, weights=weights)[0])


def test_a_large_model_can_be_stopped_before_its_vectors_are_copied_for_safety():
    def first_fractions(rows):
        work, _ = recording(640_000, weights=np.broadcast_to(0.0, (rows, 100)))
        return [each.fraction for each in work if isinstance(each, TrainingProgress)][1:3]

    small, large = first_fractions(100), first_fractions(60_000)
    assert small[0] < small[1]
    assert large == [small[0]] * 2
