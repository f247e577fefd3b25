"""The models that tests of every panel go through."""

from explorer.models.registry import MODELS

# ELMo and the sentence encoder need the optional extra, and an n-gram model has no vectors. Each has its own tests.
WITHOUT_EXTRA = [name for name in MODELS if name not in ("elmo", "encoder")]
WITH_VECTORS = [name for name in WITHOUT_EXTRA if name != "ngram"]
