import os

import pytest

from explorer.core.messages import Message
from explorer.core.work import Progress, StopEarly, finish
from explorer.core.worker import Worker
from tests.counting import count, steps_taken

WAITING = Progress(Message("Waiting"))


@pytest.fixture(scope="module")
def worker():
    made = Worker()
    yield made
    made.end()


def advanced(work, fraction):
    while next(work).fraction != fraction:
        pass
    return work


def test_every_report_arrives_in_order(worker):
    reports = []
    assert finish(worker.run(WAITING, count, 200), reports.append) == 200
    assert list(dict.fromkeys(each.fraction for each in reports if each is not WAITING)) == list(range(200))


def test_a_stop_gives_the_result_so_far(worker):
    work = advanced(worker.run(WAITING, count, 200), 7)
    with pytest.raises(StopIteration) as end:
        work.throw(StopEarly())
        while True:
            next(work)
    assert end.value.value == 7


def test_a_cancel_ends_the_work_but_keeps_the_process(worker):
    process = finish(worker.run(WAITING, os.getpid))
    advanced(worker.run(WAITING, count, 10**9), 3).close()
    assert finish(worker.run(WAITING, steps_taken)) == 4
    assert finish(worker.run(WAITING, os.getpid)) == process
