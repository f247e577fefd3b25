import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_damaged_input_is_refused_or_usable():
    command = [sys.executable, "-m", "scripts.fuzz", "--cases", "20"]
    run = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert all(each["used"] and each["refused"] for each in json.loads(run.stdout).values())
