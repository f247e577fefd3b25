"""The views of a few chosen words: what is typed into them, and what they find."""

from dataclasses import dataclass

from explorer.core.messages import UserError, mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Work
from explorer.maps import axes, pairs
from explorer.maps.graph import Graph, grow_graph
from explorer.space import likeness
from explorer.space.finder import Finder, Listed
from explorer.space.model import Model
from explorer.space.query import Query

LENSES = {"axes": mark("Axes"), "pairs": mark("Pairs"), "heat": mark("Heat map"), "graph": mark("Graph")}


@dataclass(frozen=True)
class Relations(Settings):
    """A text that is None has not been typed yet, and the corpus's example stands in for it."""

    lens: str = setting(
        "axes",
        label="Relations",
        help="Words on axes of meaning, pairs as arrows, a heat map with its odd one out, or a graph of neighbours.",
        choices=LENSES,
    )
    across: str | None = None  # formulas
    up: str | None = None
    on_axes: str | None = None  # lists of words
    pairs: str | None = None
    words: str | None = None
    root: str = ""  # the query from which these words were opened in the graph
    opened: tuple[str, ...] = ()

    @property
    def shows_query(self) -> bool:
        return self.lens in ("axes", "graph")

    def opened_from(self, query: str) -> tuple[str, ...]:
        return self.opened if query == self.root else ()


@dataclass(frozen=True, eq=False)
class Finding:
    model: Model
    relations: Relations
    picture: axes.Plane | pairs.Pairs | likeness.Likeness | Graph | None = None
    unknown: tuple[str, ...] = ()
    problem: UserError | None = None


INVITATIONS = {
    "axes": mark("Type a formula for each axis, such as man - woman and past - future."),
    "pairs": mark("Type pairs that share a relation, such as france paris, japan tokyo."),
    "heat": mark("Type a few words to see how alike they are, and which is the odd one out."),
    "graph": mark("Search for a word, and then click its neighbours to open theirs."),
}


def find_relations(relations: Relations, query: str, model: Model, finder: Finder) -> Work[Finding]:
    """With no picture and no problem if too little has been typed."""
    picture: axes.Plane | pairs.Pairs | likeness.Likeness | Graph | None = None
    listed = Listed()
    try:
        model.require_words()
        if relations.lens == "axes" and relations.across and relations.up:
            formulas = (
                (yield from finder.query(relations.across, model)),
                (yield from finder.query(relations.up, model)),
            )
            listed = yield from finder.words(relations.on_axes or "", model, axes.MOST_WORDS)
            asked = yield from _if_known(query, model, finder)
            focus = asked.terms[0] if asked and not asked.is_formula else None
            picture = axes.lay_on_axes(formulas, model, listed.words, focus)
        elif relations.lens == "pairs":
            listed = yield from finder.words(relations.pairs or "", model, pairs.MOST_WORDS)
            picture = pairs.draw_pairs(listed.found, model) if listed.found else None
        elif relations.lens == "heat":
            listed = yield from finder.words(relations.words or "", model, likeness.MOST_WORDS)
            picture = likeness.likeness(listed.words, model) if len(listed.words) > 1 else None
        elif relations.lens == "graph" and query:
            picture = yield from grow_graph(
                (yield from finder.query(query, model)), relations.opened_from(query), model
            )
    except UserError as problem:
        return Finding(model, relations, None, tuple(listed.unknown), problem.with_traceback(None))
    return Finding(model, relations, picture, tuple(listed.unknown))


def _if_known(text: str, model: Model, finder: Finder) -> Work[Query | None]:
    try:
        return (yield from finder.query(text, model))
    except UserError:
        return None
