"""A form made from the declarations of any settings."""

import unicodedata
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from explorer.core.messages import UserError, tr
from explorer.core.settings import Declaration, Settings, declarations
from explorer.gui.appearance import icon, theme
from explorer.gui.widgets.basics import Choice, Label, Paragraph, button, column, row, styled, tip

_FIELD_WIDTH = 112


class SettingsForm(QWidget):
    """An empty number takes its default, which the field shows faintly."""

    edited = Signal(object)  # the settings, whenever they are valid
    refused = Signal(object)  # or else the problem
    entered = Signal()

    def __init__(self, settings: Settings, fold: bool = True) -> None:
        super().__init__()
        self.settings: Any = settings
        self.problem = Paragraph(look="error")
        self.fields: dict[str, QLineEdit | Choice | QCheckBox] = {}
        self._declarations = declarations(type(settings))
        self._lines: dict[str, QWidget] = {}
        self._is_unfolded = not fold
        self.more = button(tr("Advanced"), self._toggle, "link")
        main = [self._line(each) for each in self._declarations if each.main]
        rest = [self._line(each) for each in self._declarations if not each.main]
        self.setLayout(column(*main, self.more, *rest, self.problem, spacing=5))
        self.more.setVisible(fold and bool(rest))
        self.show_automatic(None)
        self._show_lines()

    def show_automatic(self, resolved: Settings | None) -> None:
        for each in self._declarations:
            if isinstance(field := self.fields[each.name], QLineEdit):
                value = getattr(resolved, each.name, None)
                if not each.automatic:
                    field.setPlaceholderText(_number_text(each.default))
                elif value is None or getattr(self.settings, each.name) is not None:
                    field.setPlaceholderText(tr("Auto"))
                else:
                    field.setPlaceholderText(tr("Auto ({value})", value=_number_text(value)))

    def _line(self, declaration: Declaration) -> QWidget:
        name, value = tr(declaration.label), getattr(self.settings, declaration.name)
        line = self._lines[declaration.name] = QWidget(toolTip=tip(tr(declaration.help)))
        field: QLineEdit | Choice | QCheckBox
        if declaration.kind is bool:
            field = QCheckBox(name)
            field.setChecked(value)
            field.toggled.connect(self._read)
            line.setLayout(row(field, margins=(0, 3, 0, 3)))
        elif declaration.choices:
            automatic: dict[object, str] = {None: tr("Auto")} if declaration.automatic else {}
            field = Choice(name, automatic | {key: tr(label) for key, label in declaration.choices.items()})
            field.show_value(value)
            field.chosen.connect(self._read)
            form = QFormLayout(line, rowWrapPolicy=QFormLayout.RowWrapPolicy.WrapAllRows, verticalSpacing=4)
            form.setContentsMargins(0, 3, 0, 3)
            form.addRow(Label(name), field)
        else:
            field = QLineEdit("" if value is None else _number_text(value), maxLength=20)
            field.setAccessibleName(name)
            field.returnPressed.connect(self.entered)
            field.setFixedWidth(_FIELD_WIDTH)
            field.textEdited.connect(self._read)
            line.setLayout(row((Label(name), 1), field))
        self.fields[declaration.name] = field
        return line

    def _toggle(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self._show_lines()

    def _show_lines(self) -> None:
        self.more.setIcon(icon("down" if self._is_unfolded else "right", theme().accent))
        for each in self._declarations:
            self._lines[each.name].setVisible((each.main or self._is_unfolded) and each.applies(self.settings))

    def _read(self) -> None:
        values, problems = {}, []
        for each in self._declarations:
            field = self.fields[each.name]
            try:
                values[each.name] = _value(field, each)
                each.check(values[each.name])
                styled(field, "")
            except UserError as problem:
                problems.append(problem)
                styled(field, "invalid")
        try:
            if problems:
                raise problems[0]
            self.settings = replace(self.settings, **values)
        except UserError as problem:
            self.problem.setText(str(problem))
            self.refused.emit(problem)
        else:
            self.problem.setText("")
            self._show_lines()
            self.edited.emit(self.settings)


def _number_text(value: float) -> str:
    return f"{value:.10f}".rstrip("0").rstrip(".")


def _value(field: QLineEdit | Choice | QCheckBox, declaration: Declaration) -> Any:
    if isinstance(field, QCheckBox):
        return field.isChecked()
    if isinstance(field, Choice):
        return field.value
    text = unicodedata.normalize("NFKC", field.text()).strip()
    try:
        # A comma groups the thousands of a whole number, and is the decimal sign of a fraction.
        return (
            declaration.kind(text.replace(",", "" if declaration.kind is int else ".")) if text else declaration.default
        )
    except ValueError:
        name = tr(declaration.label)
        if declaration.kind is int:
            raise UserError("{name} must be a whole number, not {text}.", name=name, text=text) from None
        raise UserError("{name} must be a number, not {text}.", name=name, text=text) from None
