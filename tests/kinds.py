"""The models that tests of every panel go through."""

from explorer.models.registry import MODELS

# An n-gram model has no vectors, and ELMo needs the optional extra. Both have tests of their own.
WITH_VECTORS = [name for name in MODELS if name not in ("ngram", "elmo")]
