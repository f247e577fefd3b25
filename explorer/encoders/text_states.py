"""A transformer's vectors for pieces of text. Import this only inside `in_torch`."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

from explorer.core.messages import UserError
from explorer.encoders.finding import Encoder
from explorer.encoders.loading import load
from explorer.encoders.pieces import Pieces
from explorer.encoders.recipe import Recipe
from explorer.encoders.word_states import has_bfloat16


def width(encoder: Encoder, recipe: Recipe) -> int:
    return embed(encoder, recipe, cut(encoder, recipe, ["a"], 1), {}).shape[1]


def cut(encoder: Encoder, recipe: Recipe, texts: Sequence[str], most: int | None) -> Pieces:
    """Up to `most` pieces of each text, and none of one without a token."""
    tokenizer, _, limit = load(encoder)
    encoded = tokenizer(
        [_tidy(text.lower() if recipe.lowers_case else text) for text in texts],
        truncation=True,
        max_length=min(limit, recipe.limit or limit),
        return_overflowing_tokens=True,
        return_attention_mask=False,
        return_token_type_ids=False,
    )
    if "overflow_to_sample_mapping" not in encoded:
        raise UserError("This model’s tokenizer does not say where its pieces lie. Choose another model.")
    rows, owners = encoded["input_ids"], np.array(encoded["overflow_to_sample_mapping"])
    lengths = np.array(list(map(len, rows)))
    ids = np.full((len(rows), lengths.max()), tokenizer.pad_token_id or 0, np.int32)
    ids[np.arange(ids.shape[1]) < lengths[:, None]] = np.concatenate(rows)
    sizes, places = lengths - tokenizer.num_special_tokens_to_add(), np.arange(len(rows)) - owners.searchsorted(owners)
    return Pieces(ids, lengths, sizes, owners).take(np.flatnonzero((sizes > 0) & (places < (most or len(rows)))))


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.encode("utf-8", "replace").decode()).strip()


def embed(encoder: Encoder, recipe: Recipe, batch: Pieces, tuned: Mapping[str, np.ndarray]) -> np.ndarray:
    """`tuned` stands in for some of the network's weights."""
    network, weights = load(encoder).network, {name: torch.from_numpy(array) for name, array in tuned.items()}
    with torch.inference_mode():
        return pooled(network, recipe, batch, weights).numpy()


def pooled(network: Any, recipe: Recipe, batch: Pieces, weights: Mapping[str, Any]) -> Any:
    lengths = torch.from_numpy(batch.lengths)[:, None]
    mask = torch.arange(batch.ids.shape[1]) < lengths
    inputs = {"input_ids": torch.from_numpy(batch.ids).long(), "attention_mask": mask.long()}
    with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16()):
        states = torch.func.functional_call(network, dict(weights), kwargs=inputs).last_hidden_state
    vectors = torch.cat([_pool(states.float(), mask, lengths, pooling) for pooling in recipe.poolings], dim=1)
    return torch.nn.functional.normalize(vectors) if recipe.normalises else vectors


def _pool(states: Any, mask: Any, lengths: Any, pooling: str) -> Any:
    match pooling:
        case "cls":
            return states[:, 0]
        case "lasttoken":
            return states[torch.arange(len(states)), lengths[:, 0] - 1]
        case "max":
            return states.masked_fill(~mask[..., None], -torch.inf).amax(1)
    weights = mask * mask.cumsum(1) if pooling == "weightedmean" else mask
    totals = lengths.sqrt() if pooling == "mean_sqrt_len_tokens" else weights.sum(1, keepdim=True)
    return (states * weights[..., None]).sum(1) / totals
