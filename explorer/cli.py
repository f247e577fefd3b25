"""The command line: the window's actions, for runs that must be repeated or checked."""

import argparse
import json
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeVar

from explorer import __version__
from explorer.core.files import check_destination
from explorer.core.messages import UserError, tr
from explorer.core.settings import Declaration, Settings, declarations
from explorer.core.work import Progress, Work, finish
from explorer.core.worker import end_all_workers
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.documents import SKIP_REASONS
from explorer.corpus.reading import ReadOptions, read_documents
from explorer.corpus.view import View, make_view
from explorer.maps.settings import MapSettings
from explorer.maps.word_map import map_words
from explorer.models.registry import MODELS
from explorer.models.result import TrainingProgress
from explorer.space.documents import METRICS, embed_documents
from explorer.space.model import Model
from explorer.space.neighbours import ANALOGY_METHODS, answer
from explorer.space.query import UnknownWord, look_up
from explorer.storage import samples
from explorer.storage.project import Project, open_project, save_project
from explorer.storage.tables import save_tsv
from explorer.storage.vector_export import EXPORT_FORMATS, export_vectors

T = TypeVar("T")
S = TypeVar("S", bound=Settings)
Arguments = argparse.Namespace

_FIGURE_SIZE = (1400, 1000)


class Output(NamedTuple):
    value: Any  # for --json
    lines: list[str]


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    parser, commands = _parser()
    if not argv or _names_a_file(argv[0], commands):
        from explorer.gui.application import run

        return run(argv)
    try:
        arguments = parser.parse_args(argv)
        output = arguments.run(arguments)
    except UserError as error:
        _note(f"embedding-explorer: {error}")
        if isinstance(error, UnknownWord) and error.suggestions:
            _note(tr("Did you mean: {words}", words=", ".join(error.suggestions)))
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        end_all_workers()
    text = json.dumps(output.value, ensure_ascii=False) if arguments.json else "\n".join(output.lines)
    sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))  # UTF-8 also where a pipe's default is not
    return 0


def _names_a_file(word: str, commands: Sequence[str]) -> bool:
    """Anything else that is no command is likelier a mistyped one."""
    return word not in commands and (word.startswith(samples.PREFIX) or Path(word).exists() or "." in word[1:])


def _inspect(arguments: Arguments) -> Output:
    view = _view(arguments)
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
        facts, [f"{name:<16}{_one_line(str(value))}" for name, value in facts.items() if value not in (None, {})]
    )


def _train(arguments: Arguments) -> Output:
    kind = MODELS[arguments.model]
    settings = _settings(kind.settings_type, arguments)
    _check_out(arguments.out, arguments.corpus)
    view = _view(arguments)
    view.require_words()
    result = _run(kind.train(view, settings))
    model = Model(result, view)
    _run(save_project(Project({view.corpus: view.cleaning}, (model,), corpus=view.corpus, model=model), arguments.out))
    history = result.history
    used = {"model": kind.name, **asdict(result.settings), "min_count": view.min_count}
    return Output(
        {"train_seconds": history.seconds, "loss": history.epoch_losses, "settings": used},
        [
            f"{len(view.vocabulary):,} words, {history.seconds:.1f} s, loss {history.epoch_losses[-1]:.4f}: {arguments.out}"
        ],
    )


def _neighbors(arguments: Arguments) -> Output:
    model = _source(arguments.source)
    query = _run(look_up(arguments.query, model))
    if not query.is_as_typed:
        _note(tr("Searched for: {words}", words=query))
    found = answer(query, model, arguments.top, arguments.method).neighbours
    return Output(
        [{"word": word, "score": score} for _, word, score in found],
        [f"{score:.4f}\t{word}" for _, word, score in found],
    )


def _similar(arguments: Arguments) -> Output:
    space = _run(embed_documents(_source(arguments.source)))
    found = space.nearest(_run(space.vector_of_text(arguments.text)), arguments.top, arguments.metric)
    texts = space.view.corpus.documents.texts
    return Output(
        [{"document": document, "score": score, "text": texts[document]} for document, score in found],
        [f"{score:.4f}\t{document}\t{_one_line(texts[document])}" for document, score in found],
    )


def _map(arguments: Arguments) -> Output:
    settings, out = _settings(MapSettings, arguments), arguments.out
    if out.suffix.lower() not in (".tsv", ".png", ".svg", ".pdf"):
        raise UserError("--out must end in .tsv, .png, .svg or .pdf, and {name} does not.", name=out.name)
    _check_out(out, [arguments.source])
    model = _source(arguments.source)
    began = time.perf_counter()
    word_map = _run(map_words(model, settings))
    seconds, points = time.perf_counter() - began, word_map.points
    if out.suffix.lower() == ".tsv":
        save_tsv(out, ("word", "x", "y"), zip(model.vocabulary.words, *points.T, strict=False))
    else:
        from PySide6.QtCore import QSize

        from explorer.figures import export, scene, theme

        export.start_without_window()
        export.save_figure(out, scene.map_scene(word_map), scene.Camera(), QSize(*_FIGURE_SIZE), theme.THEMES["light"])
    return Output({"seconds": seconds, "points": len(points)}, [f"{len(points):,} words, {seconds:.1f} s: {out}"])


def _export(arguments: Arguments) -> Output:
    _check_out(arguments.out, [arguments.source])
    model = _source(arguments.source)
    _run(export_vectors(model.vocabulary.words, model.word_vectors, arguments.out, arguments.format))
    words, dimensions = model.word_vectors.shape
    return Output({"words": words, "dimensions": dimensions}, [f"{words:,} words × {dimensions}: {arguments.out}"])


def _view(arguments: Arguments) -> View:
    cleaning = _settings(Cleaning, arguments)
    return _run(make_view(_corpus(arguments), cleaning))


def _corpus(arguments: Arguments) -> Corpus:
    options = ReadOptions(tuple(arguments.column), arguments.label_column, arguments.encoding)
    settings = _settings(AnalysisSettings, arguments)
    if not any(name.startswith(samples.PREFIX) for name in arguments.corpus):
        documents = _run(read_documents([Path(name) for name in arguments.corpus], options))
        return Corpus(documents, _run(analyse(documents.texts, settings)))
    if len(arguments.corpus) > 1:
        raise UserError("A sample cannot be combined with other text. Give it alone.")
    corpus = _run(samples.open_sample(arguments.corpus[0].removeprefix(samples.PREFIX)))
    documents = corpus.documents
    if options.text_columns not in ((), documents.text_columns) or options.label_column not in (
        None,
        documents.label_column,
    ):
        raise UserError("A sample's columns are fixed. Leave out --column and --label-column.")
    if settings in (AnalysisSettings(), corpus.analysis.settings):
        return corpus
    return Corpus(documents, _run(analyse(documents.texts, settings)), corpus.sample)


def _source(path: Path) -> Model:
    project = _run(open_project(path))
    if not project.models:
        raise UserError("{name} holds no trained model. Train one and save it first.", name=path.name)
    return project.models[-1]


def _check_out(out: Path, inputs: Sequence[str | Path]) -> None:
    check_destination(out)
    if out.exists() and any(Path(name).exists() and out.samefile(name) for name in inputs):
        raise UserError("{name} is the input, and would be overwritten. Choose another --out.", name=out)


def _settings(settings_type: type[S], arguments: Arguments) -> S:
    names = {declaration.name for declaration in declarations(settings_type)}
    return settings_type(**{name: value for name, value in vars(arguments).items() if name in names})


def _run(work: Work[T]) -> T:
    """Drive the work, with a line of progress on stderr for each second that it takes."""
    interval = 0.2 if sys.stderr.isatty() else 2.0
    next_report = time.monotonic() + 1

    def report(progress: Progress) -> None:
        nonlocal next_report
        if time.monotonic() >= next_report:
            next_report = time.monotonic() + interval
            text = f"{progress.stage} {progress.fraction:.0%}" if progress.fraction is not None else str(progress.stage)
            if isinstance(progress, TrainingProgress) and len(progress.curve):
                text += f", loss {progress.curve[-1, 1]:.4f}, {progress.seconds_left:,.0f} s left"
            _note(text.ljust(72), end="\r") if sys.stderr.isatty() else _note(text)

    with closing(work):
        result = finish(work, report)
    if sys.stderr.isatty():
        _note(" " * 72, end="\r")
    return result


def _note(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def _one_line(text: str) -> str:
    line = " ".join(text[:400].split())
    return line if len(line) <= 100 else line[:99] + "…"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError("{problem}. See {command} --help.", problem=message, command=self.prog)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text}")
    return int(text)


def _add_settings(parser: argparse.ArgumentParser, *settings_types: type[Settings]) -> None:
    found: dict[str, Declaration] = {each.name: each for kind in settings_types for each in declarations(kind)}
    for name, declaration in found.items():
        default = "follows the corpus" if declaration.automatic else declaration.default
        how: dict[str, Any] = {"type": declaration.kind, "choices": declaration.choices}
        if declaration.kind is bool:
            how = {"action": argparse.BooleanOptionalAction}
        elif not declaration.choices:
            how["metavar"] = "N"
        help_text = f"{declaration.help} (default: {default})".replace("%", "%%")
        parser.add_argument("--" + name.replace("_", "-"), default=argparse.SUPPRESS, help=help_text, **how)


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = _Parser(
        prog="embedding-explorer",
        usage="embedding-explorer [FILE... | COMMAND ...]",
        description="Without a command, opens the window on the given project, text files or sample.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, prog=parser.prog)

    def command(run: Callable[[Arguments], Output], summary: str, reads_text: bool = False) -> argparse.ArgumentParser:
        added = commands.add_parser(run.__name__.removeprefix("_"), help=summary, description=summary)
        added.set_defaults(run=run)
        added.add_argument("--json", action="store_true", help="Print the result as one JSON value.")
        if reads_text:
            names = ", ".join(samples.PREFIX + key for key in samples.SAMPLES)
            added.add_argument("corpus", metavar="CORPUS", nargs="+", help=f"Files, folders, or one of {names}.")
            added.add_argument("--column", action="append", default=[], help="The text column; repeat to join several.")
            added.add_argument("--label-column", help="The column of labels.")
            added.add_argument("--encoding", help="The files' encoding, if it is guessed wrongly.")
            _add_settings(added, AnalysisSettings, Cleaning)
        else:
            added.add_argument("source", metavar="SOURCE", type=Path, help="A project; its newest model is used.")
        return added

    command(_inspect, "Show how a corpus is read.", reads_text=True)

    train = command(_train, "Train a model and save it as a project.", reads_text=True)
    train.add_argument("--model", choices=MODELS, default=next(iter(MODELS)), help="(default: %(default)s)")
    train.add_argument("--out", type=Path, required=True, help="The project file to write.")
    _add_settings(train, *(kind.settings_type for kind in MODELS.values()))

    neighbors = command(_neighbors, "List the words nearest to a word or a formula.")
    neighbors.add_argument("query", metavar="QUERY", help='A word, "a - b + c" or "a : b = c : ?".')
    neighbors.add_argument("--top", type=_positive, default=10, metavar="N")
    neighbors.add_argument("--method", choices=ANALOGY_METHODS, default="add", help="3CosAdd or 3CosMul.")

    similar = command(_similar, "List the documents most like a text.")
    similar.add_argument("text", metavar="TEXT")
    similar.add_argument("--top", type=_positive, default=10, metavar="N")
    similar.add_argument("--metric", choices=METRICS, default="cosine")

    word_map = command(_map, "Save a map of the most frequent words.")
    word_map.add_argument("--out", type=Path, required=True, help="A .tsv, .png, .svg or .pdf file.")
    _add_settings(word_map, MapSettings)

    export = command(_export, "Save the word vectors for other tools.")
    export.add_argument("--format", choices=EXPORT_FORMATS, default="word2vec")
    export.add_argument("--out", type=Path, required=True)
    return parser, list(commands.choices)
