import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from explorer.corpus.reading import sources

TEXTS = ["첫 번째 문서입니다", "두 번째 문서입니다"]
RECORDS = [{"id": number, "text": text} for number, text in enumerate(TEXTS)]
SHAPES = {
    "lines": "\r\n\r\n".join(map(json.dumps, RECORDS)),
    "array": json.dumps(RECORDS, indent=2),
    "strings": json.dumps(TEXTS),
    "wrapper": json.dumps({"version": 1, "tags": ["a", "b", "c"], "result": {"items": RECORDS}}),
    "by column": json.dumps({"id": [0, 1], "text": TEXTS}),
    "pandas": json.dumps({"id": {"0": 0, "1": 1}, "text": dict(enumerate(TEXTS))}),
    "by id": json.dumps(dict(zip("ab", RECORDS, strict=True))),
    "lists of words": "\n".join(json.dumps(text.split()) for text in TEXTS),
    "key case": json.dumps([{"Text": TEXTS[0]}, {"text ": TEXTS[1]}]),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_shapes(write, read, shape, encoding):
    assert list(read(write("a.json", SHAPES[shape], encoding)).texts) == TEXTS


def test_fields(write, read):
    lines = [
        '{"id": 12345678901234567890.10, "text": ["One sentence.", "And another."], "user": {"new": true}}',
        '{"id": 2, "text": null}',
        '{"id": NaN, "text": "\\u1112\\u1161\\u11ab\\r\\nhalf an emoji \\ud83d"}',
    ]
    documents = read(write("a.jsonl", "\n".join(lines)))
    assert list(documents.texts) == ["One sentence.\nAnd another.", "한\nhalf an emoji ?"]
    assert list(documents.columns["id"]) == ["12345678901234567890.10", ""]
    assert (list(documents.columns["user.new"]), documents.skipped) == (["true", ""], {"empty": 1})


def test_a_field_may_first_appear_late(write, read):
    records = [*RECORDS * 600, {"text": "the last one", "note": "late"}]
    documents = read(write("a.jsonl", "\n".join(map(json.dumps, records))))
    assert list(documents.columns["note"]) == [""] * 1200 + ["late"]


def test_a_folder_with_a_record_a_file(write, read):
    paths = [write(f"news/{record['id']}.json", json.dumps(record | {"tags": ["a", "b"]})) for record in RECORDS]
    assert list(read(paths[0].parent).texts) == TEXTS


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text('가a"\\[]{},\n', max_size=9), min_size=1, max_size=5), st.integers(1, 20), st.booleans())
def test_records_do_not_depend_on_where_blocks_end(write, read, monkeypatch, cells, block, as_array):
    monkeypatch.setattr(sources, "_BLOCK_BYTES", block)
    records = [{"text": f"x{cell}y", "score": -1.5e30, "seen": False} for cell in cells]
    content = json.dumps(records, indent=1) if as_array else "\n".join(map(json.dumps, records))
    assert list(read(write("a.json", content)).texts) == [record["text"] for record in records]
