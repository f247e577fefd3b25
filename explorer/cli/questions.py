"""`neighbors` and `similar`."""

from explorer.cli.encoders import add_download, download_if_allowed
from explorer.cli.parsing import Arguments, Commands, add_command, positive
from explorer.cli.sources import add_source, model_from
from explorer.cli.terminal import Output, drive, note, one_line
from explorer.core.messages import tr
from explorer.space.documents import METRICS, embed_documents
from explorer.space.neighbours import ANALOGY_METHODS, answer
from explorer.space.pooling import POOLINGS, USUAL_POOLING
from explorer.space.query import look_up


def add_commands(commands: Commands) -> None:
    neighbors = add_command(commands, "neighbors", _neighbors, "List the words nearest to a word or a formula.")
    add_source(neighbors)
    neighbors.add_argument("query", metavar="QUERY", help='A word, "a - b + c" or "a : b = c : ?".')
    neighbors.add_argument("--top", type=positive, default=10, metavar="N")
    neighbors.add_argument("--method", choices=ANALOGY_METHODS, default="add", help="3CosAdd or 3CosMul.")

    similar = add_command(commands, "similar", _similar, "List the documents most like a text.")
    add_source(similar)
    add_download(similar)
    similar.add_argument("text", metavar="TEXT")
    similar.add_argument("--top", type=positive, default=10, metavar="N")
    similar.add_argument("--metric", choices=METRICS, default="cosine")
    pooling_help = "How a word model's vectors make a document's. (default: %(default)s)"
    similar.add_argument("--pooling", choices=POOLINGS, default=USUAL_POOLING, help=pooling_help)


def _neighbors(arguments: Arguments) -> Output:
    model = model_from(arguments)
    query = drive(look_up(arguments.query, model))
    if not query.is_as_typed:
        note(tr("Searched for: {words}", words=query))
    found = answer(query, model, arguments.top, arguments.method).neighbours
    return Output(
        [{"word": word, "score": score} for _, word, score in found],
        [f"{score:.4f}\t{word}" for _, word, score in found],
    )


def _similar(arguments: Arguments) -> Output:
    model = model_from(arguments)
    download_if_allowed(arguments, model.result.settings)
    space = drive(embed_documents(model, arguments.pooling))
    found = space.nearest(drive(space.vector_of_text(arguments.text)), arguments.top, arguments.metric)
    texts = space.view.corpus.documents.texts
    return Output(
        [{**each._asdict(), "text": texts[each.document]} for each in found],
        [
            f"{score:.4f}\t{document}\t{one_line(texts[document])}" + (f"\t×{copies:,}" if copies > 1 else "")
            for document, score, copies in found
        ],
    )
