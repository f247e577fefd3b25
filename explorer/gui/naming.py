"""What corpora and models are called in the window."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from explorer.classifying import ClassifierSettings
from explorer.core.messages import tr
from explorer.core.setting_texts import value_text
from explorer.core.settings import Settings, declarations
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.concordance import Occurrences
from explorer.corpus.corpus import Corpus
from explorer.corpus.documents import SKIP_REASONS, Documents
from explorer.corpus.view import View
from explorer.gui.state import Trial
from explorer.maps.sight import Bookmark
from explorer.models.registry import MODELS
from explorer.space.model import Model
from explorer.storage.samples import corpus_title


def corpus_titles(corpora: Iterable[Corpus]) -> dict[Corpus, str]:
    """Those of one name are numbered."""
    seen: Counter[str] = Counter()
    titles = {}
    for corpus in corpora:
        notes = [tr("partial")] * corpus.is_partial + [tr("dictionary")] * bool(corpus.analysis.settings.user_words)
        title = f"[{', '.join(notes)}] {corpus_title(corpus)}" if notes else corpus_title(corpus)
        seen[title] += 1
        titles[corpus] = title if seen[title] == 1 else f"{title} {seen[title]}"
    return titles


def document_count(documents: Documents) -> str:
    count = tr("{count:,} {count:document/documents}", count=len(documents))
    skipped = sum(rows for reason, rows in documents.skipped.items() if reason != "above_header")  # no loss
    return f"{count} · {tr('{count:,} skipped', count=skipped)}" if skipped else count


def row_account(view: View) -> str:
    """Rows read = documents + skipped, with the reasons."""
    documents = view.corpus.documents
    skipped = sum(documents.skipped.values())
    text = tr(
        "{read:,} read = {count:,} {count:document/documents} + {skipped:,} skipped",
        read=len(documents) + skipped,
        count=len(documents),
        skipped=skipped,
    )
    if skipped:
        text += (
            f" ({', '.join(f'{tr(SKIP_REASONS[reason])}: {count:,}' for reason, count in documents.skipped.items())})"
        )
    return text


def occurrence_count(found: Occurrences) -> str:
    return tr(
        "{count:,} {count:time/times} in {documents:,} {documents:document/documents}",
        count=len(found),
        documents=found.document_count,
    )


def model_number(model: Model, models: Sequence[Model]) -> int:
    number = 0
    for each in takewhile(lambda each: each is not model, models):
        if each.result.kind == model.result.kind:
            number = each.number or number + 1
    return model.number or number + 1


def model_title(model: Model, models: Sequence[Model]) -> str:
    """Models of one kind are numbered."""
    kind = MODELS.get(model.result.kind)
    if model.name or kind is None:
        twins = [each for each in models if each.name == model.name]
        return f"{model.name} ({twins.index(model) + 1})" if model in twins[1:] else model.name
    number = model_number(model, models)
    return tr(kind.label) if number == 1 else f"{tr(kind.label)} {number}"


def model_label(model: Model, models: Sequence[Model], corpora: Mapping[Corpus, str] | None = None) -> str:
    """Its title, how it differs from others of its kind, and its corpus's title if there are several."""
    result = model.result
    siblings = [
        each.result.settings for each in models if (each.corpus, each.result.kind) == (model.corpus, result.kind)
    ]
    parts = [model_title(model, models), *([] if model.name else settings_lines(result.settings, siblings))]
    return " · ".join([*parts, corpora[model.corpus]] if corpora and len(corpora) > 1 and model.corpus else parts)


def topic_title(model: Model, number: int, otherwise: str = "") -> str:
    name = (model.topic_names[number] if number < len(model.topic_names) else "") or otherwise
    return f"{number + 1}  {name}" if name else tr("Topic {number}", number=number + 1)


def settings_lines(settings: Settings, unlike: Sequence[Settings] | None = None) -> list[str]:
    """Each setting with its value, or only those in which one of `unlike` differs."""
    lines = []
    for each in declarations(type(settings)):
        value = getattr(settings, each.name)
        if each.applies(settings) and (unlike is None or any(getattr(other, each.name) != value for other in unlike)):
            text = value_text(each, value)
            lines.append(text if each.choices and unlike else f"{tr(each.label)} {text}")
    return lines


def cleaning_lines(cleaning: Cleaning, unlike: Sequence[Cleaning]) -> list[str]:
    """The lists and switches in which one of `unlike` differs. An empty list goes unmentioned."""
    lists = {
        "stop_words": tr("{count:,} stop {count:word/words}", count=len(cleaning.stop_words)),
        "synonyms": tr("{count:,} {count:group/groups} of synonyms", count=len(cleaning.synonyms)),
        "word_classes": tr("{count:,} {count:part/parts} of speech", count=len(cleaning.word_classes)),
        "min_count": f"{tr('Minimum count')} {cleaning.min_count}",
        "phrases": tr("Phrases"),
    }
    values = ((name, getattr(cleaning, name)) for name in lists)
    return [lists[name] for name, value in values if value and any(getattr(other, name) != value for other in unlike)]


def trial_title(trial: Trial, model: Model, models: Sequence[Model]) -> str:
    """With its method, and whatever else is not the default."""
    usual = ClassifierSettings()
    other_method = replace(trial.settings, method="dan" if trial.settings.method == "logistic" else "logistic")
    return " · ".join([model_title(model, models), *settings_lines(trial.settings, [usual, other_method])])


def bookmarks_lost(bookmarks: Sequence[Bookmark], removed: Sequence[Model]) -> str:
    count = sum(bookmark.result is model.result for bookmark in bookmarks for model in removed)
    return tr("Its {count:,} {count:bookmark/bookmarks} will be removed too.", count=count) if count else ""
