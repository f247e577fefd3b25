"""What the Explore page looks at, apart from the model: enough to come back to it."""

from dataclasses import dataclass, field

from explorer.maps.relations import Relations
from explorer.maps.settings import MapSettings
from explorer.models.result import Result


@dataclass(frozen=True)
class Sight:
    """Each field is also one of the window's state."""

    query: str = ""
    subject: str = ""  # "words", "documents" or "relations"; with none, whatever the model learned
    map_settings: MapSettings = field(default_factory=MapSettings)
    colour_by: str = ""
    relations: Relations = field(default_factory=Relations)
    pinned: tuple[str, ...] = ()
    analogy_method: str = "add"
    document_query: str | int | None = None

    def looks_like(self, other: "Sight") -> bool:
        """Whether the same part of the same map is in question."""
        return (self.query, self.subject, self.map_settings) == (other.query, other.subject, other.map_settings)


@dataclass(frozen=True)
class Bookmark:
    name: str
    result: Result  # A model changes with its name; its result stays.
    sight: Sight
    camera: tuple[float, float, float] | None = None  # x, y and zoom
