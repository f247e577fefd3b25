import json
import subprocess
import sys

LAUNCH = """
import json, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import explorer.cli
from explorer.gui.application import launch

window = launch(["sample:nothing"], Path(sys.argv[1]))
state, told = window.session.state, []
loaded = sorted({"numba", "scipy", "sklearn", "kiwipiepy"} & set(sys.modules))

def hear():
    if state.notice:
        told.append(str(state.notice.text))
        QTimer.singleShot(0, (lambda: 1 / 0) if len(told) == 1 else lambda: QApplication.exit(0))

state.language = "en"
state.watch(window, hear, "notice")
QApplication.exec()
window.session.end()
print(json.dumps([loaded, told]))
"""


def test_the_window_opens_before_heavy_libraries_load_and_survives_errors(tmp_path):
    output = subprocess.run(
        [sys.executable, "-c", LAUNCH, tmp_path], capture_output=True, check=True, timeout=200
    ).stdout
    loaded, (unknown_sample, unexpected) = json.loads(output)
    assert loaded == []
    assert "no sample called nothing" in unknown_sample
    assert "ZeroDivisionError" in unexpected
    assert "Traceback" in (tmp_path / "errors.log").read_text()
