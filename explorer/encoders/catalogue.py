"""The encoders that are offered by name. Any other on Hugging Face, or in a folder, works too."""

from pathlib import Path
from typing import NamedTuple

from explorer.core.messages import mark

XLMR = "FacebookAI/xlm-roberta-base"
MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BERT = "google-bert/bert-base-multilingual-cased"
GPT = "distilbert/distilgpt2"


class Known(NamedTuple):
    title: str
    summary: str
    size: int  # bytes to download, so that the person can be asked before any request is made
    sense_layer: int  # where senses part best


KNOWN = {
    XLMR: Known("XLM-RoBERTa", mark("A BERT for 100 languages, and the best here at Korean."), 1_125_000_000, 11),
    MINILM: Known("MiniLM", mark("A small, quick BERT for sentences in 50 languages."), 480_000_000, 6),
    BERT: Known("BERT", mark("Reads both sides of a word, in 104 languages."), 716_000_000, 9),
    GPT: Known("GPT-2", mark("Reads only what comes before a word. English only."), 354_000_000, 5),
}


def title_of(name: str) -> str:
    return KNOWN[name].title if name in KNOWN else Path(name).name or name
