"""The CORPUS argument with its options, and `inspect`."""

from dataclasses import replace
from itertools import product
from pathlib import Path

from explorer.cli.cleaning import add_cleaning, analysis_settings_from, cleaning_from
from explorer.cli.parsing import Arguments, Commands, Parser, add_command, natural, positive
from explorer.cli.terminal import Output, drive, note, one_line
from explorer.core.messages import UserError, tr
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.documents import SKIP_REASONS
from explorer.corpus.filters import included_rows
from explorer.corpus.reading import ReadOptions, read_documents
from explorer.corpus.reading.options import NAMED_SEPARATORS
from explorer.corpus.user_dictionary import with_user_words
from explorer.corpus.view import View, make_view
from explorer.storage import samples
from explorer.storage.analysis_cache import corpus_of
from explorer.storage.project import SUFFIX, open_project


def add_commands(commands: Commands) -> None:
    add_corpus(add_command(commands, "inspect", _inspect, "Show how a corpus is read."))


def add_corpus(parser: Parser) -> None:
    names = ", ".join(samples.PREFIX + key for key in samples.SAMPLES)
    parser.add_argument("corpus", metavar="CORPUS", nargs="+", help=f"Files, folders, a project, or one of {names}.")
    of_model = "With a project: take the text and cleaning of this model, the oldest being 1. (default: the newest)"
    parser.add_argument("--of-model", type=positive, metavar="N", help=of_model)
    parser.add_argument("--column", action="append", default=[], help="The text column; repeat to join several.")
    parser.add_argument("--label-column", help="The column of labels.")
    parser.add_argument("--encoding", help="The files' encoding, if it is guessed wrongly.")
    parser.add_argument("--sheet", help="The sheet of a workbook.")
    parser.add_argument("--separator", help="The character between columns, or tab, or none.")
    parser.add_argument("--header-row", type=natural, metavar="N", help="Counted from 1; 0 for no header.")
    parser.add_argument("--document-per", choices=("line", "file"), help="How plain text is divided.")
    parser.add_argument("--drop-duplicates", action="store_true", help="Keep only the first of equal texts.")
    add_cleaning(parser)


def view_from(arguments: Arguments) -> View:
    cleaning, settings = cleaning_from(arguments), analysis_settings_from(arguments)
    if any(name.lower().endswith(SUFFIX) for name in arguments.corpus):
        corpus, usual = _of_project(arguments)
        cleaning = cleaning_from(arguments, usual)
        words = settings.user_words if arguments.user_words else corpus.analysis.settings.user_words
        corpus = _analysed_with(corpus, replace(settings, user_words=words))
    elif arguments.of_model:
        raise UserError("--of-model chooses among the models of a project. Give a project, or leave it out.")
    elif any(name.startswith(samples.PREFIX) for name in arguments.corpus):
        corpus = _sample(arguments, settings)
    else:
        documents = drive(read_documents([Path(name) for name in arguments.corpus], _read_options(arguments)))
        drive(included_rows(documents, cleaning.filters))  # A mistyped filter is refused before the long analysis.
        corpus = drive(corpus_of(documents, settings))
    if arguments.pos is not None and not corpus.analysis.is_korean:
        raise UserError("Only the Kiwi tokenizer finds parts of speech. Leave out --pos.")
    view = drive(make_view(corpus, cleaning))
    if unused := view.unused_entries():
        note(tr("These listed words match nothing in the text: {words}", words=one_line(", ".join(unused))))
    return view


def _read_options(arguments: Arguments) -> ReadOptions:
    return ReadOptions(
        text_columns=tuple(arguments.column),
        label_column=arguments.label_column,
        encoding=arguments.encoding,
        sheet=arguments.sheet,
        separator={**NAMED_SEPARATORS, r"\t": "\t"}.get(arguments.separator, arguments.separator),
        header_row=arguments.header_row,
        document_per=arguments.document_per,
        drop_duplicates=arguments.drop_duplicates,
    )


def _sample(arguments: Arguments, settings: AnalysisSettings) -> Corpus:
    if len(arguments.corpus) > 1:
        raise UserError("A sample cannot be combined with other text. Give it alone.")
    corpus = drive(samples.open_sample(arguments.corpus[0].removeprefix(samples.PREFIX)))
    documents = corpus.documents
    as_it_is = product(((), documents.text_columns), (None, documents.label_column))
    if _read_options(arguments) not in (ReadOptions(columns, label) for columns, label in as_it_is):
        raise UserError("A sample is already read. Leave out --column and the other options for reading files.")
    return _analysed_with(corpus, settings)


def _of_project(arguments: Arguments) -> tuple[Corpus, Cleaning]:
    if len(arguments.corpus) > 1 or _read_options(arguments) != ReadOptions():
        raise UserError("A project’s text is already read. Give it alone, without the options for reading files.")
    path = Path(arguments.corpus[0])
    project = drive(open_project(path))
    models, number = project.models, arguments.of_model
    if number and number > len(models):
        raise UserError("{name} has only {count:,} {count:model/models}.", name=path.name, count=len(models))
    views = [model.view for model in (models[number - 1 : number] if number else models) if model.view]
    if views:
        return views[-1].corpus, views[-1].cleaning
    if number or not project.corpora:
        raise UserError("Imported vectors come without their text. Choose a model that was trained here.")
    return list(project.corpora.items())[-1]


def _analysed_with(corpus: Corpus, settings: AnalysisSettings) -> Corpus:
    if settings.tokenizer in ("auto", corpus.analysis.settings.tokenizer):
        return drive(with_user_words(corpus, settings.user_words))
    return replace(drive(corpus_of(corpus.documents, settings)), sample=corpus.sample)


def _inspect(arguments: Arguments) -> Output:
    view = view_from(arguments)
    documents = view.corpus.documents
    facts = {
        "documents": len(documents),
        "skipped": sum(documents.skipped.values()),
        "filtered_out": len(documents) - view.document_count,
        "skipped_because": {tr(SKIP_REASONS[reason]): count for reason, count in documents.skipped.items()},
        "tokens": view.word_count,
        "vocabulary": len(view.vocabulary),
        "min_count": view.min_count,
        "tokenizer": view.corpus.analysis.settings.tokenizer,
        "column": ", ".join(documents.text_columns) or None,
        "label_column": documents.label_column,
        "other_columns": list(documents.columns),
        "frequent_words": view.vocabulary.words[:10],
        "first_document": documents.texts[0],
    }
    return Output(
        facts, [f"{name:<16}{one_line(str(value))}" for name, value in facts.items() if value not in (None, {}, [])]
    )
