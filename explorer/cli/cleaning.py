"""The flags that clean a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from explorer.cli.parsing import Arguments, Parser, add_settings, settings_from
from explorer.core.messages import UserError
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings
from explorer.corpus.filters import RowFilter
from explorer.corpus.reading import EXTENSIONS
from explorer.corpus.word_classes import CONTENT_CLASSES, EVERY_MORPHEME
from explorer.corpus.word_lists import parse_synonyms, parse_words, read_list


def add_cleaning(parser: Parser) -> None:
    add_settings(parser, AnalysisSettings, Cleaning)
    classes = f"{', '.join(EVERY_MORPHEME)}, or all (default: {','.join(CONTENT_CLASSES)})"
    parser.add_argument("--pos", metavar="LIST", help=f"The parts of speech to keep: {classes}.")
    for flag, metavar, help_text in (
        ("--stop-words", "LIST|FILE", "Words to leave out."),
        ("--synonyms", "LIST|FILE", "Words to merge into the first of them; repeat for each group."),
        ("--user-words", "LIST|FILE", "Words that the analysis must keep whole."),
        ("--where", "COLUMN=LIST", "Keep the rows with one of these values."),
        ("--range", "COLUMN=LOW..HIGH", "Keep the rows with a number or date in this range; either end may be empty."),
    ):
        parser.add_argument(flag, metavar=metavar, action="append", default=[], help=help_text)


def analysis_settings_from(arguments: Arguments) -> AnalysisSettings:
    return replace(settings_from(arguments, AnalysisSettings), user_words=parse_words(_listed(arguments.user_words)))


def cleaning_from(arguments: Arguments) -> Cleaning:
    classes = CONTENT_CLASSES if arguments.pos is None else parse_words(arguments.pos.lower())
    return replace(
        settings_from(arguments, Cleaning),
        word_classes=EVERY_MORPHEME if classes == ("all",) else classes,
        stop_words=parse_words(_listed(arguments.stop_words)),
        synonyms=parse_synonyms(_listed(arguments.synonyms)),
        filters=(*map(_values_filter, arguments.where), *map(_range_filter, arguments.range)),
    )


def list_files(arguments: Arguments) -> list[str]:
    return [value for value in (*arguments.stop_words, *arguments.synonyms, *arguments.user_words) if _is_file(value)]


def _is_file(value: str) -> bool:
    """By its form alone, so that a word never turns into a file that happens to share its name."""
    return value.lower().endswith(EXTENSIONS) or value.startswith(("/", "./", "../", ".\\", "..\\"))


def _listed(values: Sequence[str]) -> str:
    return "\n".join(read_list(Path(value)) if _is_file(value) else value for value in values)


def _values_filter(text: str) -> RowFilter:
    column, equals, values = text.partition("=")
    if not equals:
        raise UserError("--where takes a column and its values, as in label=sports,world, not {text}.", text=text)
    return RowFilter(column, parse_words(values) or ("",))


def _range_filter(text: str) -> RowFilter:
    column, _, span = text.partition("=")
    low, dots, high = span.rpartition("..") if ".." in span else span.partition("~")
    if not dots:
        raise UserError("--range takes a column and its bounds, as in rating=8..10, not {text}.", text=text)
    return RowFilter(column, low=low, high=high)
