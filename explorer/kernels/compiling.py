"""The two decorators that every kernel uses, and the folder where compiled code is kept."""

import hashlib
from pathlib import Path

import numba
from platformdirs import user_cache_path


def _cache_folder() -> Path:
    # Numba misses edits to a callee in another file, so the folder is named after all the sources.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    key = hashlib.sha256(sources + numba.__version__.encode()).hexdigest()[:16]
    return user_cache_path("embedding-explorer", appauthor=False) / "kernels" / key


numba.config.CACHE_DIR = str(_cache_folder())

# No `parallel=True`: it can abort the process when two threads use it.
kernel = numba.njit(nogil=True, fastmath=True, error_model="numpy", cache=True)
inline = numba.njit(inline="always", fastmath=True, error_model="numpy")
