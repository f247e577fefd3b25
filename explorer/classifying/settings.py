"""How the classifier test is run."""

from dataclasses import dataclass

from explorer.core.settings import Settings, setting

_DAN = ("method", "dan")


@dataclass(frozen=True)
class ClassifierSettings(Settings):
    method: str = setting(
        "logistic",
        label="Classifier",
        help="Logistic regression tests the document vectors as they are; the network learns from the word vectors.",
        choices={"logistic": "Logistic regression", "dan": "Deep Averaging Network"},
        main=True,
    )
    hold_out: float = setting(
        0.2,
        label="Held-out share",
        help="The share of each label's documents that is kept from training, and used only for the score.",
        low=0.01,
        high=0.9,
        main=True,
    )
    word_vectors: str | None = setting(
        None,
        label="Word vectors",
        help="Whether the network keeps the model's vectors, adjusts them to the labels, or learns its own.",
        choices={"tuned": "Fine-tuned", "frozen": "Frozen", "scratch": "From scratch"},
        main=True,
        only_if=_DAN,
    )
    layers: int = setting(
        1,
        label="Hidden layers",
        help="How many layers lie between a document's mean vector and its label.",
        low=0,
        high=5,
        only_if=_DAN,
    )
    hidden: int = setting(
        64,
        label="Layer width",
        help="How many numbers each hidden layer holds.",
        low=2,
        high=1000,
        only_if=_DAN,
    )
    word_dropout: float = setting(
        0.4,
        label="Word dropout",
        help="The share of words hidden at each reading, so that the network does not lean on a single one.",
        low=0,
        high=0.9,
        only_if=_DAN,
    )
    epochs: int | None = setting(
        None,
        label="Epochs",
        help="The most times that the network reads the training documents; validation chooses how many it needs.",
        low=1,
        high=10_000,
        only_if=_DAN,
    )
    learning_rate: float = setting(
        0.01,
        label="Learning rate",
        help="The size of the first steps, which shrink as training goes on; too large a rate makes it diverge.",
        low=0.00001,
        high=100,
        only_if=_DAN,
    )
    seed: int = setting(
        1,
        label="Seed",
        help="Fixes which documents are held out, for every model alike, and the network's random choices.",
        low=0,
        high=2**31 - 1,
    )
