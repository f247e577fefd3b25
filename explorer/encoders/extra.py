"""Whether the extra `contextual` is installed, and how to add it."""

import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from explorer.core.messages import UserError


@cache
def is_installed() -> bool:
    """Imports nothing."""
    return all(find_spec(name) for name in ("torch", "transformers"))


def install_command() -> str:
    clone = Path(__file__).parents[2]
    is_set_up_by_script = Path(sys.prefix).resolve() == (clone / ".venv").resolve() and sys.platform != "win32"
    return "scripts/setup contextual" if is_set_up_by_script else 'pip install ".[contextual]"'


def require_extra() -> None:
    if not is_installed():
        raise UserError(
            "This needs PyTorch and Transformers. To add them, run this in the program’s folder: {command}",
            command=install_command(),
        )
