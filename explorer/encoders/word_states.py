"""A transformer's hidden states at a word. Import this only inside `in_torch`."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.encoders.catalogue import KNOWN
from explorer.encoders.finding import Encoder
from explorer.encoders.loading import load
from explorer.encoders.reader import Place, Reading

_TOKENS_AT_ONCE = 1024  # enough for quick matrix products, and few enough to cancel soon


class _Input(NamedTuple):
    ids: list[int]
    word: slice
    is_shortened: bool


def read(encoder: Encoder, places: Sequence[Place]) -> Work[Reading]:
    """A word of several pieces gets their mean."""
    tokenizer, network, limit = load(encoder)
    inputs = [_encode(tokenizer, _spaced(place), limit) for place in places]
    found: dict[int, np.ndarray] = {}
    done, total = 0, sum(len(each.ids) for each in inputs)
    for batch in _batches(inputs):
        yield Progress(Message("Reading the sentences with {name}", name=encoder.title), done / total)
        rows = [torch.tensor(inputs[number].ids) for number in batch]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=tokenizer.pad_token_id or 0)
        mask = torch.nn.utils.rnn.pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
        with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16()):
            states = torch.stack(network(input_ids=ids, attention_mask=mask, output_hidden_states=True).hidden_states)
        found |= {
            number: states[:, row, inputs[number].word].float().mean(1).numpy() for row, number in enumerate(batch)
        }
        done += int(mask.sum())
    vectors = np.stack([found[number] for number in range(len(inputs))], axis=1)
    best = KNOWN[encoder.name].sense_layer if encoder.name in KNOWN else round((len(vectors) - 1) * 2 / 3)
    return Reading(vectors, best, sum(each.is_shortened for each in inputs))


def has_bfloat16() -> bool:
    """Twice as quick where the processor has it, and far slower where it does not."""
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _spaced(place: Place) -> Place:
    """Or else 2배 and 두 배 would get different pieces, and pass for two senses."""
    sentence, start, end = place
    if not sentence[start - 1 : start].strip():
        return place
    return Place(f"{sentence[:start]} {sentence[start:]}", start + 1, end + 1)


def _encode(tokenizer: Any, place: Place, limit: int) -> _Input:
    encoded = tokenizer(place.sentence, return_offsets_mapping=True, return_special_tokens_mask=True)
    if "offset_mapping" not in encoded:
        raise UserError("This model’s tokenizer does not say where its pieces lie. Choose another model.")
    ids, spans = encoded["input_ids"], encoded["offset_mapping"]
    text = [at for at, is_special in enumerate(encoded["special_tokens_mask"]) if not is_special]
    word = [at for at in text if spans[at][0] < place.end and place.start < spans[at][1]]
    if not word:
        raise UserError("This model cannot read “{word}”.", word=place.sentence[place.start : place.end])
    opening, closing = ids[: text[0]], ids[text[-1] + 1 :]
    if not opening and tokenizer.bos_token_id is not None:
        opening = [tokenizer.bos_token_id]  # GPT's first position has a huge state that says nothing of its word.
    room = limit - len(opening) - len(closing)
    first = max(text[0], min(word[0] - max(0, room - len(word)) // 2, text[-1] + 1 - room))
    kept = ids[first : min(first + room, text[-1] + 1)]
    start = len(opening) + word[0] - first
    return _Input([*opening, *kept, *closing], slice(start, start + min(len(word), room)), len(kept) < len(text))


def _batches(inputs: Sequence[_Input]) -> Iterator[list[int]]:
    """Of like lengths, so that little is padding."""
    batch: list[int] = []
    for number in sorted(range(len(inputs)), key=lambda number: len(inputs[number].ids)):
        if batch and (len(batch) + 1) * len(inputs[number].ids) > _TOKENS_AT_ONCE:
            yield batch
            batch = []
        batch.append(number)
    yield batch
