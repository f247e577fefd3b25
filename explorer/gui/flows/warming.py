"""Loads or compiles the kernels while the person is still reading the first screen."""

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.figures import cloud
from explorer.gui.jobs import Job, Jobs
from explorer.gui.state import State
from explorer.maps import tsne
from explorer.models.registry import MODELS


def warm_up(state: State, jobs: Jobs) -> None:
    jobs.start("warm up", Job(_warm_up(state.kind), quiet=True))


def _warm_up(kind: str) -> Work[None]:
    """In the order in which a first training needs them."""
    for step in (MODELS[kind].warm_up, cloud.warm_up, tsne.warm_up):
        yield Progress(Message("Preparing to train"))
        step()
