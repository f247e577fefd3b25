"""`topics`."""

import argparse
from pathlib import Path

from explorer.cli.parsing import Arguments, Commands, add_command, positive
from explorer.cli.sources import open_source
from explorer.cli.terminal import Output, drive
from explorer.space.documents import view_of
from explorer.space.model import Model
from explorer.space.topics import (
    USUAL_RELEVANCE,
    coherence_by_count,
    describe_topics,
    topic_shares,
    topic_words,
    topics_of,
)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "topics", _topics, "List a topic model's topics.")
    parser.add_argument("source", metavar="PROJECT", type=Path, help="A project whose newest model is LDA.")
    parser.add_argument("--top", type=positive, default=10, metavar="N", help="Words for each topic. (default: 10)")
    parser.add_argument(
        "--relevance",
        type=_share,
        default=USUAL_RELEVANCE,
        metavar="N",
        help="1 lists a topic's commonest words, 0 its most particular ones. (default: %(default)s)",
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--by", metavar="COLUMN", help="Give the topics' shares for each value of this column.")
    instead.add_argument(
        "--try",
        dest="counts",
        type=positive,
        nargs="+",
        metavar="N",
        help="Train again with each of these numbers of topics, and give its coherence.",
    )


def _share(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and float(text) <= 1):
        raise argparse.ArgumentTypeError(f"must be a number from 0 to 1, not {text}")
    return float(text)


def _topics(arguments: Arguments) -> Output:
    model = open_source(arguments.source)
    topics_of(model)
    if arguments.by is not None:
        return _shares(model, arguments.by)
    if arguments.counts:
        points = drive(coherence_by_count(view_of(model), model.result.settings, arguments.counts))
        return Output(
            [{"topics": count, "coherence": score} for count, score in points],
            [f"{count}\t{score:.3f}" for count, score in points],
        )
    names, records, lines = dict(enumerate(model.topic_names)), [], []
    for number, share, coherence, typical in drive(describe_topics(model)):
        words = [each.word for each in topic_words(model, number, arguments.relevance, arguments.top)]
        name = names.get(number, "")
        facts = {"share": share, "coherence": coherence, "words": words, "documents": typical}
        records.append({"topic": number + 1, "name": name, **facts})
        lines.append(f"{number + 1}\t{share:.1%}\t{coherence:.3f}\t{name and name + ': '}{', '.join(words)}")
    return Output(records, lines)


def _shares(model: Model, column: str) -> Output:
    groups, sizes, shares = drive(topic_shares(model, column))
    rows = list(zip(groups, sizes.tolist(), shares.tolist(), strict=True))
    table = [[column, "documents", *(str(number + 1) for number in range(shares.shape[1]))]]
    table += [[" ".join(group.split()), str(size), *(f"{share:.1%}" for share in own)] for group, size, own in rows]
    return Output(
        [{"group": group, "documents": size, "shares": own} for group, size, own in rows],
        ["\t".join(cells) for cells in table],
    )
