"""How an encoder makes one vector of a text, as the files of sentence-transformers say."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from explorer.core.messages import UserError
from explorer.encoders.finding import Encoder

# With the older files' flags for them, in the order in which several are joined.
_POOLINGS = {
    "cls": "pooling_mode_cls_token",
    "max": "pooling_mode_max_tokens",
    "mean": "pooling_mode_mean_tokens",
    "mean_sqrt_len_tokens": "pooling_mode_mean_sqrt_len_tokens",
    "weightedmean": "pooling_mode_weightedmean_tokens",
    "lasttoken": "pooling_mode_lasttoken",
}


class Recipe(NamedTuple):
    """The defaults serve a model that has no such files."""

    poolings: tuple[str, ...] = ("mean",)
    normalises: bool = False
    lowers_case: bool = False
    limit: int | None = None  # in tokens: the longest input that it was trained on


def recipe_of(encoder: Encoder) -> Recipe:
    try:
        modules = _read(encoder.folder / "modules.json", [])
        steps = {each["type"].rpartition(".")[2]: each["path"] for each in modules}
        pooling = _read(encoder.folder / steps["Pooling"] / "config.json") if "Pooling" in steps else {}
        named = pooling.get("pooling_mode") or [name for name, flag in _POOLINGS.items() if pooling.get(flag)]
        poolings = (named,) if isinstance(named, str) else tuple(named) or ("mean",)
        reading = _read(encoder.folder / "sentence_bert_config.json", {})
        limit = int(reading.get("max_seq_length") or 0) or None
        unknown = ({*steps} - {"Transformer", "Pooling", "Normalize"}) | ({*poolings} - {*_POOLINGS})
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise UserError(
            "The files that say how {name} pools a text are missing or damaged. Copy or download it again.",
            name=encoder.title,
        ) from None
    if unknown:
        raise UserError(
            "{name} makes its vectors with a step that is not supported ({steps}). Choose another encoder.",
            name=encoder.title,
            steps=", ".join(sorted(map(str, unknown))),
        )
    return Recipe(poolings, "Normalize" in steps, bool(reading.get("do_lower_case")), limit)


def _read(path: Path, if_absent: Any = None) -> Any:
    return json.loads(path.read_bytes()) if if_absent is None or path.exists() else if_absent
