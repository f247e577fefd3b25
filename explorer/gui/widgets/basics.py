"""Labels, buttons and layouts in the house style. People's text is never taken for markup."""

import html
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFont, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QTabWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from explorer.figures.theme import font
from explorer.gui.appearance import icon

W = TypeVar("W", bound=QWidget)
Part = QWidget | QLayout | int | None | tuple[QWidget | QLayout, int]  # a gap, a stretch, or a part with its stretch
Margins = int | tuple[int, int, int, int]

_WORD_JOINER = "\u2060"
_INSIDE_KOREAN_WORD = re.compile(r"(?<=\S)(?=[가-힣])")
_LONGEST_UNBROKEN = 14


def styled(widget: W, look: str) -> W:
    """Pick one of the style sheet's variants."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
    return widget


def magnification(widget: QWidget) -> float:
    """How much larger things are drawn for an audience."""
    return max(1.35, widget.window().height() / 600)


def tip(text: str) -> str:
    """A tooltip that wraps, and shows the text as it is."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def no_mnemonic(text: str) -> str:
    return text.replace("&", "&&")


def commit_composing() -> None:
    """Until this, a Korean input method still holds the last syllable."""
    QGuiApplication.inputMethod().commit()


def keep_words_whole(text: str) -> str:
    """Qt would wrap Korean between any two syllables."""
    words = (
        _INSIDE_KOREAN_WORD.sub(_WORD_JOINER, word) if len(word) <= _LONGEST_UNBROKEN else word
        for word in text.split(" ")
    )
    return " ".join(words)


class Label(QLabel):
    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        styled(self, look).setText(text)


class Line(Label):
    """One line that gives way with an ellipsis rather than widen its panel."""

    help = ""  # the tooltip while the whole text shows

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        self.setToolTip(self.help if shown == self.text() else tip(self.text()[:500]))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class Paragraph(Label):
    """Wraps, and takes no room while it is empty."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__(text, look)
        self.setWordWrap(True)
        self.setMinimumWidth(1)

    def setText(self, text: str) -> None:
        super().setText(keep_words_whole(text))
        if self.parentWidget() or not text:
            self.setVisible(bool(text))
        else:
            self.setAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide, False)

    def text(self) -> str:
        return super().text().replace(_WORD_JOINER, "")


def button(text: str, act: Callable[[], object], look: str = "", picture: str = "") -> QPushButton:
    made = styled(QPushButton(no_mnemonic(text)), look)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if picture:
        made.setIcon(icon(picture))
    made.clicked.connect(commit_composing)
    made.clicked.connect(lambda: act())
    return made


def tool(picture: str, name: str, act: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(picture))
    made.setToolTip(tip(name))
    made.setAccessibleName(name)
    made.clicked.connect(lambda: act())
    return made


def menu_tool(picture: str, name: str, fill: Callable[[QMenu], object]) -> QToolButton:
    def open_menu() -> None:
        menu = passing_menu(made)
        fill(menu)
        menu.popup(made.mapToGlobal(made.rect().bottomLeft()))

    made = tool(picture, name, open_menu)
    return made


def passing_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def column(*parts: Part, margins: Margins = 0, spacing: int = 6) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, margins, spacing)


def row(*parts: Part, margins: Margins = 0, spacing: int = 6) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, margins, spacing)


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], margins: Margins, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    layout.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def frame(layout: QLayout, look: str = "") -> QFrame:
    made = styled(QFrame(), look)
    made.setLayout(layout)
    return made


class _ScrollArea(QScrollArea):
    """Asks for the height of its content, so that it scrolls only where there is no room."""

    def sizeHint(self) -> QSize:
        content = self.widget()
        assert content is not None
        return QSize(
            content.minimumSizeHint().width(),
            max(content.heightForWidth(self.width()), 0) or content.sizeHint().height(),
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width(), super().minimumSizeHint().height())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().viewportEvent(event)


def scrolling(content: QWidget) -> QScrollArea:
    area = _ScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def tabs(pages: Mapping[str, QWidget]) -> QTabWidget:
    made = QTabWidget(documentMode=True)
    made.tabBar().setDrawBase(False)
    made.tabBar().setExpanding(False)
    for name, page in pages.items():
        made.addTab(page, name)
    return made


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Choice(QComboBox):
    """A drop-down list of values with their labels. `chosen` tells of the person's choices only."""

    chosen = Signal(object)

    def __init__(self, name: str, choices: Mapping[Any, str] | None = None) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=4)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setItemDelegate(QStyledItemDelegate(self))  # The default one ignores the style sheet.
        self._values: list[object] = []
        self.offer(choices or {})
        self.activated.connect(self._tell)

    @property
    def value(self) -> object:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def add_group(self, heading: str, choices: Mapping[Any, tuple[str, str]]) -> None:
        """Each value has a label and a tooltip."""
        self._values += [object(), *choices]
        self.addItem(heading)
        self.setItemData(self.count() - 1, 0, Qt.ItemDataRole.UserRole - 1)  # Qt keeps an item's flags here.
        self.setItemData(self.count() - 1, font(12, QFont.Weight.DemiBold), Qt.ItemDataRole.FontRole)
        for label, help_text in choices.values():
            self.addItem(label)
            self.setItemData(self.count() - 1, tip(help_text), Qt.ItemDataRole.ToolTipRole)

    def offer(self, choices: Mapping[Any, str]) -> None:
        if list(choices.items()) == [(value, self.itemText(number)) for number, value in enumerate(self._values)]:
            return  # An open list stays open.
        self.clear()
        self._values = list(choices)
        self.addItems(list(choices.values()))
        self.view().setMinimumWidth(min(420, self.view().sizeHintForColumn(0) + 24))

    def show_value(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long label in the middle of a letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box = self.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        option.currentText = self.fontMetrics().elidedText(option.currentText, Qt.TextElideMode.ElideRight, box.width())
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def _tell(self) -> None:
        self.chosen.emit(self.value)


class Segments(QFrame):
    """A few choices side by side."""

    chosen = Signal(str)

    def __init__(self, choices: Mapping[str, str], help_text: str = "") -> None:
        super().__init__()
        styled(self, "segments").setToolTip(tip(help_text))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.buttons = {value: button(label, lambda: None, "segment") for value, label in choices.items()}
        self._group = QButtonGroup(self)
        for number, each in enumerate(self.buttons.values()):
            each.setCheckable(True)
            self._group.addButton(each, number)
        self._group.idClicked.connect(self._tell)
        self.setLayout(row(*self.buttons.values(), margins=2, spacing=0))

    def show_value(self, value: str) -> None:
        if value in self.buttons:
            self.buttons[value].setChecked(True)

    def _tell(self, number: int) -> None:
        self.chosen.emit(list(self.buttons)[number])
