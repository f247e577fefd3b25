"""Opening whatever was chosen, dropped, pasted or named on the command line."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QMenu, QWidget

from explorer.core.messages import UserError, tr
from explorer.corpus.reading import EXTENSIONS
from explorer.gui.actions.saving import after_saving
from explorer.gui.dialogs.asking import ask, ask_for_text
from explorer.gui.dialogs.files import ask_to_open
from explorer.gui.dialogs.importing import ImportDialog
from explorer.gui.session import Session
from explorer.storage.project import SUFFIX
from explorer.storage.samples import SAMPLES
from explorer.storage.vectors import VECTOR_EXTENSIONS, is_vector_file

_LONGEST_QUERY = 200


def open_paths(parent: QWidget, session: Session, paths: Sequence[Path]) -> None:
    if all(map(is_vector_file, paths)):
        session.corpora.open_vectors(paths)
    elif not any(path.suffix.lower() == SUFFIX for path in paths):
        ImportDialog(parent, session, paths).open()
    elif len(paths) == 1:
        after_saving(parent, session, partial(session.projects.open, paths[0]))
    else:
        session.state.report(UserError("A project cannot be opened together with other files. Open it alone."))


def choose_files(parent: QWidget, session: Session) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in (*EXTENSIONS, *VECTOR_EXTENSIONS, SUFFIX))
    ask_to_open(parent, session.preferences, patterns, partial(open_paths, parent, session))


def choose_folder(parent: QWidget, session: Session) -> None:
    ask_to_open(parent, session.preferences, None, partial(open_paths, parent, session))


def type_text(parent: QWidget, session: Session) -> None:
    ask_for_text(parent, lambda text: session.corpora.paste(text, tr("Pasted text")))


def opener_of(parent: QWidget, session: Session, data: QMimeData | None) -> Callable[[], None] | None:
    """For what was dropped or pasted, if it can be opened. Away from the first screen, a few words are a query."""
    if data is None:
        return None
    if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
        return partial(open_paths, parent, session, paths)
    if not (text := data.text().strip()) or data.hasUrls():
        return None
    if session.state.page == "welcome":
        return partial(session.corpora.paste, text, tr("Pasted text"))
    if session.state.model and len(text) <= _LONGEST_QUERY and "\n" not in text:
        return partial(session.asking.ask, text)
    question = tr("Train on this text?")
    detail = f"{' '.join(text[:_LONGEST_QUERY].split())}…"
    return partial(
        ask, parent, question, detail, {tr("Train"): partial(session.corpora.paste, text, tr("Pasted text"))}
    )


def add_samples(menu: QMenu, session: Session) -> None:
    for key, sample in SAMPLES.items():
        menu.addAction(tr(sample.title), partial(session.corpora.open_sample, key))
