"""The senses of a word."""

from pathlib import Path

import numpy as np

from explorer.cli.corpora import add_corpus, view_from
from explorer.cli.parsing import Arguments, Commands, add_command, natural, positive
from explorer.cli.sources import open_source
from explorer.cli.terminal import Output, drive, note
from explorer.core.messages import UserError, tr
from explorer.corpus.concordance import Sentence
from explorer.encoders.catalogue import XLMR
from explorer.encoders.downloading import obtain
from explorer.encoders.reader import EncoderReader, Reader
from explorer.senses import demo
from explorer.senses.grouping import MOST_SENSES, find_senses
from explorer.senses.notes import notes_on
from explorer.senses.trained import reader_of
from explorer.senses.uses import MOST_USES, find_uses
from explorer.storage.project import SUFFIX
from explorer.storage.samples import PREFIX

_DEMO = PREFIX + demo.PATH.stem
_EXAMPLES = 5
_REACH = 30  # characters to each side of the word in an example


def add_commands(commands: Commands) -> None:
    summary = f"Group a word's occurrences into senses. For a demonstration, try: senses 배 {_DEMO}"
    parser = add_command(commands, "senses", _senses, summary)
    parser.add_argument("word", metavar="WORD")
    add_corpus(parser)
    where = "A model's name on Hugging Face, its folder, or a project whose newest model is ELMo."
    parser.add_argument("--encoder", default=XLMR, metavar="NAME_OR_FOLDER", help=f"{where} (default: %(default)s)")
    parser.add_argument("--download", action="store_true", help="Fetch the encoder if it is not on this computer.")
    parser.add_argument("--layer", type=natural, metavar="N", help="From 0, before context. (default: automatic)")
    parser.add_argument(
        "--senses", type=int, choices=range(1, MOST_SENSES + 1), metavar="N", help="How many. (default: automatic)"
    )
    most = "Of more occurrences than this, take an even sample. (default: %(default)s)"
    parser.add_argument("--most", type=positive, default=1000, metavar="N", help=most)


def _senses(arguments: Arguments) -> Output:
    if arguments.most > MOST_USES:
        raise UserError("--most can be {most:,} at most.", most=MOST_USES)
    arguments.corpus = [str(demo.PATH) if name == _DEMO else name for name in arguments.corpus]
    reader = _reader(arguments)
    uses = drive(find_uses(arguments.word, view_from(arguments), arguments.most))
    reading = drive(reader.read(uses.places))
    layer = reading.best_layer if arguments.layer is None else arguments.layer
    if layer >= len(reading.vectors):
        raise UserError("This encoder has layers 0 to {top}, not {layer}.", top=len(reading.vectors) - 1, layer=layer)
    senses = find_senses(uses, reading.vectors, layer, arguments.senses)
    for each in notes_on(uses, reading):
        note(str(each))
    vectors = reading.vectors[layer].astype(np.float64)
    vectors -= vectors.mean(axis=0) if len(vectors) > 2 else 0  # Two would only be each other's opposite.
    found = zip(uses.sentences, uses.places, senses.members.tolist(), vectors.round(6).tolist(), strict=True)
    value = [
        {"text": place.sentence, "start": place.start, "end": place.end, "document": sentence.document}
        | {"sense": sense, "telling_words": senses.words[sense], "vector": vector}
        for sentence, place, sense, vector in found
    ]
    lines = [tr("“{word}” at layer {layer}", word=uses.word, layer=layer)]
    for sense, name in enumerate(senses.names):
        members = senses.order[senses.members[senses.order] == sense]
        lines += ["", f"{name}  ({len(members):,})", *(_example(uses.sentences[at]) for at in members[:_EXAMPLES])]
    return Output(value, lines)


def _reader(arguments: Arguments) -> Reader:
    if not arguments.encoder.lower().endswith(SUFFIX):
        return EncoderReader(drive(obtain(arguments.encoder, arguments.download)))
    if reader := reader_of(open_source(Path(arguments.encoder))):
        return reader
    raise UserError("The newest model in {name} reads no context. Train one with --model elmo.", name=arguments.encoder)


def _example(sentence: Sentence) -> str:
    return "   " + " ".join(f"{sentence.before[-_REACH:]}[{sentence.word}]{sentence.after[:_REACH]}".split())
