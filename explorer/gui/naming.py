"""What corpora and models are called in the window."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from explorer.core.messages import tr
from explorer.core.settings import declarations
from explorer.corpus.corpus import Corpus
from explorer.corpus.documents import Documents
from explorer.models.registry import MODELS
from explorer.space.model import Model
from explorer.storage.samples import corpus_title


def corpus_titles(corpora: Iterable[Corpus]) -> dict[Corpus, str]:
    """Those of one name are numbered."""
    seen: Counter[str] = Counter()
    titles = {}
    for corpus in corpora:
        seen[title := corpus_title(corpus)] += 1
        titles[corpus] = title if seen[title] == 1 else f"{title} {seen[title]}"
    return titles


def document_count(documents: Documents) -> str:
    count = tr("{count:,} {count:document/documents}", count=len(documents))
    skipped = sum(documents.skipped.values())
    return f"{count} · {tr('{count:,} skipped', count=skipped)}" if skipped else count


def model_title(model: Model, models: Sequence[Model]) -> str:
    """Models of one kind are numbered."""
    kind = MODELS.get(model.result.kind)
    if model.name or kind is None:
        return model.name
    alike = [each for each in models if each.result.kind == kind.name]
    number = alike.index(model) + 1 if model in alike else len(alike) + 1
    return tr(kind.label) if number == 1 else f"{tr(kind.label)} {number}"


def settings_lines(model: Model, unlike: Sequence[Model] | None = None) -> list[str]:
    """Each setting with its value, or only those in which one of `unlike` differs."""
    settings = model.result.settings
    others = [asdict(each.result.settings) for each in unlike or () if each.result.kind == model.result.kind]
    lines = []
    for each in declarations(type(settings)):
        value = getattr(settings, each.name)
        if unlike is None or any(other[each.name] != value for other in others):
            if each.kind is bool:
                value = tr("on") if value else tr("off")
            lines.append(f"{tr(each.label)} {tr(each.choices[value]) if each.choices else value}")
    return lines
