"""A lesson's switches and sliders, made from its settings, and the buttons that move it through time."""

import math
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QSlider, QWidget

from explorer.core.messages import tr
from explorer.core.settings import Declaration, declarations
from explorer.gui.appearance import icon, theme
from explorer.gui.learn.flow import Learning
from explorer.gui.widgets.basics import Label, Segments, button, column, row, tip

_NOTCHES = 20  # of a slider of fractions, in each power of ten


class Dial(QWidget):
    """A slider under its name and value."""

    def __init__(self, flow: Learning, declaration: Declaration) -> None:
        super().__init__()
        assert declaration.low is not None and declaration.high is not None
        self._unit = 1 if declaration.kind is int else 10 ** math.floor(math.log10(declaration.high)) / _NOTCHES
        self.slider, self.number = QSlider(Qt.Orientation.Horizontal), Label(look="accent")
        self.slider.setPageStep(1)
        self.slider.setRange(round(declaration.low / self._unit), round(declaration.high / self._unit))
        self.slider.setAccessibleName(tr(declaration.label))
        self.slider.valueChanged.connect(lambda notch: flow.set(declaration.name, round(notch * self._unit, 6)))
        self.setLayout(column(row(Label(tr(declaration.label)), None, self.number), self.slider, spacing=2))

    def show_value(self, value: float) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(value / self._unit))
        self.number.setText(f"{value:g}")


class Phrase(QWidget):
    """A line of text under its name."""

    def __init__(self, flow: Learning, declaration: Declaration) -> None:
        super().__init__()
        self.field = QLineEdit(placeholderText=tr("Made from the text"))
        self.field.setAccessibleName(tr(declaration.label))
        self.field.textEdited.connect(partial(flow.set, declaration.name))
        self.setLayout(column(Label(tr(declaration.label)), self.field, spacing=3))

    def show_value(self, value: str) -> None:
        if value != self.field.text():
            self.field.setText(value)


class Controls:
    """The switches belong above the picture, and the rest beside it."""

    def __init__(self, flow: Learning) -> None:
        self._declarations = declarations(type(flow.sheet.settings))
        self._flow = flow
        self.fields: dict[str, Segments | Dial | Phrase] = {}
        for each in self._declarations:
            if each.choices:
                self.fields[each.name] = switch = Segments({value: tr(name) for value, name in each.choices.items()})
                switch.setAccessibleName(tr(each.label))
                switch.chosen.connect(partial(flow.set, each.name))
            else:
                self.fields[each.name] = (Phrase if each.kind is str else Dial)(flow, each)
            self.fields[each.name].setToolTip(tip(tr(each.help)))

    def show(self) -> None:
        settings = self._flow.sheet.settings
        for each in self._declarations:
            self.fields[each.name].show_value(getattr(settings, each.name))
            self.fields[each.name].setVisible(each.applies(settings))


class Transport(QWidget):
    def __init__(self, flow: Learning) -> None:
        super().__init__()
        self._flow = flow
        self.reset = button(tr("Start over"), partial(flow.go_to, 0))
        self.step = button(tr("Step"), partial(flow.step, 1), picture="right")
        self.play = button("", flow.play_or_pause, "primary")
        self.time = QSlider(Qt.Orientation.Horizontal)
        self.time.setAccessibleName(tr("Moment"))
        self.time.setMinimumWidth(40)
        self.time.setMaximumWidth(260)
        self.time.valueChanged.connect(flow.go_to)
        self.reset.setToolTip(tip(tr("Go back to the start.")))
        self.step.setToolTip(tip(tr("Go one step on (Page Down; Page Up goes back).")))
        self.play.setToolTip(tip(tr("Run by itself, or pause (Space).")))
        self.time.setToolTip(tip(tr("Drag to any moment.")))
        self.setLayout(row(None, (self.time, 100), 6, self.reset, self.step, self.play))
        self._icons = {name: icon(name, theme().on_accent) for name in ("play", "pause")}

    def show_time(self) -> None:
        sheet, is_playing = self._flow.sheet, self._flow.own.is_playing
        self.setVisible(sheet.last_moment > 0)
        self.play.setText(tr("Pause") if is_playing else tr("Play"))
        self.play.setMinimumWidth(6 * self.play.fontMetrics().height())  # the same for either text
        self.play.setIcon(self._icons["pause" if is_playing else "play"])
        with QSignalBlocker(self.time):
            self.time.setRange(0, sheet.last_moment)
            self.time.setPageStep(1 + sheet.last_moment // 10)
            self.time.setValue(sheet.shown_moment)
