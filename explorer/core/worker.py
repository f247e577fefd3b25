"""A second process, for calls that hold the GIL for long or cannot be interrupted."""

import inspect
import multiprocessing
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from enum import Enum, auto
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import Empty, SimpleQueue
from typing import Any, cast

from explorer.core.messages import Message, UserError
from explorer.core.parcels import receive, send
from explorer.core.work import Progress, StopEarly, Work, finish


class _Order(Enum):
    GO_ON = auto()
    STOP = auto()
    CANCEL = auto()


class Worker:
    """Runs calls one at a time in a spawned process, which starts on first use and again after it has ended."""

    def __init__(self) -> None:
        self._courier = ThreadPoolExecutor(1, "worker-courier")
        self._lock = threading.Lock()
        self._running: tuple[BaseProcess, Any] | None = None
        self._progress: Progress | None = None

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future:
        """The function may return a value or `Work`."""
        return self._courier.submit(self._exchange, *self._started(), (function, arguments))

    def result(self, call: Future, waiting: Progress) -> Work[Any]:
        try:
            while not wait([call], timeout=0.05).done:
                yield self._progress or waiting
            return call.result()
        finally:
            call.cancel()

    def run(self, waiting: Progress, function: Callable[..., Any], *arguments: Any) -> Work[Any]:
        """As if the function's work ran here: every report arrives, and pausing, stopping and cancelling reach it."""
        reports: SimpleQueue[Progress | None] = SimpleQueue()
        orders: SimpleQueue[_Order] = SimpleQueue()
        process, connection = self._started()

        def consult(progress: Progress) -> _Order:
            reports.put(progress)
            while process.is_alive():
                with suppress(Empty):
                    return orders.get(timeout=0.5)
            raise EOFError

        call = self._courier.submit(self._exchange, process, connection, (function, arguments), consult)
        call.add_done_callback(lambda _: reports.put(None))
        order = _Order.GO_ON
        try:
            while True:
                try:
                    if (report := reports.get(timeout=0.05)) is None:
                        return call.result()
                    waiting = report
                except Empty:
                    report = None
                try:
                    yield waiting
                except StopEarly:
                    order = _Order.STOP
                if report:
                    orders.put(order)
                    order = _Order.GO_ON
        finally:
            call.cancel()
            orders.put(_Order.CANCEL)

    def end(self) -> None:
        with self._lock:
            if self._running:
                self._running[0].kill()
            self._running = None

    def _started(self) -> tuple[BaseProcess, Any]:
        with self._lock:
            if not self._running or not self._running[0].is_alive():
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                theirs.close()
                self._running = process, ours
            return self._running

    def _exchange(
        self,
        process: BaseProcess,
        connection: Connection,
        request: tuple,
        consult: Callable[[Progress], _Order] | None = None,
    ) -> Any:
        try:
            send(connection, (*request, consult is not None))
            while isinstance(reply := receive(connection), Progress):
                if consult:
                    send(connection, consult(reply))
                else:
                    self._progress = reply
        except (EOFError, OSError):
            process.join(1)
            raise UserError("The background process ended unexpectedly, perhaps out of memory. Try again.") from None
        finally:
            self._progress = None
        if isinstance(reply, Exception):
            raise reply
        return reply


def in_own_process(stage: Message, function: Callable[..., Any], *arguments: Any) -> Work[Any]:
    """Run one call in a process that is killed if the work is cancelled."""
    worker = Worker()
    try:
        return (yield from worker.result(worker.submit(function, *arguments), Progress(stage)))
    finally:
        worker.end()


def end_all_workers() -> None:
    for process in multiprocessing.active_children():
        process.kill()
        process.join(1)  # Until then it would pass for alive, and be given the next call.


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    try:
        while True:
            function, arguments, takes_orders = receive(connection)
            try:
                reply = function(*arguments)
                if inspect.isgenerator(reply):
                    drive = (
                        partial(_obey, connection)
                        if takes_orders
                        else partial(finish, report=partial(send, connection))
                    )
                    reply = drive(cast(Work[Any], reply))
            except Exception as error:
                reply = error
            send(connection, reply)
    except (EOFError, OSError):
        return  # The parent has gone.


def _obey(connection: Connection, work: Work[Any]) -> Any:
    order = _Order.GO_ON
    with closing(work):
        try:
            while order is not _Order.CANCEL:
                send(connection, work.throw(StopEarly()) if order is _Order.STOP else next(work))
                order = receive(connection)
        except StopIteration as end:
            return end.value
    return None
