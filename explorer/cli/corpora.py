"""The CORPUS argument with its options, and `inspect`."""

from pathlib import Path

from explorer.cli.parsing import Arguments, Commands, Parser, add_command, add_settings, settings_from
from explorer.cli.terminal import Output, drive, one_line
from explorer.core.messages import UserError, tr
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.documents import SKIP_REASONS
from explorer.corpus.reading import ReadOptions, read_documents
from explorer.corpus.view import View, make_view
from explorer.storage import samples


def add_commands(commands: Commands) -> None:
    add_corpus(add_command(commands, "inspect", _inspect, "Show how a corpus is read."))


def add_corpus(parser: Parser) -> None:
    names = ", ".join(samples.PREFIX + key for key in samples.SAMPLES)
    parser.add_argument("corpus", metavar="CORPUS", nargs="+", help=f"Files, folders, or one of {names}.")
    parser.add_argument("--column", action="append", default=[], help="The text column; repeat to join several.")
    parser.add_argument("--label-column", help="The column of labels.")
    parser.add_argument("--encoding", help="The files' encoding, if it is guessed wrongly.")
    add_settings(parser, AnalysisSettings, Cleaning)


def view_from(arguments: Arguments) -> View:
    cleaning = settings_from(arguments, Cleaning)
    return drive(make_view(_corpus(arguments), cleaning))


def _corpus(arguments: Arguments) -> Corpus:
    options = ReadOptions(tuple(arguments.column), arguments.label_column, arguments.encoding)
    settings = settings_from(arguments, AnalysisSettings)
    if not any(name.startswith(samples.PREFIX) for name in arguments.corpus):
        documents = drive(read_documents([Path(name) for name in arguments.corpus], options))
        return Corpus(documents, drive(analyse(documents.texts, settings)))
    if len(arguments.corpus) > 1:
        raise UserError("A sample cannot be combined with other text. Give it alone.")
    corpus = drive(samples.open_sample(arguments.corpus[0].removeprefix(samples.PREFIX)))
    documents = corpus.documents
    if options.text_columns not in ((), documents.text_columns) or options.label_column not in (
        None,
        documents.label_column,
    ):
        raise UserError("A sample's columns are fixed. Leave out --column and --label-column.")
    if settings in (AnalysisSettings(), corpus.analysis.settings):
        return corpus
    return Corpus(documents, drive(analyse(documents.texts, settings)), corpus.sample)


def _inspect(arguments: Arguments) -> Output:
    view = view_from(arguments)
    documents = view.corpus.documents
    facts = {
        "documents": len(documents),
        "skipped": sum(documents.skipped.values()),
        "skipped_because": {tr(SKIP_REASONS[reason]): count for reason, count in documents.skipped.items()},
        "tokens": view.word_count,
        "vocabulary": len(view.vocabulary),
        "min_count": view.min_count,
        "tokenizer": view.corpus.analysis.settings.tokenizer,
        "column": ", ".join(documents.text_columns) or None,
        "label_column": documents.label_column,
        "frequent_words": view.vocabulary.words[:10],
        "first_document": documents.texts[0],
    }
    return Output(
        facts, [f"{name:<16}{one_line(str(value))}" for name, value in facts.items() if value not in (None, {})]
    )
