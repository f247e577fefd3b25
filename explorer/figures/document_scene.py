"""A map of documents as a scene."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.core.messages import Message, tr
from explorer.corpus.documents import Documents
from explorer.figures.captions import map_caption
from explorer.figures.scene import Mark, Role, Scene, framed
from explorer.maps.colourings import Colouring
from explorer.maps.document_map import DocumentMap

_FOUND_MARKED = 6
_UNTITLED_MARKED = 3  # Their labels are long.
_NAME_LENGTH = 40


class DocumentNames(Sequence[str]):
    """Each one's title or first words, made when it is needed."""

    def __init__(self, documents: Documents, numbers: Sequence[int] | np.ndarray) -> None:
        self.documents, self.numbers = documents, numbers

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: Any) -> Any:
        number = int(self.numbers[index])
        return self.documents.title(number) or " ".join(self.documents.texts[number][:_NAME_LENGTH].split())


def document_scene(
    document_map: DocumentMap,
    earlier: Scene,
    colouring: Colouring | None = None,
    selected: np.ndarray | None = None,
    query: int | np.ndarray | None = None,
    found: Sequence[int] = (),
) -> Scene:
    """`query` is a document or a text's vector. With the same corpus as `earlier`, one can glide into the other."""
    space, shown = document_map.space, document_map.documents
    documents = space.view.corpus.documents
    names = earlier.words
    if not (isinstance(names, DocumentNames) and names.documents is documents and len(names) == len(documents)):
        names = DocumentNames(documents, range(len(documents)))
    groups = colouring.members[shown] if colouring else np.zeros(len(shown), np.int32)
    if selected is not None:
        groups = np.where(np.isin(shown, selected), groups, -1)

    marked = [
        *([query] if isinstance(query, int) else []),
        *found[: _FOUND_MARKED if documents.title_column else _UNTITLED_MARKED],
    ]
    rows = {number: int(at[0]) for number in marked if len(at := np.flatnonzero(shown == number))}
    marks = [
        Mark(name, Role.FOCUS if isinstance(query, int) and number == query else Role.NEIGHBOUR, rows.get(number))
        for number, name in zip(marked, DocumentNames(documents, marked), strict=True)
    ]
    places = [
        document_map.points[rows[number]] if number in rows else _place(document_map, space.vector_of_document(number))
        for number in marked
    ]
    if isinstance(query, np.ndarray):
        marked, marks = [-1, *marked], [Mark(tr("Your text"), Role.FOCUS), *marks]
        places.insert(0, _place(document_map, query))
    contents = Message("{shown:,} of {total:,} documents", shown=len(shown), total=len(documents))
    return Scene(
        names,
        groups.astype(np.int32),
        tuple(marks),
        framed(np.vstack([document_map.points, *places]), document_map.points),
        ties=[(0, number) for number in range(1, len(marks))],
        caption=map_caption(document_map, contents),
        is_moving=document_map.is_moving,
        legend=colouring.names if colouring else (),
        is_ordered=bool(colouring and colouring.is_ordered),
        has_long_labels=documents.title_column is None,
        rows=shown,
        documents=np.concatenate([shown, marked]).astype(np.intp),
    )


def _place(document_map: DocumentMap, vector: np.ndarray) -> np.ndarray:
    return document_map.positions(vector[None])[0]
