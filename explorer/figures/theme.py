"""The colours and the typeface, shared by the window and by exported figures."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from PySide6.QtGui import QColor, QFont, QFontDatabase

FAMILY = "Pretendard"
GROUP_COLOURS = 9


@dataclass(frozen=True)
class Theme:
    canvas: str
    panel: str
    field: str
    hover: str
    line: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_soft: str
    on_accent: str
    danger: str
    danger_soft: str
    groups: tuple[str, ...]  # after Paul Tol's colour-blind-safe schemes
    ramp: tuple[str, ...]  # for groups that have an order


THEMES = {
    "light": Theme(
        canvas="#ffffff",
        panel="#f6f7f9",
        field="#ffffff",
        hover="#eceef3",
        line="#dcdfe6",
        text="#1b1f2a",
        muted="#5d6577",
        faint="#a3a9b8",
        accent="#3451d1",
        accent_soft="#e3e8fc",
        on_accent="#ffffff",
        danger="#a8261b",
        danger_soft="#fdecea",
        groups=("#332288", "#cc6677", "#44aa99", "#d4b23c", "#5fb4e0", "#882255", "#117733", "#aa4499", "#999933"),
        ramp=("#352a86", "#2a6fb5", "#21a08c", "#8fbf3a", "#eda51f"),
    ),
    "dark": Theme(
        canvas="#0f1218",
        panel="#171b23",
        field="#20252f",
        hover="#262c38",
        line="#2d3340",
        text="#e9ebf1",
        muted="#9ba3b5",
        faint="#5c6476",
        accent="#8ba3ff",
        accent_soft="#252e52",
        on_accent="#0f1218",
        danger="#ffa399",
        danger_soft="#3a1f1f",
        groups=("#77aadd", "#ee8866", "#44bb99", "#eedd88", "#99ddff", "#ffaabb", "#bbcc33", "#c58be0", "#aaaa00"),
        ramp=("#7a6be0", "#4a97dd", "#35bda6", "#a5d452", "#ffd75e"),
    ),
}


@lru_cache(1000)
def mixed(one: str, other: str, share: float) -> str:
    """`share` of the way to the other colour."""
    ends = zip(QColor(one).getRgb(), QColor(other).getRgb(), strict=True)  # type: ignore[call-overload]
    return QColor(*(round(start + (end - start) * share) for start, end in ends)).name()


def translucent(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour


@cache
def load_fonts() -> None:
    for path in (files("explorer.assets") / "fonts").iterdir():
        if path.name.endswith(".otf"):
            QFontDatabase.addApplicationFontFromData(path.read_bytes())


def font(pixels: int, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    """Qt fills in what Pretendard lacks, such as Hanja, from the system's fonts."""
    made = QFont(FAMILY)
    made.setPixelSize(pixels)
    made.setWeight(weight)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made
