import json

import pytest

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.encoders import extra
from explorer.encoders.catalogue import XLMR
from explorer.encoders.downloading import download, obtain, size_of
from explorer.encoders.finding import cache_of, find
from tests.contextual import needs_extra
from tests.encoders.hub import NAME, serving

NEEDED = {"config.json": b"{}", "tokenizer.json": b"[]", "model.safetensors": b"w" * 50_000}
UNWANTED = {"pytorch_model.bin": b"pickle", "modeling.py": b"code", "onnx/model.safetensors": b"x", "vocab.txt": b"a"}


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with serving(NEEDED | UNWANTED, monkeypatch, tmp_path) as made:
        yield made


def test_without_the_extra_the_command_is_named(monkeypatch):
    monkeypatch.setattr(extra, "is_installed", lambda: False)
    with pytest.raises(UserError, match=r"scripts/setup contextual|\[contextual\]"):
        find(XLMR)


@needs_extra
class TestHub:
    def test_nothing_is_asked_without_consent(self, hub):
        with pytest.raises(UserError, match=r"1,125 MB.*--download"):
            finish(obtain(XLMR, may_download=False))
        assert hub.requests == []

    def test_only_what_is_needed_is_fetched_and_only_once(self, hub):
        assert finish(size_of(NAME)) == sum(map(len, NEEDED.values()))
        assert hub.fetched == []
        encoder = finish(obtain(NAME, may_download=True))
        assert {path.name: path.read_bytes() for path in encoder.folder.iterdir()} == NEEDED
        assert all(NAME in path and "torch" not in agent for _, path, agent in hub.requests)
        hub.requests.clear()
        assert finish(obtain(NAME, may_download=True)) == encoder
        assert hub.requests == []

    def test_weights_in_parts(self, hub):
        parts = {f"model-0000{number}-of-00002.safetensors": bytes([number]) for number in (1, 2)}
        del hub.files["model.safetensors"]
        index = json.dumps({"weight_map": dict(enumerate(parts))}).encode()
        hub.files |= parts | {"model.safetensors.index.json": index}
        (finish(download(NAME)).folder / next(iter(parts))).unlink()
        assert find(NAME) is None

    def test_a_wrong_name(self, hub):
        with pytest.raises(UserError, match=r"no model called someone/smal\. Check"):
            finish(download("someone/smal"))

    def test_no_network(self, hub):
        hub.close()
        with pytest.raises(UserError, match="Cannot reach Hugging Face"):
            finish(download(NAME))

    def test_a_model_without_safetensors_is_refused_before_any_download(self, hub):
        del hub.files["model.safetensors"]
        with pytest.raises(UserError, match="can run code"):
            finish(download(NAME))
        assert hub.fetched == []

    def test_an_interrupted_download_counts_for_nothing_and_is_taken_up(self, hub):
        hub.fault = "cut"
        with pytest.raises(UserError, match="was interrupted"):
            finish(download(NAME))
        assert find(NAME) is None
        hub.fault, hub.requests = None, []
        assert (finish(download(NAME)).folder / "model.safetensors").read_bytes() == NEEDED["model.safetensors"]
        assert hub.fetched == ["model.safetensors"]

    def test_a_cancel_leaves_no_part_behind(self, hub):
        hub.fault, hub.files["model.safetensors"] = "stall", bytes(30_000_000)
        work = download(NAME)
        progress = next(progress for progress in work if (progress.fraction or 0) > 0.1)
        assert "of 30 MB" in str(progress.stage)
        assert list(cache_of(NAME).rglob("*.incomplete"))
        work.close()
        assert find(NAME) is None
        assert sum(path.stat().st_size for path in cache_of(NAME).parent.rglob("*")) < 1_000_000


@needs_extra
@pytest.mark.parametrize("name", ["", "no such/model", "a/b/c", "../up", "/no/such/folder", "모델", "x" * 5000])
def test_what_is_neither_name_nor_folder(name):
    with pytest.raises(UserError, match="neither a folder nor"):
        find(name)


@needs_extra
@pytest.mark.parametrize("missing", NEEDED)
def test_a_folder_is_told_what_it_lacks(tmp_path, missing):
    for name in NEEDED.keys() - {missing}:
        (tmp_path / name).touch()
    with pytest.raises(UserError, match=f"no {missing}"):
        find(str(tmp_path))
