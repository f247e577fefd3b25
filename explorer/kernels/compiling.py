"""The decorators that every kernel uses, and the files in which compiled code is kept."""

import hashlib
import os
import pickle
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

_DIGEST_BYTES = 32
_KEPT_SECONDS = 30 * 24 * 3600  # since a version was last used


def _cache_folder() -> Path:
    # A kernel holds the code of its callees, so the folder is named after all the sources.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    compiler = numba.__version__, llvmlite.__version__, sys.version, numba.config.BOUNDSCHECK
    key = hashlib.sha256(sources + repr(compiler).encode()).hexdigest()[:16]
    return user_cache_path("embedding-explorer", appauthor=False) / "kernels" / key


def _drop_unused_versions(own: Path) -> None:
    """A folder's date is that of its last use."""
    with suppress(OSError):
        os.utime(own)
    with suppress(OSError):
        for folder in own.parent.iterdir():
            if time.time() - folder.lstat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


FOLDER = _cache_folder()
_drop_unused_versions(FOLDER)


class _CheckedCache(NullCache):
    """A file that cannot be read, trusted or written only costs compiling again.

    Numba's own cache runs garbled code, fails for good on a file cut short, and needs a folder that it can write.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            content = self._path(signature, context.codegen()).read_bytes()
        except OSError:
            return None
        digest, code = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
        return CompileResult._rebuild(context, *pickle.loads(code)) if digest == _digest(code) else None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses that hold in this process alone
            return
        code = dumps(compiled._reduce())
        with suppress(OSError):
            FOLDER.mkdir(0o700, parents=True, exist_ok=True)
            self._path(signature, compiled.codegen).write_bytes(_digest(code) + code)

    def _path(self, signature: Any, codegen: Any) -> Path:
        types_and_processor = repr((signature, codegen.magic_tuple())).encode()
        return FOLDER / f"{self._name}.{_digest(types_and_processor).hex()[:16]}"


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def cached(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Compiles with these options. No `parallel=True`: it can abort the process when two threads use it."""

    def decorate(function: Callable[..., Any]) -> Any:
        dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, error_model="numpy", **options)(function)
        dispatcher._cache = _CheckedCache(function)
        return dispatcher

    return decorate


kernel = cached(fastmath=True)
inline = numba.njit(inline="always", fastmath=True, error_model="numpy")
