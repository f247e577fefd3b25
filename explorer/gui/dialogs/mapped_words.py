"""Asks for a list of words to map."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from explorer.core.messages import Message, tr
from explorer.gui.dialogs.asking import Dialog
from explorer.gui.jobs import Job
from explorer.gui.session import Session
from explorer.gui.state import Notice
from explorer.gui.widgets.basics import Paragraph
from explorer.maps.word_map import MOST_TYPED_WORDS
from explorer.space.finder import Finder, Listed, as_list, first_few


def ask_for_mapped_words(parent: QWidget, session: Session) -> None:
    state = session.state

    def look_up() -> None:
        if model := state.model:
            work = Finder().words(field.toPlainText(), model, MOST_TYPED_WORDS)
            session.jobs.start("mapped words", Job(work, lambda listed: isolate(listed, listed.known_to(model))))

    def isolate(listed: Listed, words: list[str]) -> None:
        if words or not listed.found:
            session.mapping.isolate_words(words)
        if lacking := listed.lacking:
            state.notice = Notice(Message("Left out as unknown: {words}", words=first_few(lacking)), is_error=not words)

    dialog = Dialog(parent, tr("Map a list of words"))
    field = QPlainTextEdit(as_list(state.map_settings.only_words[:MOST_TYPED_WORDS]), tabChangesFocus=True)
    field.setAccessibleName(tr("Words"))
    how = Paragraph(tr("Type or paste words, parted by commas, spaces or line breaks."), "muted")
    dialog.lay_out(how, field, answers={tr("Map them"): look_up})
    dialog.resize(520, 340)
    dialog.open()
