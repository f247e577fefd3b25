import json
import lzma
import unicodedata

import pytest

from explorer.core.work import finish
from explorer.corpus.reading import preview, read_documents


def test_the_manifest_holds_with_no_options(test_data, read):
    folder = test_data / "user_files"
    entries = json.loads((folder / "manifest.json").read_text("utf-8"))["files"]
    assert entries
    for entry in entries:
        documents = read(folder / entry["file"])
        assert (len(documents), documents.texts[0][:20]) == (entry["documents"], entry["first_20"])
        assert documents.text_columns == ((entry["text_column"],) if entry["text_column"] else ())


def test_every_film_review_is_read_as_written(test_data):
    path = test_data / "corpora" / "nsmc.tsv.xz"
    lines = unicodedata.normalize("NFC", lzma.decompress(path.read_bytes()).decode()).split("\n")[1:-1]
    documents = finish(read_documents([path]))
    assert list(documents.texts) == [line.split("\t")[1].strip() for line in lines]
    assert (len(documents), documents.label_column, documents.skipped) == (200_000, "label", {})


@pytest.mark.parametrize(
    ("name", "roles"),
    [
        ("ynat.jsonl.xz", (("title",), "label", None)),
        ("kowiki_sample.jsonl.xz", (("text",), "", "title")),
        ("enwiki_sample.jsonl.xz", (("text",), "", "title")),
        ("kowiki_7m.txt.xz", (("text",), "", None)),
    ],
)
def test_the_columns_of_the_corpora_are_guessed(test_data, name, roles):
    shown = preview([test_data / "corpora" / name])
    assert (shown.options.text_columns, shown.options.label_column, shown.title_column) == roles
