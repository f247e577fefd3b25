"""Getting an encoder onto this computer, with the person's consent."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.core.messages import UserError, tr
from explorer.encoders.catalogue import KNOWN, title_of
from explorer.encoders.downloading import download, size_of
from explorer.encoders.finding import Encoder, find
from explorer.gui.dialogs.asking import ask
from explorer.gui.jobs import Job
from explorer.gui.session import Session
from explorer.gui.widgets.quantities import memory

LANE = "download"


def with_encoder(parent: QWidget, session: Session, name: str, then: Callable[[Encoder], object]) -> None:
    """At once if it is on this computer. `then` may come after the page was built again, so it must use no widget."""
    window = parent.window()

    def ask_to_download(size: int) -> None:
        ask(
            window,
            tr("Download {name} ({size})?", name=title_of(name), size=memory(size)),
            tr(
                "{name} comes from Hugging Face once, and then works offline. Your text never leaves this computer.",
                name=name,
            ),
            {tr("Download"): lambda: session.jobs.start(LANE, Job(download(name), then))},
        )

    try:
        encoder = find(name)
    except UserError as error:
        session.state.report(error)
        return
    if encoder:
        then(encoder)
    elif name in KNOWN:
        ask_to_download(KNOWN[name].size)
    else:
        ask(
            window,
            tr("Look for {name} on Hugging Face?", name=name),
            tr("It is not on this computer. You will see its size before anything is downloaded."),
            {tr("Look it up"): partial(_look_up, session, name, ask_to_download)},
        )


def _look_up(session: Session, name: str, then: Callable[[int], object]) -> None:
    session.jobs.start("look up", Job(size_of(name), then))
