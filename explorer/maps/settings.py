"""What a map of words shows."""

from dataclasses import dataclass

from explorer.core.settings import Settings, setting


@dataclass(frozen=True)
class MapSettings(Settings):
    method: str = setting(
        "tsne",
        label="Projection",
        help="t-SNE keeps neighbours together; PCA keeps directions and distances on the large scale.",
        choices={"tsne": "t-SNE", "pca": "PCA"},
    )
    words: int = setting(
        5000,
        label="Words on the map",
        help="The map shows this many of the most frequent words; search covers them all.",
        low=1,
        high=10_000_000,
    )
