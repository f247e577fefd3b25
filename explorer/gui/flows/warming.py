"""Loads the kernels while the person is still reading the first screen.

At the first launch other processes compile them into the cache: side by side, and without holding this one's GIL.
"""

from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work, finish
from explorer.core.worker import Worker
from explorer.figures import cloud
from explorer.gui.jobs import Job, Jobs
from explorer.gui.state import State
from explorer.maps import tsne
from explorer.models import registry
from explorer.models.elmo import ELMO

if TYPE_CHECKING:
    from explorer.kernels.ahead import Steps

_PREPARING = Progress(Message("Preparing to train"))


def warm_up(state: State, jobs: Jobs) -> None:
    models: Steps = {name: partial(registry.warm_up, name) for name in registry.MODELS if name != ELMO.name}
    first = {state.kind: models.pop(state.kind), "cloud": cloud.warm_up}
    work = prepare(first, {"tsne": tsne.warm_up}, models | {"lessons": _work_out_lessons})
    jobs.start("warm up", Job(work, quiet=True))


def prepare(first: "Steps", soon: "Steps", perhaps: "Steps") -> Work[None]:
    """A first picture waits for `first`. The rest get idle time only, and `perhaps` are not loaded here."""
    yield _PREPARING
    from numba.core.compiler_lock import global_compiler_lock

    from explorer.kernels.ahead import lacking

    # Whoever needs a kernel meanwhile waits for the cache, instead of compiling it a second time.
    with global_compiler_lock:
        yield from _in_processes([{name: step} for name, step in lacking(first).items()], is_urgent=True)
    yield from _load(first)
    yield from _in_processes([lacking(soon)], is_urgent=False)
    yield from _load(soon)
    yield from _in_processes([lacking(perhaps)], is_urgent=False)


def _load(steps: "Steps") -> Work[None]:
    for step in steps.values():
        yield _PREPARING
        step()


def _in_processes(shares: list["Steps"], is_urgent: bool) -> Work[None]:
    """What a process leaves undone is compiled when it is first needed."""
    from explorer.kernels.ahead import compile_ahead

    with ExitStack() as ending:
        calls = []
        for steps in filter(None, shares):
            worker = Worker()
            ending.callback(worker.end)
            calls.append(worker.result(worker.submit(compile_ahead, steps, is_urgent), _PREPARING))
        for call in calls:
            with suppress(UserError, OSError):
                yield from call


def _work_out_lessons() -> None:
    from explorer.lessons.registry import LESSONS

    for lesson in LESSONS.values():
        for example in lesson.examples:
            finish(lesson.work_out(example.text, example.settings))
