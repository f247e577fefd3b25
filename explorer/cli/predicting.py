"""`predict`: asking a language model."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from explorer.cli.parsing import Arguments, Commands, add_command, add_settings, natural, positive, settings_from
from explorer.cli.sources import open_source
from explorer.cli.terminal import Output, drive, note
from explorer.core.messages import UserError, tr
from explorer.encoders.catalogue import BERT, GPT, XLMR
from explorer.encoders.downloading import obtain
from explorer.encoders.finding import Encoder
from explorer.space.model import Model
from explorer.space.predicting import predict, sample
from explorer.space.predictions import Chance, Sampling, perplexity_text, probability_text

_SHORT_NAMES = {"bert": BERT, "xlmr": XLMR, "gpt": GPT}
_MOST_SAMPLES = 100


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "predict", _predict, "Predict the next word or a blank, and sample text.")
    source = "A project, whose newest model is used; bert, xlmr or gpt; or a model's folder or name on Hugging Face."
    parser.add_argument("source", metavar="MODEL", help=source)
    parser.add_argument("text", metavar="TEXT", nargs="?", default="", help="The words so far, or a text with a _.")
    parser.add_argument("--top", type=positive, default=10, metavar="N")
    parser.add_argument("--samples", type=natural, default=0, metavar="N", help="Also continue the text, N times.")
    parser.add_argument("--download", action="store_true", help="Fetch the model from Hugging Face if need be.")
    add_settings(parser, Sampling)


def _predict(arguments: Arguments) -> Output:
    sampling = settings_from(arguments, Sampling)
    if arguments.samples > _MOST_SAMPLES:
        raise UserError("--samples takes up to {limit}.", limit=_MOST_SAMPLES)
    model = _model(arguments.source, arguments.download)
    found = drive(predict(model, arguments.text, arguments.top))
    samples = drive(sample(model, arguments.text, sampling, arguments.samples)) if arguments.samples else []
    for each in found.notes:
        note(str(each))
    facts: dict[str, Any] = {"candidates": _listed(found.candidates), "sentence": _listed(found.sentence)}
    lines = [f"{each.probability:.4f}\t{each.label}" for each in found.candidates]
    if found.sentence:
        is_possible = math.isfinite(found.bits)  # JSON has no infinity.
        facts["log10_probability"] = -found.bits * math.log10(2) if is_possible else None
        facts["perplexity"] = found.perplexity if is_possible else None
        product = " × ".join(f"{each.label} {each.probability:.3g}" for each in found.sentence)
        lines += [
            "",
            f"{product} = {probability_text(found.bits)}",
            f"{tr('Perplexity')} {perplexity_text(found.perplexity)}",
        ]
    return Output(facts | {"samples": samples}, [*lines, *[""] * bool(samples), *samples])


def _model(name: str, may_download: bool) -> Model | Encoder:
    if Path(name).is_file() or name.lower().endswith(".embx"):
        return open_source(Path(name))
    return drive(obtain(_SHORT_NAMES.get(name.lower(), name), may_download))


def _listed(chances: Sequence[Chance]) -> list[dict[str, Any]]:
    return [{"word": each.label, "probability": each.probability} for each in chances]
