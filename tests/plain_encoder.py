"""The reference for the sentence encoder: Transformers alone, in float32, one text at a time and without padding."""

from functools import cache

import torch
import transformers


@cache
def _loaded(folder):
    return transformers.AutoTokenizer.from_pretrained(folder), transformers.AutoModel.from_pretrained(folder).eval()


@torch.no_grad()
def states(folder, text, limit):
    """For each piece of the text, the last layer's vector of each token."""
    tokenizer, network = _loaded(folder)
    ids = tokenizer(text, add_special_tokens=False)["input_ids"]
    pieces = [ids[start : start + limit - 2] for start in range(0, len(ids), limit - 2)]
    inputs = [torch.tensor([[tokenizer.cls_token_id, *piece, tokenizer.sep_token_id]]) for piece in pieces]
    return [network(each).last_hidden_state[0].numpy() for each in inputs]
