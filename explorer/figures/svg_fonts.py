"""Puts the letters that an SVG file uses into it, as a PDF has them."""

import base64
import html
import io
import re
from collections import defaultdict
from importlib.resources import files

from explorer.figures.theme import FAMILY

_FILES = {400: "Regular", 600: "SemiBold", 700: "Bold"}
_TEXT = re.compile(r'<text [^>]*?font-weight="(\d+)"[^>]*>([^<]*)</text>')
# For Hanja, and for programs that ignore a typeface inside the file.
_FAMILIES = f"{FAMILY}, 'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR', sans-serif"


def with_typeface(svg: str) -> str:
    letters: dict[int, str] = defaultdict(str)
    for weight, text in _TEXT.findall(svg):
        letters[min(_FILES, key=lambda each: abs(each - int(weight)))] += html.unescape(text)
    faces = "".join(
        f"@font-face{{font-family:{FAMILY};font-weight:{weight};"
        f"src:url(data:font/woff;base64,{_subset(weight, text)})}}"
        for weight, text in letters.items()
    )
    svg = svg.replace(f'font-family="{FAMILY}"', f'font-family="{_FAMILIES}"')
    return svg.replace("<defs>", f"<defs><style>{faces}</style>", 1)


def _subset(weight: int, text: str) -> str:
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO((files("explorer.assets") / "fonts" / f"{FAMILY}-{_FILES[weight]}.otf").read_bytes()))
    subsetter = Subsetter(Options(layout_features=["kern"], hinting=False, desubroutinize=True))
    subsetter.populate(text=text)
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(packed := io.BytesIO())
    return base64.b64encode(packed.getvalue()).decode()
