"""The sentence encoder's part of the model form."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.encoders.catalogue import BERT, MINILM
from explorer.gui.actions.encoders import with_encoder
from explorer.gui.panels.encoder_choice import EncoderChoice
from explorer.gui.session import Session
from explorer.gui.state import State
from explorer.models.encoder import ENCODER, EncoderSettings, encoder_name


class SentenceEncoderChoice(EncoderChoice):
    """On show only while that model is chosen."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, (MINILM, BERT), partial(_choose, session.state))
        session.state.watch(self, self._show, "kind", "settings")

    def _show(self) -> None:
        name = encoder_name(self._session.training.settings)
        self.setHidden(name is None)
        self.show_value(name or MINILM)


def _choose(state: State, name: str) -> None:
    settings = state.settings.get(ENCODER.name)
    usual = settings if isinstance(settings, EncoderSettings) else EncoderSettings()
    state.settings = {**state.settings, ENCODER.name: replace(usual, encoder=name)}


def train_when_ready(parent: QWidget, session: Session) -> None:
    """Any model at once, but an encoder that is not on this computer only after its download."""
    training = session.training

    def train_if_still_chosen(_: object) -> None:
        if encoder_name(training.settings) == name:
            training.start()

    if name := encoder_name(training.settings):
        with_encoder(parent, session, name, train_if_still_chosen)
    else:
        training.start()
