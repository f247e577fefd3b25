"""The releases on which a result depends, as a paper would cite them."""

import platform
from functools import cache
from importlib.metadata import version

from explorer import __version__


@cache
def software(*more: str) -> str:
    libraries = (f"{name} {version(name)}" for name in ("NumPy", "Numba", "SciPy", "scikit-learn", *more))
    return f"Embedding Explorer {__version__} (Python {platform.python_version()}, {', '.join(libraries)})"


@cache
def kiwi_release() -> str:
    return version("kiwipiepy")
