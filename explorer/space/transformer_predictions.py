"""BERT fills a blank, and GPT continues a text. Import this only inside `in_torch`."""

import math
import re
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np
import torch
import transformers

from explorer.core.messages import Message, UserError
from explorer.core.work import Work
from explorer.encoders.finding import Encoder
from explorer.encoders.loading import Loaded, load
from explorer.space.predictions import (
    BLANK,
    BYTES,
    END,
    NEXT,
    PIECE,
    PREDICTING,
    RARE,
    Chance,
    Prediction,
    Sampling,
    draw,
    likeliest,
    softmax,
)

_STAND_IN = "x"
_BROKEN = "\N{REPLACEMENT CHARACTER}"  # what some of a letter's bytes decode to
_SPARE = 10  # times the candidates wanted, as some are dropped
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\bMr)(?<!\bDr)(?<!\bSt)[.?!][\"”’)]*(?=\s)|(?<=\S)(?=\s*\n)")


def predict(encoder: Encoder, parts: list[str], count: int) -> Prediction:
    """`parts` is the text, cut at its blank."""
    if _fills_blanks(encoder):
        return _fill_blank(load(encoder, "masked"), parts, count)
    loaded, text = load(encoder, "causal"), parts[0].rstrip()
    ids, spans, notes = _prompt(loaded, text, loaded.limit)
    if len(parts) > 1 and parts[1].strip():
        notes.append(Message("{name} reads only what comes before the blank.", name=encoder.title))
    with torch.inference_mode():
        scores = loaded.network(input_ids=torch.tensor([ids])).logits[0]
    logs = scores[range(len(ids) - 1), ids[1:]] - scores[:-1].logsumexp(1)
    name = partial(_named, loaded.tokenizer, ids[-1])
    found = likeliest(softmax(scores[-1].numpy()), _SPARE * count, name)
    candidates = [each for each in found if each.mark != BYTES]
    if broken := sum(each.probability for each in found if each.mark == BYTES):
        candidates = sorted([*candidates, Chance("", broken, BYTES)], key=lambda each: -each.probability)
    if candidates[0].mark == BYTES:
        notes.append(Message("{name} hardly knows this script, and spells it byte by byte.", name=encoder.title))
    return Prediction(NEXT, candidates[:count], _by_word(text, spans[1:], logs.tolist()), notes)


def sample(encoder: Encoder, text: str, sampling: Sampling, count: int) -> Work[list[str]]:
    loaded, text, rng = load(encoder, "causal"), text.rstrip(), np.random.default_rng(sampling.seed)
    tokenizer, length = loaded.tokenizer, min(sampling.length, loaded.limit // 2)
    prompt = _prompt(loaded, text, loaded.limit - length)[0]
    drawn: list[list[int]] = [[] for _ in range(count)]
    ended: dict[int, str] = {}
    inputs, cache = torch.tensor([prompt] * count), None
    for step in range(length):
        yield PREDICTING
        with torch.inference_mode():
            outputs = loaded.network(input_ids=inputs, cache=cache, use_cache=True, logits_to_keep=1)
        for number, scores in enumerate(outputs.logits[:, -1].numpy()):
            drawn[number].append(draw(softmax(scores), sampling.temperature, rng))
            added = _after(tokenizer, prompt[-1], drawn[number])
            if drawn[number][-1] == tokenizer.eos_token_id:
                ended.setdefault(number, added.removesuffix(tokenizer.eos_token))
            elif end := _SENTENCE_END.search(added):
                ended.setdefault(number, added[: end.end()])
            elif step == length - 1:
                ended.setdefault(number, added + "…")
        if len(ended) == count:
            break
        inputs, cache = torch.tensor([row[-1:] for row in drawn]), outputs.cache
    return [" ".join((text + ended[number].replace(_BROKEN, "")).split()) for number in range(count)]


def _fills_blanks(encoder: Encoder) -> bool:
    """Whatever is wrong with the files, `load` tells."""
    with suppress(Exception):
        config = transformers.AutoConfig.from_pretrained(encoder.folder, local_files_only=True, trust_remote_code=False)
        return type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not getattr(config, "is_decoder", False)
    return False


def _prompt(loaded: Loaded, text: str, room: int) -> tuple[list[int], list[tuple[int, int]], list[Message]]:
    """The pieces that fit, after the token that starts a text, with their places."""
    tokenizer = loaded.tokenizer
    ids, spans = _pieces(tokenizer, text)
    start = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
    if start is None:
        raise UserError("This model has no token with which to start a text. Choose a model like GPT.")
    notes = [Message("The text is longer than the model can read, so only its end is used.")] * (len(ids) >= room)
    return [start, *ids[1 - room :]], [(0, 0), *spans[1 - room :]], notes


def _pieces(tokenizer: Any, text: str) -> tuple[list[int], list[tuple[int, int]]]:
    encoded = tokenizer(text, add_special_tokens=False, split_special_tokens=True, return_offsets_mapping=True)
    if "offset_mapping" not in encoded:
        raise UserError("This model’s tokenizer does not say where its pieces lie. Choose another model.")
    return encoded["input_ids"], encoded["offset_mapping"]


def _by_word(text: str, spans: list[tuple[int, int]], logs: list[float]) -> list[Chance]:
    """A word's chance is the product of its pieces'."""
    words = list(re.finditer(r"\w+(?:['’]\w+)*|\S", text))
    ends, found = [word.end() for word in words], []
    owners = np.searchsorted(ends, [end for _, end in spans]).tolist()
    for owner, pieces in groupby(zip(owners, spans, logs, strict=True), lambda piece: piece[0]):
        _, own_spans, own_logs = zip(*pieces, strict=True)
        found.append(Chance(text[own_spans[0][0] : ends[owner]].strip(), max(math.exp(sum(own_logs)), 1e-300)))
    return found


def _fill_blank(loaded: Loaded, parts: list[str], count: int) -> Prediction:
    tokenizer, notes = loaded.tokenizer, []
    if len(parts) == 1:
        parts = [parts[0].rstrip() + " ", "."]
        notes.append(Message("The blank is at the end. Type _ to put it elsewhere."))
    # With a word in the blank, what touches it is cut as it usually is: 이다 as an ending, not as a word.
    ids, spans = _pieces(tokenizer, _STAND_IN.join(parts))
    blank = len(parts[0])
    before = [piece for piece, (_, end) in zip(ids, spans, strict=True) if end <= blank]
    after = [piece for piece, (start, _) in zip(ids, spans, strict=True) if start > blank]
    if any(end > blank + 1 or parts[0][start:].strip() for start, end in spans if start <= blank < end):
        before, after = (_pieces(tokenizer, part)[0] for part in parts)
    opening, closing = _marks(tokenizer)
    room = loaded.limit - len(opening) - len(closing) - 1
    if len(before) + len(after) > room:
        before = before[-max(room // 2, room - len(after)) :]
        after = after[: room - len(before)]
        notes.append(Message("The text is longer than the model can read, so only the part around the blank is used."))
    inputs = torch.tensor([[*opening, *before, tokenizer.mask_token_id, *after, *closing]])
    with torch.inference_mode():
        scores = loaded.network(input_ids=inputs).logits[0, len(opening) + len(before)].numpy()
    name = partial(_named, tokenizer, _pieces(tokenizer, _STAND_IN)[0][-1])
    found = [each for each in likeliest(softmax(scores), _SPARE * count, name) if each.word.strip()]
    if not parts[0][-1:].strip():  # The end of a word cannot follow a space.
        found = [each for each in found if each.mark != PIECE or not each.word[0].isalnum()]
    return Prediction(BLANK, found[:count], (), notes)


def _marks(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The tokens that go before and after a text."""
    ids = tokenizer(tokenizer.mask_token)["input_ids"]
    place = ids.index(tokenizer.mask_token_id)
    return ids[:place], ids[place + 1 :]


def _after(tokenizer: Any, previous: int, pieces: list[int]) -> str:
    """What the pieces add to a text, with their leading space if they start a word."""
    decode = partial(tokenizer.decode, clean_up_tokenization_spaces=False)
    return decode([previous, *pieces])[len(decode([previous])) :]


def _named(tokenizer: Any, previous: int, piece: int, probability: float) -> Chance:
    text = _after(tokenizer, previous, [piece])
    if piece == tokenizer.eos_token_id:
        return Chance("", probability, END)
    if piece in tokenizer.all_special_ids or _BROKEN in text:
        return Chance("", probability, BYTES if _BROKEN in text else RARE)
    if text.isspace():
        return Chance(text, probability, PIECE)
    is_word = text[:1].isspace() or previous in tokenizer.all_special_ids
    return Chance(text.strip(), probability, "" if is_word else PIECE)
