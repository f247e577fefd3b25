import threading

from explorer.core.messages import Message
from explorer.core.work import Progress
from explorer.gui.jobs import WRITING, Job, Jobs, call


def test_a_cancel_takes_effect_before_the_step_in_hand_ends_unless_that_writes_a_file(qtbot):
    jobs, told, begun, may_end = Jobs(failed=print), [], threading.Barrier(3), threading.Event()

    def step():
        begun.wait(10)
        may_end.wait(10)

    for lane in ("view", f"{WRITING}file"):
        jobs.start(lane, Job(call(step), told.append, cancelled=lambda lane=lane: told.append(lane)))
    begun.wait(10)
    jobs["view"].cancel()
    jobs[f"{WRITING}file"].cancel()
    assert (told, jobs["view"], jobs.is_writing, jobs.is_idle) == (["view"], None, True, False)
    may_end.set()
    qtbot.waitUntil(lambda: jobs.is_idle)
    assert told == ["view", f"{WRITING}file"]


def test_the_newest_of_many_quick_reports_is_heard_during_a_long_step(qtbot):
    jobs, heard, may_end = Jobs(failed=print), [], threading.Event()

    def work():
        for done in range(2001):
            yield Progress(Message("Training"), done / 2000)
        may_end.wait(10)

    jobs.start("training", Job(work(), progressed=lambda progress: heard.append(progress.fraction)))
    qtbot.waitUntil(lambda: heard[-1:] == [1])
    may_end.set()
    qtbot.waitUntil(lambda: jobs.is_idle)
    assert heard == sorted(heard)
