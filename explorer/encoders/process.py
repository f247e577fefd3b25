"""The process that holds PyTorch and the loaded encoders, so that neither stalls the window."""

import os
from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any

from explorer.core.messages import Message
from explorer.core.work import Progress, Work, core_count
from explorer.core.worker import Worker
from explorer.encoders.extra import require_extra

_shared = Worker()


def in_torch(stage: Message, function: Callable[..., Any] | str, *arguments: Any, alone: bool = False) -> Work[Any]:
    """Run a function, which may return `Work`, beside PyTorch. Its arguments and result must hold no tensors.

    Give it as "module:function" if its module imports torch. Calls take turns, so long training runs `alone`.
    """
    require_extra()
    worker = Worker() if alone else _shared
    try:
        return (yield from worker.run(Progress(stage), _call, function, arguments))
    finally:
        if alone:
            worker.end()


def _call(function: Callable[..., Any] | str, arguments: tuple) -> Any:
    _prepare()
    return (resolve_name(function) if isinstance(function, str) else function)(*arguments)


@cache
def _prepare() -> None:
    os.environ.update(
        HF_HUB_OFFLINE="1",
        HF_HUB_DISABLE_TELEMETRY="1",
        HF_HUB_DISABLE_PROGRESS_BARS="1",
        USE_HUB_KERNELS="NO",
        TRANSFORMERS_VERBOSITY="error",
        OMP_WAIT_POLICY="PASSIVE",  # Spinning threads would take the cores from the window.
    )
    import torch

    torch.set_num_threads(core_count())  # The window leaves its own libraries one thread each.
