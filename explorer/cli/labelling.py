"""`classify` and `rows`."""

from pathlib import Path

from explorer.classifying import ClassifierSettings, classify
from explorer.cli.encoders import add_download, download_if_allowed
from explorer.cli.parsing import Arguments, Commands, add_command, add_settings, check_out, settings_from
from explorer.cli.sources import add_source, model_from
from explorer.cli.terminal import Output, drive, note
from explorer.core.messages import UserError, tr
from explorer.core.settings import declarations
from explorer.maps.colourings import Colouring, clusters, topic_colouring
from explorer.space.documents import embed_documents, view_of
from explorer.space.model import Model
from explorer.storage.labelled_rows import labelled_rows
from explorer.storage.tables import check_table_name, save_table


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "classify", _classify, "Test how well a model predicts held-out labels.")
    add_source(parser)
    parser.add_argument("--label-column", help="The column to predict. (default: the corpus's labels)")
    parser.add_argument("--out", type=Path, help="Also save the rows with topic, cluster and predicted label.")
    add_settings(parser, ClassifierSettings)
    add_download(parser)

    rows = add_command(commands, "rows", _rows, "Save the original rows with each one's topic and cluster.")
    add_source(rows)
    rows.add_argument("--out", type=Path, required=True, help="A .xlsx, .csv or .tsv file.")


def _classify(arguments: Arguments) -> Output:
    settings = settings_from(arguments, ClassifierSettings)
    for each in declarations(ClassifierSettings):
        if each.name in arguments and not each.applies(settings):
            note(tr("{flag} has no effect on {model}.", flag="--" + each.name.replace("_", "-"), model=settings.method))
    if arguments.out:
        _check_table(arguments)
    model = model_from(arguments)
    download_if_allowed(arguments, model.result.settings)
    verdict = drive(classify(model, arguments.label_column or _label_column(model), settings))
    for each_note in verdict.notes:
        note(str(each_note))
    if arguments.out:
        _save_rows(arguments.out, model, predicted=verdict.colouring)
    scores = {settings.method: (verdict.accuracy, verdict.macro_f1), **verdict.baselines}
    return Output(
        {
            "accuracy": verdict.accuracy,
            "macro_f1": verdict.macro_f1,
            "held_out": verdict.held_out,
            "trained_on": int(verdict.split.is_training.sum()),
            "baselines": {name: each._asdict() for name, each in verdict.baselines.items()},
            "labels": verdict.labels,
            "confusion": verdict.confusion.tolist(),
            "notes": list(map(str, verdict.notes)),
        },
        [
            f"Accuracy\tMacro-F1\ton {verdict.held_out:,} held-out documents",
            *(f"{accuracy:<8.4f}\t{macro_f1:<8.4f}\t{name}" for name, (accuracy, macro_f1) in scores.items()),
        ],
    )


def _rows(arguments: Arguments) -> Output:
    _check_table(arguments)
    header, count = _save_rows(arguments.out, model_from(arguments))
    return Output({"rows": count, "columns": header}, [f"{count:,} rows: {arguments.out}"])


def _label_column(model: Model) -> str:
    documents = view_of(model).corpus.documents
    if not documents.columns:
        raise UserError(
            "These documents have no labels. Train on a table with a column of labels, or on a folder with a "
            "subfolder for each label."
        )
    if documents.label_column is None:
        raise UserError("Name the labels with --label-column: one of {columns}.", columns=", ".join(documents.columns))
    return documents.label_column


def _check_table(arguments: Arguments) -> None:
    check_table_name(arguments.out)
    check_out(arguments.out, [arguments.source])


def _save_rows(path: Path, model: Model, **more: Colouring) -> tuple[list[str], int]:
    space = drive(embed_documents(model))
    extra = {"topic": topic_colouring(model)} if model.result.topics else {}
    header, rows = labelled_rows(space.view.corpus, extra | {"cluster": drive(clusters(space))} | more)
    drive(save_table(path, header, rows))
    return header, len(rows)
