"""For tests that need the extra `contextual`, or real encoders."""

import os

import pytest

from explorer.core.work import finish
from explorer.encoders.downloading import download
from explorer.encoders.extra import is_installed
from explorer.encoders.finding import find

needs_extra = pytest.mark.skipif(not is_installed(), reason="the extra is missing: run scripts/setup contextual")


def real(name):
    """The encoder, downloaded only where EXPLORER_TEST_DOWNLOADS allows it."""
    if encoder := find(name):
        return encoder
    if not os.environ.get("EXPLORER_TEST_DOWNLOADS"):
        pytest.skip(f"{name} is not on this computer: set EXPLORER_TEST_DOWNLOADS=1 to download it")
    return finish(download(name))
