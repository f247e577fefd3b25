"""Writing a file so that a failure leaves the earlier one whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from explorer.core.messages import UserError


def check_destination(path: Path) -> None:
    """Refuse early what could only fail after the work is done."""
    if not path.parent.is_dir():
        raise UserError("Cannot write {path}: the folder does not exist.", path=path)
    if path.exists() and not path.is_file():
        raise UserError("Cannot write {path}: it is not an ordinary file. Choose another name.", path=path)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file that takes the path's place only once it is complete and on the disk."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        check_destination(path)
        with draft.open("xb") as file:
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
