"""Fetches an encoder from Hugging Face: the only use of the network. It runs in a process that a cancel ends."""

import logging
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.core.worker import in_own_process
from explorer.encoders.catalogue import KNOWN, title_of
from explorer.encoders.finding import VOCABULARIES, WEIGHTS, WEIGHTS_INDEX, Encoder, cache_of, check_files, find

_SETTINGS = (
    "config.json",
    "generation_config.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "modules.json",
    "sentence_bert_config.json",
    "1_Pooling/config.json",
)


def obtain(name: str, may_download: bool) -> Work[Encoder]:
    """For the command line."""
    if encoder := find(name):
        return encoder
    if may_download:
        return (yield from download(name))
    shown = f"{name} ({KNOWN[name].size / 1e6:,.0f} MB)" if name in KNOWN else name
    raise UserError("{name} is not on this computer. Add --download to fetch it from Hugging Face, once.", name=shown)


def size_of(name: str) -> Work[int]:
    """In bytes, as Hugging Face reports it."""
    return sum((yield from in_own_process(_asking(name), _list_files, name)).values())


def download(name: str) -> Work[Encoder]:
    """Finished files are kept, so that a second try fetches only the rest."""
    try:
        yield from in_own_process(_asking(name), _fetch, name)
    finally:
        for part in cache_of(name).rglob("*.incomplete"):
            with suppress(OSError):
                part.unlink()
    if encoder := find(name):
        return encoder
    raise UserError("Some of the weights of {name} are missing. Copy or download it again.", name=name)


def _asking(name: str) -> Message:
    return Message("Asking Hugging Face about {name}", name=title_of(name))


def _list_files(name: str) -> dict[str, int]:
    """With their sizes. The weights come last, so that an encoder which has them is whole."""
    # Without Xet the transfer is plain HTTPS. Both are read when the client is imported.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1")
    logging.disable()
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, model_info

    with _explained(name, UserError("Cannot reach Hugging Face. Check the connection, or choose a model’s folder.")):
        present = [each.rfilename for each in model_info(name, timeout=15).siblings or ()]
        check_files(name, present)
        vocabulary = VOCABULARIES[:1] if VOCABULARIES[0] in present else (*VOCABULARIES, "merges.txt")
        weights = (WEIGHTS,) if WEIGHTS in present else ("model-*-of-*.safetensors", WEIGHTS_INDEX)
        files = [file for each in (*_SETTINGS, *vocabulary, *weights) for file in present if fnmatchcase(file, each)]
        return {file: get_hf_file_metadata(hf_hub_url(name, file)).size or 0 for file in files}


def _fetch(name: str) -> Work[None]:
    sizes = _list_files(name)
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import tqdm

    total, done = sum(sizes.values()), 0

    class Counter(tqdm):
        def update(self, size: int = 1) -> None:
            nonlocal done
            done += size

    broken = UserError("The download of {name} was interrupted. Check the connection and try again.", name=name)
    with _explained(name, broken), ThreadPoolExecutor(1) as thread:
        for file, size in sizes.items():
            before, call = done, thread.submit(hf_hub_download, name, file, tqdm_class=Counter)
            while not wait([call], timeout=0.05).done:
                amounts = {"name": title_of(name), "done": done / 1e6, "total": total / 1e6}
                stage = Message("Downloading {name}: {done:,.0f} of {total:,.0f} MB", **amounts)
                yield Progress(stage, min(1, done / max(total, 1)))
            call.result()
            done = before + size


@contextmanager
def _explained(name: str, no_connection: UserError) -> Iterator[None]:
    from httpx2 import HTTPError
    from huggingface_hub import errors

    try:
        yield
    except errors.GatedRepoError:
        raise UserError(
            "{name} is open only to those who accept its terms on Hugging Face and sign in with hf auth login.",
            name=name,
        ) from None
    except (errors.HfHubHTTPError, errors.HFValidationError) as error:
        status = error.response.status_code if isinstance(error, errors.HfHubHTTPError) else 404
        if status in (401, 403, 404):
            raise UserError("Hugging Face offers no model called {name}. Check the spelling.", name=name) from None
        raise UserError("Hugging Face answered with error {status}. Try again later.", status=status) from None
    except (HTTPError, OSError) as error:
        if reason := getattr(error, "strerror", None):
            raise UserError("Cannot write {path}: {reason}.", path=cache_of(name), reason=reason) from None
        raise no_connection from None
