import subprocess
import sys

# Each half of a made-up library waits until the other thread could have entered it, and then imports the other half.
HALF = """
import time
time.sleep(0.2)
import scipy.{other}
READY = True
"""
RACE = """
import sys, threading
sys.path.insert(0, sys.argv[1])
import scipy
from explorer.core.importing import import_in_turn
import_in_turn()
whole = []
def enter(name):
    __import__(f"scipy.{name}")
    whole.append(all(hasattr(sys.modules[f"scipy.{each}"], "READY") for each in "ab"))
threads = [threading.Thread(target=enter, args=[name]) for name in "ab"]
[each.start() for each in threads], [each.join() for each in threads]
print(whole)
"""


def test_two_threads_never_see_half_of_a_library(tmp_path):
    (tmp_path / "scipy").mkdir()
    for name, text in {"__init__": "", "a": HALF.format(other="b"), "b": HALF.format(other="a")}.items():
        (tmp_path / "scipy" / f"{name}.py").write_text(text)
    assert subprocess.check_output([sys.executable, "-c", RACE, tmp_path], text=True) == "[True, True]\n"
