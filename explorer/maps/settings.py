"""What a map shows."""

from dataclasses import dataclass

from explorer.core.settings import Settings, setting
from explorer.maps.pca import MOST_COMPONENTS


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
    across: int = setting(
        1, label="Across", help="The principal component that runs from left to right.", low=1, high=MOST_COMPONENTS
    )
    up: int = setting(
        2, label="Up", help="The principal component that runs from bottom to top.", low=1, high=MOST_COMPONENTS
    )
    # In place of the most frequent words, or of a sample of the documents.
    only_words: tuple[str, ...] = ()
    only_documents: tuple[int, ...] = ()

    @property
    def components(self) -> tuple[int, int]:
        return self.across - 1, self.up - 1
