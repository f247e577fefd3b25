"""Applies a theme and a language to the whole application, and draws its icons."""

from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QLibraryInfo, Qt, QTranslator
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from explorer.core.messages import set_language
from explorer.figures.theme import THEMES, Theme, font, load_fonts

_ASSETS = files("explorer.assets")
_ROLES = {
    "Window": "panel",
    "WindowText": "text",
    "Base": "field",
    "AlternateBase": "panel",
    "Text": "text",
    "Button": "panel",
    "ButtonText": "text",
    "Highlight": "accent",
    "HighlightedText": "on_accent",
    "PlaceholderText": "muted",
    "ToolTipBase": "field",
    "ToolTipText": "text",
    "Link": "accent",
}
_theme = THEMES["light"]


def theme() -> Theme:
    return _theme


def apply(theme_name: str, language: str) -> None:
    """Any name but a theme's follows the system. Widgets made earlier keep their text and icons."""
    global _theme
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if theme_name not in THEMES:
        theme_name = "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    _theme = THEMES[theme_name]
    colours = asdict(_theme)
    palette = QPalette(QColor(_theme.panel))
    for role, name in _ROLES.items():
        palette.setColor(QPalette.ColorRole[role], QColor(colours[name]))
    icons = Path(str(_ASSETS / "icons")).as_posix()
    sheet = Template((_ASSETS / "style.qss").read_text("utf-8")).substitute(colours, icons=icons, theme=theme_name)
    if sheet != application.styleSheet():
        load_fonts()
        if not application.styleSheet():
            application.setStyle("Fusion")
            application.setFont(font(13))
        application.setPalette(palette)
        application.setStyleSheet(sheet)

    set_language(language)
    # Qt's own texts: the buttons of dialogs and the menus of text fields.
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)
    if translator.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)


def icon(name: str, colour: str | None = None, size: int = 64) -> QIcon:
    drawing = (_ASSETS / "icons" / f"{name}.svg").read_bytes()
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing.replace(b"currentColor", (colour or _theme.muted).encode())).render(painter)
    return QIcon(pixmap)
