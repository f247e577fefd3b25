"""Whether the extra `contextual` is installed, and how to add it."""

import shlex
import subprocess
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
    """It works from any folder, and reaches the Python that runs this program."""
    clone = Path(__file__).parents[2]
    if Path(sys.prefix).resolve() == (clone / ".venv").resolve() and sys.platform != "win32":
        return f"{_quoted(clone / 'scripts' / 'setup')} contextual"
    python = _quoted(Path(sys.executable))
    install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return f'{install} "word-embedding-explorer[contextual]"'


def _quoted(path: Path) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))


def require_extra() -> None:
    if not is_installed():
        raise UserError(
            "This needs PyTorch and Transformers. To add them, run this in a terminal: {command}",
            command=install_command(),
        )
