"""The flags that choose a sentence encoder, and that allow its download."""

from dataclasses import replace

from explorer.cli.parsing import Arguments, Parser
from explorer.cli.terminal import drive
from explorer.core.messages import UserError
from explorer.core.settings import Settings
from explorer.encoders.catalogue import MINILM
from explorer.encoders.downloading import obtain
from explorer.models.encoder import EncoderSettings, encoder_name


def add_encoder(parser: Parser) -> None:
    where = f"For --model encoder: a model's name on Hugging Face, or its folder. (default: {MINILM})"
    parser.add_argument("--encoder", metavar="NAME_OR_FOLDER", help=where)
    add_download(parser)


def add_download(parser: Parser) -> None:
    parser.add_argument("--download", action="store_true", help="Fetch the encoder if it is not on this computer.")


def with_encoder(arguments: Arguments, model: str, settings: Settings) -> Settings:
    """The settings with --encoder in them, once that is on this computer."""
    if isinstance(settings, EncoderSettings):
        name = settings.encoder if arguments.encoder is None else arguments.encoder
        return replace(settings, encoder=drive(obtain(name, arguments.download)).name)
    if arguments.encoder is not None:
        raise UserError(
            "{model} has no {flag}. Leave it out, or choose another --model.", model=model, flag="--encoder"
        )
    return settings


def download_if_allowed(arguments: Arguments, settings: Settings) -> None:
    """The encoder of a model with these settings, if it has one."""
    if arguments.download and (name := encoder_name(settings)):
        drive(obtain(name, may_download=True))
