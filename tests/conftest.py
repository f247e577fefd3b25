import os
from pathlib import Path

import pytest
from hypothesis import settings

from explorer.core.messages import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def analysis_cache(tmp_path_factory):
    os.environ["EXPLORER_ANALYSIS_CACHE"] = str(tmp_path_factory.mktemp("analyses"))


@pytest.fixture(autouse=True)
def english():
    set_language("en")


@pytest.fixture(scope="session")
def test_data():
    folder = os.environ.get("EXPLORER_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("EXPLORER_TEST_DATA does not name the folder of test corpora")
    return Path(folder)
