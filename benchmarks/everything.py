"""Times every feature through the real window and the command line. Prints a Markdown table, and marks each budget.

The window needs a display. The exit status is 1 if a budget was missed or a step failed.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from commands import time_commands
from inputs import FEATURES, INPUTS, Input
from measuring import MOST_BYTES, STALL_SECONDS, Memory, Step

import explorer
from explorer.storage.analysis_cache import FOLDER_VARIABLE

WAYS = ("window", "command")


def time_window(given: Input, features: Sequence[str], home: Path, options: argparse.Namespace) -> Iterator[Step]:
    if "opening" in features:
        given.source()
        shutil.rmtree(given.folder / "analyses", ignore_errors=True)
    elif features:
        given.trained()
    order = json.dumps([time.time(), str(home), options.trace, given.name, features])
    caches = {"XDG_CACHE_HOME": str(home / "cache")} if options.cold else {}
    command = sys.executable, Path(__file__).with_name("window.py"), order
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | caches) as process:
        memory = Memory(process.pid)
        for line in process.stdout:
            step = Step(**json.loads(line))
            step.memory = memory.peak(step)
            yield step
    if process.returncode:
        yield Step("", "the window ended", time.time(), note=f"status {process.returncode}", has_failed=True)


def row(given: Input, way: str, step: Step) -> str:
    seconds = "" if step.seconds is None else f"{step.seconds:.{3 if step.seconds < 1 else 1}f}"
    stall = "" if step.stall is None else f"{step.stall * 1000:.0f} ({step.busy * 1000:.0f})"
    verdict = "FAILED" if step.has_failed else f"MISSED {', '.join(step.misses)}" if step.misses else "met"
    cells = given.name, way, step.feature, step.name, seconds, f"{step.budget or ''}", f"{step.memory / 1e6:.0f}"
    return f"| {' | '.join((*cells, stall, verdict, step.note))} |"


def chosen(names: Sequence[str], only: Sequence[str]) -> list[str]:
    """All of them, unless some are asked for. `train` stands for each `train-…`."""
    return [name for name in names if name in only or name.partition("-")[0] in only] or list(names)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=("tiny", "sample", "large"), default=["tiny", "sample"])
    names = *INPUTS, *WAYS, *FEATURES, "train"
    only = f"inputs, ways and features, of: {', '.join(names)}. A named input is timed whatever its size"
    parser.add_argument("--only", nargs="+", choices=names, default=[], metavar="NAME", help=only)
    parser.add_argument("--cold", action="store_true", help="open the window with nothing compiled yet (Linux)")
    parser.add_argument("--trace", action="store_true", help="say where each thread is during a stall")
    options = parser.parse_args()

    compileall.compile_dir(Path(explorer.__file__).parent, quiet=1)  # as installing does
    print(f"Every step may stall the window for {STALL_SECONDS * 1000:.0f} ms, and hold {MOST_BYTES / 1e9:g} GB.\n")
    print("| Input | Way | Feature | Step | Seconds | Budget | Peak MB | Stall (busy), ms | Budgets | Note |")
    print("|---" * 10 + "|")
    if "window" in chosen(WAYS, options.only) and not options.cold:
        with tempfile.TemporaryDirectory() as folder:  # Left alone, the window compiles the kernels.
            list(time_window(INPUTS["ko-wiki"], (), Path(folder), options))
    began, steps = time.time(), []
    named = [INPUTS[name] for name in INPUTS if name in options.only]
    for given in named or [each for each in INPUTS.values() if each.size in options.sizes]:
        os.environ[FOLDER_VARIABLE] = str(given.folder / "analyses")
        features = [each for each in chosen(FEATURES, options.only) if each in given.features]
        for way in chosen(WAYS, options.only) if features else ():
            with tempfile.TemporaryDirectory() as folder:
                home = Path(folder)
                is_window = way == "window"
                for step in (
                    time_window(given, features, home, options) if is_window else time_commands(given, features, home)
                ):
                    steps.append(step)
                    print(row(given, way, step), flush=True)
    missed, failed = sum(bool(step.misses) for step in steps), sum(step.has_failed for step in steps)
    print(f"\n{len(steps)} steps in {time.time() - began:.0f} s: {missed} missed a budget, and {failed} failed.")
    return int(bool(missed or failed))


if __name__ == "__main__":
    sys.exit(main())
