"""Loads an encoder, from safetensors alone and without running its code. Import this only inside `in_torch`."""

from functools import lru_cache
from typing import Any, Literal, NamedTuple

import torch
import transformers

from explorer.core.messages import UserError
from explorer.encoders.finding import Encoder

Head = Literal["none", "masked", "causal"]
_CLASSES = {"none": "AutoModel", "masked": "AutoModelForMaskedLM", "causal": "AutoModelForCausalLM"}
_SAFELY = {"local_files_only": True, "trust_remote_code": False}
_MOST_TOKENS = 512


class Loaded(NamedTuple):
    """Shared between calls: copy whatever is to be changed."""

    tokenizer: Any
    network: Any
    limit: int  # the most tokens in one input, special ones included


@lru_cache(2)
def load(encoder: Encoder, head: Head = "none") -> Loaded:
    try:
        config = transformers.AutoConfig.from_pretrained(encoder.folder, **_SAFELY)
        if config.is_encoder_decoder:
            raise UserError("{name} turns one text into another. Choose a model like BERT or GPT.", name=encoder.title)
        if head == "masked" and type(config) not in transformers.MODEL_FOR_MASKED_LM_MAPPING:
            raise _lacks(encoder, head)
        if head == "causal" and type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not config.is_decoder:
            raise _lacks(encoder, head)
        tokenizer = transformers.AutoTokenizer.from_pretrained(encoder.folder, **_SAFELY)
        network, report = getattr(transformers, _CLASSES[head]).from_pretrained(
            encoder.folder,
            use_safetensors=True,
            dtype=torch.float32,
            attn_implementation="eager",  # Any other may name code to fetch.
            output_loading_info=True,
            **_SAFELY,
        )
    except UserError:
        raise
    except Exception as error:  # Transformers has no error of its own for a file that it cannot use.
        if "trust_remote_code" in str(error):
            raise UserError("{name} needs code of its own, which is never run.", name=encoder.title) from None
        reason = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        raise UserError("Cannot load the model in {path}: {reason}", path=encoder.folder, reason=reason) from None
    if any("pooler" not in key for key in report["missing_keys"]):  # They would be left random.
        raise _lacks(encoder, head)
    positions = getattr(config, "max_position_embeddings", 0)
    # RoBERTa and its kin count positions from after the padding token's.
    unused = getattr(getattr(network.base_model, "embeddings", None), "padding_idx", -1) + 1
    limit = min(tokenizer.model_max_length, positions - unused if positions > 0 else _MOST_TOKENS, _MOST_TOKENS)
    return Loaded(tokenizer, network.eval().requires_grad_(False), limit)


def _lacks(encoder: Encoder, head: Head) -> UserError:
    if head == "masked":
        return UserError("{name} was not trained to fill blanks. Choose a model like BERT.", name=encoder.title)
    if head == "causal":
        return UserError("{name} was not trained to continue text. Choose a model like GPT.", name=encoder.title)
    return UserError("Some of the weights of {name} are missing. Copy or download it again.", name=encoder.title)
