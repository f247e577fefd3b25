import ast
import json
import string
from collections import Counter
from pathlib import Path

import pytest

from explorer.core.messages import LANGUAGES, catalogue

ROOT = Path(__file__).parent.parent
TRANSLATED = [code for code in LANGUAGES if code != "en"]
MARKERS = {"tr", "mark", "Message", "UserError"}


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    if isinstance(node, ast.Dict):
        return [text for value in node.values for text in literals(value)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def templates_of(call, markers):
    name = getattr(call.func, "id", "")
    if name in markers and call.args:
        return literals(call.args[0])
    if name == "setting":
        return [
            text for each in call.keywords if each.arg in ("label", "help", "choices") for text in literals(each.value)
        ]
    return []


@pytest.fixture(scope="module")
def templates():
    nodes = [
        (path.relative_to(ROOT).as_posix(), node)
        for path in sorted((ROOT / "explorer").rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    ]
    classes = [node for _, node in nodes if isinstance(node, ast.ClassDef)]
    markers = MARKERS | {each.name for each in classes if MARKERS & {getattr(base, "id", "") for base in each.bases}}
    return {text: path for path, node in nodes if isinstance(node, ast.Call) for text in templates_of(node, markers)}


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_template_is_translated(templates, code):
    assert len(templates) > 300
    assert {text: path for text, path in templates.items() if text not in catalogue(code)} == {}


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_translation_is_unused_or_given_twice(code):
    parts = [json.loads(path.read_text("utf-8")) for path in (ROOT / "assets" / "locale" / code).glob("*.json")]
    assert [text for text, count in Counter(text for part in parts for text in part).items() if count > 1] == []
    sources = (ast.parse(path.read_text("utf-8")) for path in (ROOT / "explorer").rglob("*.py"))
    written = {node.value for tree in sources for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert [text for text in catalogue(code) if text not in written] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_translations_keep_their_fields(code):
    assert [text for text, translated in catalogue(code).items() if fields(text) != fields(translated)] == []
