"""Which of a result's vectors stand for the words. Changing it needs no training."""

from dataclasses import dataclass

from explorer.core.settings import Settings, setting


@dataclass(frozen=True)
class VectorChoice(Settings):
    vectors: str | None = setting(
        None,
        label="Vectors",
        help="Training gives each word an input and an output vector; use either, or both together.",
        choices={
            "input": "Input",
            "output": "Output",
            "sum": "Input + output",
            "mean": "Mean of both",
            "concatenation": "Both side by side",
        },
    )
    subtract_mean: bool | None = setting(
        None,
        label="Subtract the mean",
        help="Removes what all the vectors share, which spreads the similarities out and often helps analogies.",
    )


AS_TRAINED = VectorChoice("input", False)
