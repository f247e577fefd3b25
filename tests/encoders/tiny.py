"""Small random models, and plain Transformers as a reference. These run beside PyTorch."""

import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

LIMIT = 16
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "the", "river", "bank", "money", "##s", "by", "in"]


def save(folder):
    pieces = Tokenizer(models.WordPiece({word: number for number, word in enumerate(WORDS)}, unk_token="[UNK]"))
    pieces.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    pieces.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    transformers.PreTrainedTokenizerFast(tokenizer_object=pieces, pad_token="[PAD]").save_pretrained(folder)
    sizes = {"hidden_size": 8, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 16}
    config = transformers.BertConfig(
        vocab_size=len(WORDS), max_position_embeddings=LIMIT, initializer_range=0.4, **sizes
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)


def states(folder, text):
    """Layer, token, dimension."""
    inputs = transformers.AutoTokenizer.from_pretrained(folder)(text, return_tensors="pt")
    with torch.no_grad():
        found = transformers.AutoModel.from_pretrained(folder)(**inputs, output_hidden_states=True)
    return torch.stack(found.hidden_states)[:, 0].numpy()


def load(encoder, head):
    from explorer.encoders.loading import load

    return load(encoder, head).limit
