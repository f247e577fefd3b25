"""The Learn page: each method, number by number."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QTabBar, QWidget

from explorer.core.messages import tr
from explorer.gui.learn.controls import Controls, Transport
from explorer.gui.learn.flow import Learning
from explorer.gui.learn.picture import Picture
from explorer.gui.learn.text_field import TextField
from explorer.gui.session import Session
from explorer.gui.widgets.basics import (
    Choice,
    Paragraph,
    Segments,
    button,
    clear,
    column,
    frame,
    row,
    scrolling,
    tip,
)
from explorer.lessons.lesson import Worked
from explorer.lessons.registry import LESSONS

_USUAL_SIZE = 1280, 640  # of the page, at which text has the sizes below
_SIDE = 300


class LearnPage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.flow = flow = session.part(Learning)
        self.lessons = QTabBar(drawBase=False, expanding=False)
        self.lessons.setAccessibleName(tr("Lessons"))
        for number, lesson in enumerate(LESSONS.values()):
            self.lessons.addTab(f"{number + 1}  {tr(lesson.tab)}")
            self.lessons.setTabToolTip(number, tip(tr(lesson.title)))
        self.lessons.currentChanged.connect(lambda number: flow.open(list(LESSONS)[number]))
        self.title, self.prose, self.note = Paragraph(look="headline"), Paragraph(), Paragraph(look="error")
        self.examples = Choice(tr("Examples"))
        self.examples.setPlaceholderText(tr("Your own text"))
        self.examples.setToolTip(tip(tr("Start again from a worked example.")))
        self.examples.chosen.connect(flow.take)
        self.text = TextField()
        self.text.edited.connect(flow.write)
        self.shuffle = button(tr("Shuffle the words"), flow.shuffle)
        self.shuffle.setToolTip(tip(tr("Put the words of each line in another order.")))
        self.picture, self.transport = Picture(flow), Transport(flow)
        self._switches, self._dials = row(margins=(0, 0, 8, 0), spacing=10), column(spacing=10)
        parts = self.title, self.prose, 4, self.examples, (self.text, 100), self.note, 2, self._dials, None
        self._side = scrolling(frame(column(*parts, margins=(18, 14, 16, 14), spacing=8)))
        self._bar = frame(row(self._switches, None, (self.transport, 100), self.shuffle, margins=(20, 8, 20, 0)))
        stage = frame(column(self._bar, (self.picture, 1), spacing=0), "canvas")
        tabs = frame(row(self.lessons, None, margins=(4, 0, 0, 1)), "header")
        self.setLayout(column(tabs, (row(self._side, (stage, 1), spacing=0), 1), spacing=0))
        self.setFocusProxy(self.picture)
        self._zoom, self._lesson = 0.0, ""
        flow.own.watch(self, self._show, "lesson", "sheets", "is_playing")

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The words grow with the picture, for a projector."""
        zoom = round(max(0.9, min(self.width() / _USUAL_SIZE[0], self.height() / _USUAL_SIZE[1])), 1)
        if zoom != self._zoom:
            self._zoom = zoom
            self._side.setFixedWidth(round(_SIDE * zoom))
            self._bar.setMinimumHeight(round(44 * zoom))
            self.text.setMinimumHeight(round(70 * zoom))
            self.text.setMaximumHeight(round(190 * zoom))
            self.setStyleSheet(
                f"QWidget {{ font-size: {round(14 * zoom)}px; }}"
                f"QLabel, QPlainTextEdit, QLineEdit {{ font-size: {round(16 * zoom)}px; }}"
                f'QLabel[look="headline"] {{ font-size: {round(21 * zoom)}px; }}'
            )

    def _open_lesson(self) -> None:
        lesson = self.flow.lesson
        with QSignalBlocker(self.lessons):
            self.lessons.setCurrentIndex(list(LESSONS).index(lesson.name))
        self.title.setText(tr(lesson.title))
        self.examples.offer({example: tr(example.title) for example in lesson.examples})
        self.shuffle.setVisible(lesson.can_shuffle)
        clear(self._switches)
        clear(self._dials)
        self.controls = Controls(self.flow)
        last: QWidget = self.text
        for field in sorted(self.controls.fields.values(), key=lambda field: isinstance(field, Segments)):
            (self._switches if isinstance(field, Segments) else self._dials).addWidget(field)
            for child in field.findChildren(QWidget):
                if child.focusPolicy().value:
                    self.setTabOrder(last, last := child)

    def _show(self) -> None:
        lesson, sheet = self.flow.lesson, self.flow.sheet
        if self._lesson != lesson.name:
            self._lesson = lesson.name
            self._open_lesson()
        self.text.show_text(sheet.text)
        alike = [each for each in lesson.examples if each.text == sheet.text]
        self.examples.show_value(max(alike, key=lambda each: each.settings == sheet.settings, default=None))
        self.prose.setText(tr(lesson.explain(sheet.settings)))
        self.note.setText(str(sheet.outcome.text.note or "") if isinstance(sheet.outcome, Worked) else "")
        self.controls.show()
        self.transport.show_time()
