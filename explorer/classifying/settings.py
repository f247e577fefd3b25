"""How the classifier test is run."""

from dataclasses import dataclass

from explorer.core.settings import Settings, setting

_DAN, _TUNING = ("method", "dan"), ("method", "finetune")


@dataclass(frozen=True)
class ClassifierSettings(Settings):
    method: str = setting(
        "logistic",
        label="Classifier",
        help="Logistic regression tests the document vectors as they are; the network learns from the word vectors; "
        "fine-tuning trains a sentence encoder further.",
        choices={"logistic": "Logistic regression", "dan": "Deep Averaging Network", "finetune": "Fine-tuning"},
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
    tuned_layers: int = setting(
        2,
        label="Layers to tune",
        help="How many of the encoder's top layers learn from the labels; more learn more, and take longer.",
        low=1,
        high=48,
        main=True,
        only_if=_TUNING,
    )
    training_rows: int | None = setting(
        None,
        label="Training rows",
        help="The most rows that fine-tuning and its baselines learn from; left empty, as many as take about a minute.",
        low=10,
        high=10_000_000,
        main=True,
        only_if=_TUNING,
    )
    tuning_epochs: int | None = setting(
        None,
        label="Epochs",
        help="How many times the encoder reads the training rows; the point that validates best is kept.",
        low=1,
        high=100,
        only_if=_TUNING,
    )
    tuning_rate: float = setting(
        0.0002,
        label="Learning rate",
        help="The size of the largest steps; too large a rate wipes out what pretraining taught.",
        low=0.000001,
        high=0.1,
        only_if=_TUNING,
    )
    seed: int = setting(
        1,
        label="Seed",
        help="Fixes which documents are held out, for every model alike, and the network's random choices.",
        low=0,
        high=2**31 - 1,
    )
