"""A paragraph that says how a model was made, for a report or a paper."""

from collections.abc import Iterable, Sequence

from explorer.core.messages import tr
from explorer.core.setting_texts import setting_texts
from explorer.core.settings import Settings
from explorer.core.versions import kiwi_release
from explorer.corpus.documents import SKIP_REASONS
from explorer.corpus.filters import RowFilter
from explorer.corpus.view import View
from explorer.corpus.word_classes import WORD_CLASSES
from explorer.encoders.catalogue import KNOWN, title_of
from explorer.models.encoder import encoder_name
from explorer.models.registry import MODELS
from explorer.space.model import Model

_WORDS_NAMED = 10


def methods_paragraph(model: Model, corpus_title: str) -> str:
    """In the language in force."""
    view = model.view
    assert view, "imported vectors have no methods to tell"
    if encoder := encoder_name(model.result.settings):
        name = encoder if encoder in KNOWN else title_of(encoder)  # “MiniLM” alone names many models.
        words = [tr("Each document was encoded as written by the pretrained {name}.", name=name)]
    else:
        words = [*_analysis(view), *_cleaning(view)]
    return " ".join([*_corpus(view, corpus_title), *words, *_training(model, view)])


def _corpus(view: View, title: str) -> Iterable[str]:
    documents = view.corpus.documents
    yield tr("The corpus, “{name}”, has {count:,} {count:document/documents}.", name=title, count=len(documents))
    if documents.skipped:
        reasons = ", ".join(f"{tr(SKIP_REASONS[reason])}: {count:,}" for reason, count in documents.skipped.items())
        yield tr("Some rows or files were left out on reading ({reasons}).", reasons=reasons)
    if filters := view.cleaning.filters:
        described = "; ".join(map(_filter, filters))
        yield tr("Of its documents, {count:,} were used ({filters}).", count=view.document_count, filters=described)


def _filter(each: RowFilter) -> str:
    parts = [f"≥ {each.low}"] * bool(each.low) + [f"≤ {each.high}"] * bool(each.high)
    if each.values is not None:
        parts.append(f"= {_some([value or tr('(empty)') for value in each.values])}")
    return f"{each.column} {', '.join(parts)}"


def _analysis(view: View) -> Iterable[str]:
    corpus = view.corpus
    analysis = corpus.analysis
    if analysis.is_korean:
        release = analysis.kiwi_release or (kiwi_release() if corpus.sample else "")
        classes = "; ".join(tr(WORD_CLASSES[name]).lower() for name in view.cleaning.word_classes)
        yield tr(
            "The text was split into morphemes with {analyser}, keeping these parts of speech: {classes}.",
            analyser=f"Kiwi {release}".strip(),
            classes=classes or tr("(none)"),
        )
    elif analysis.settings.tokenizer == "words":
        yield tr("The text was put in lower case and split into words.")
    else:
        yield tr("The text was split at white space.")
    if words := analysis.settings.user_words:
        yield tr(
            "A user dictionary kept {count:,} {count:term/terms} whole ({words}).", count=len(words), words=_some(words)
        )


def _cleaning(view: View) -> Iterable[str]:
    if words := view.cleaning.stop_words:
        yield tr("We removed {count:,} stop {count:word/words} ({words}).", count=len(words), words=_some(words))
    if groups := view.cleaning.synonyms:
        named = _some(["/".join(group) for group in groups])
        yield tr("We merged {count:,} {count:group/groups} of synonyms ({words}).", count=len(groups), words=named)
    if view.cleaning.phrases:
        yield tr("We joined {count:,} frequent {count:phrase/phrases} into single words.", count=len(view.phrases))
    yield tr(
        "This gave {tokens:,} tokens; a minimum count of {min_count:,} left {kept:,} tokens of {words:,} distinct "
        "words.",
        tokens=view.word_count,
        min_count=view.min_count,
        kept=len(view.ids),
        words=len(view.vocabulary),
    )


def _training(model: Model, view: View) -> Iterable[str]:
    result = model.result
    yield tr("The method was “{model}”.", model=tr(MODELS[result.kind].label))
    if settings := _settings(result.settings):
        yield tr("Its settings were {settings}.", settings=settings)
    if len(result.vocabulary) < len(view.vocabulary):
        yield tr("It took the {count:,} most frequent words.", count=len(result.vocabulary))
    if result.is_continued:
        yield tr("Training began from earlier vectors, not from random ones.")
    if result.history.stopped:
        yield tr("Training was stopped in epoch {number:,}.", number=len(result.history.epoch_losses))
    if result.context_vectors is not None or (result.word_vectors is not None and model.chosen.subtract_mean):
        yield tr("Words are represented with {settings}.", settings=_settings(model.chosen))
    if result.software:
        yield tr("The software was {software}.", software=result.software)


def _settings(settings: Settings) -> str:
    return ", ".join(f"{label.lower()} = {value}" for label, value in setting_texts(settings).items())


def _some(words: Sequence[str]) -> str:
    return ", ".join([*words[:_WORDS_NAMED], *["…"] * (len(words) > _WORDS_NAMED)])
