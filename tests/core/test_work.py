import os

import pytest

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, StopEarly, finish, relay, to_the_end
from explorer.core.worker import Worker, in_own_process
from explorer.corpus.reading import pasted_documents

STAGE = Message("Working")


def count_to_three():
    for number in range(3):
        try:
            yield Progress(STAGE, number / 3)
        except StopEarly:
            return number
    return 3


def stopped_at_once(work):
    next(work)
    try:
        work.throw(StopEarly())
    except StopIteration as end:
        return end.value
    return finish(work)


def test_a_stop_passes_through_a_relay_but_not_through_to_the_end():
    assert stopped_at_once(relay(count_to_three(), lambda progress: progress)) == 0
    assert stopped_at_once(to_the_end(count_to_three())) == 3


def test_an_error_in_another_process_is_raised_here():
    with pytest.raises(UserError, match="pasted text is empty"):
        finish(in_own_process(STAGE, pasted_documents, "", "name"))


def test_a_worker_that_dies_is_reported_and_replaced():
    worker = Worker()
    try:
        first = worker.submit(os.getpid).result()
        with pytest.raises(UserError, match="ended unexpectedly"):
            worker.submit(os._exit, 1).result()
        assert worker.submit(os.getpid).result() not in (first, os.getpid())
    finally:
        worker.end()
