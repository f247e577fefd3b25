"""The flags that clean a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from explorer.cli.parsing import Arguments, Parser, add_settings, given_settings, settings_from
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings
from explorer.corpus.filter_text import parse_range, parse_values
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


def cleaning_from(arguments: Arguments, usual: Cleaning = Cleaning()) -> Cleaning:  # noqa: B008
    """Whatever no flag gives stays as in `usual`."""
    classes = usual.word_classes if arguments.pos is None else parse_words(arguments.pos.lower())
    return replace(
        usual,
        **given_settings(arguments, Cleaning),
        word_classes=EVERY_MORPHEME if classes == ("all",) else classes,
        stop_words=parse_words(_listed(arguments.stop_words)) if arguments.stop_words else usual.stop_words,
        synonyms=parse_synonyms(_listed(arguments.synonyms)) if arguments.synonyms else usual.synonyms,
        filters=(*map(parse_values, arguments.where), *map(parse_range, arguments.range)) or usual.filters,
    )


def list_files(arguments: Arguments) -> list[str]:
    return [value for value in (*arguments.stop_words, *arguments.synonyms, *arguments.user_words) if _is_file(value)]


def _is_file(value: str) -> bool:
    """By its form alone, so that a word never turns into a file that happens to share its name."""
    return value.lower().endswith(EXTENSIONS) or value.startswith(("/", "./", "../", ".\\", "..\\"))


def _listed(values: Sequence[str]) -> str:
    return "\n".join(read_list(Path(value)) if _is_file(value) else value for value in values)
