"""Finds an encoder's files on this computer. Nothing here touches the network or loads PyTorch."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from explorer.core.messages import UserError
from explorer.encoders.catalogue import title_of
from explorer.encoders.extra import require_extra

WEIGHTS = "model.safetensors"
WEIGHTS_INDEX = "model.safetensors.index.json"
VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json")  # The first holds all that the others do.
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)


@dataclass(frozen=True)
class Encoder:
    name: str  # on Hugging Face, or the path of a folder
    folder: Path

    @property
    def title(self) -> str:
        return title_of(self.name)


def find(name: str) -> Encoder | None:
    """None for a name on Hugging Face that is yet to be downloaded."""
    require_extra()
    with suppress(OSError, RuntimeError):  # too long for a path, or the home of nobody
        if name and (folder := Path(name).expanduser()).is_dir():
            _check_folder(name, folder)
            return Encoder(str(folder.resolve()), folder.resolve())
    if not _HUB_NAME.fullmatch(name) or "--" in name or ".." in name or len(name) > 200:
        raise UserError("“{name}” is neither a folder nor a model’s name on Hugging Face (owner/model).", name=name)
    with suppress(OSError, UserError):
        folder = cache_of(name) / "snapshots" / (cache_of(name) / "refs" / "main").read_text().strip()
        _check_folder(name, folder)
        return Encoder(name, folder)
    return None


def cache_of(name: str) -> Path:
    """In Hugging Face's own cache, which other programs share."""
    from huggingface_hub.constants import HF_HUB_CACHE

    return Path(HF_HUB_CACHE) / "--".join(["models", *name.split("/")])


def check_files(name: str, files: Collection[str]) -> None:
    if "config.json" not in files:
        raise UserError("{name} is not a Transformers model: it has no config.json.", name=name)
    if WEIGHTS not in files and WEIGHTS_INDEX not in files:
        raise UserError(
            "{name} has no model.safetensors. Weights in other formats can run code, so they are never loaded.",
            name=name,
        )
    if not any(each in files for each in VOCABULARIES):
        raise UserError("{name} has no tokenizer.json. Save the tokenizer beside the model.", name=name)


def _check_folder(name: str, folder: Path) -> None:
    files = {path.name for path in folder.iterdir() if path.is_file()}
    check_files(name, files)
    if WEIGHTS not in files:
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            parts = set(json.loads((folder / WEIGHTS_INDEX).read_bytes())["weight_map"].values())
            if parts <= files and all(part.endswith(".safetensors") for part in parts):
                return
        raise UserError("Some of the weights of {name} are missing. Copy or download it again.", name=name)
