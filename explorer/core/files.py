"""Writing a file so that a failure leaves the earlier one whole."""

import glob
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from explorer.core.messages import UserError

_NAME_IN_DRAFT = 50  # characters, so that a draft's name is never too long
_ABANDONED_AFTER = 3600  # seconds


def check_destination(path: Path) -> None:
    """Refuse early what could only fail after the work is done."""
    if not path.parent.is_dir():
        raise UserError("Cannot write {path}: the folder does not exist.", path=path)
    if path.exists() and not path.is_file():
        raise UserError("Cannot write {path}: it is not an ordinary file. Choose another name.", path=path)


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """A new file that takes the path's place only once it is complete and on the disk."""
    target = path.resolve()
    draft = target.with_name(f"{_draft_prefix(target)}{secrets.token_hex(6)}.part")
    try:
        check_destination(path)
        remove_abandoned_drafts(target)
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise UserError("Cannot write {path}: {reason}.", path=path, reason=error.strerror or error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _draft_prefix(target: Path) -> str:
    return f".{target.name[-_NAME_IN_DRAFT:]}."


def remove_abandoned_drafts(path: Path) -> None:
    """Those of this file, which a killed program could not remove."""
    with suppress(OSError):
        target = path.resolve()
        for draft in target.parent.glob(f"{glob.escape(_draft_prefix(target))}{'[0-9a-f]' * 12}.part"):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()
