"""What is remembered between launches."""

from pathlib import Path

from PySide6.QtCore import QLocale, QSettings

from explorer.core.messages import LANGUAGES

_RECENT = 6


class Preferences:
    def __init__(self, home: Path) -> None:
        """`home` is the person's folder for this program's own files."""
        self.home = home
        self._stored = QSettings(str(home / "preferences.ini"), QSettings.Format.IniFormat)

    def __getitem__(self, name: str) -> str:
        return str(self._stored.value(name, ""))

    def __setitem__(self, name: str, value: str) -> None:
        self._stored.setValue(name, value)

    @property
    def language(self) -> str:
        wanted = [self["language"], *(name[:2] for name in QLocale.system().uiLanguages())]
        return next((code for code in wanted if code in LANGUAGES), "en")

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in self["recent"].split("\n") if line]

    def remember(self, project: Path) -> None:
        paths = dict.fromkeys([project.resolve(), *self.recent])
        self["recent"] = "\n".join(map(str, list(paths)[:_RECENT]))
