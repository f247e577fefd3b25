"""Each feature through the command line, for everything.py. A time includes starting Python and opening the project."""

import shutil
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from inputs import COMMAND, GRID, Input
from measuring import Memory, Step

from explorer.encoders.catalogue import MINILM


def _commands(feature: str, given: Input, out: Path) -> Iterator[tuple[str, list[object]]]:
    first, second, third = given.words
    if feature == "launch":
        yield "version", ["--version"]
    elif feature == "opening" and given.is_text:
        shutil.rmtree(given.folder / "analyses", ignore_errors=True)
        yield "inspect", ["inspect", given.source()]
        if given.write:
            yield "inspect, analysed before", ["inspect", given.source()]
    elif feature == "neighbours":
        yield "a formula", ["neighbors", given.trained(), f"{first} - {second} + {third}"]
    elif feature == "maps":
        yield "t-SNE to PNG", ["map", given.trained(), "--out", out / "map.png"]
    elif feature == "scores":
        yield "evaluate", ["evaluate", given.trained()]
    elif feature == "export":
        yield "word2vec text", ["export", given.trained(), "--out", out / "vectors.txt"]
    elif feature == "why-close":
        yield "appears-with", ["appears-with", first, given.trained()]
    elif feature == "documents":
        yield "similar", ["similar", given.trained(), f"{first} {second}"]
    elif feature == "classifier":
        yield "logistic", ["classify", given.trained()]
    elif feature == "topics":
        yield "list", ["topics", given.trained("lda")]
    elif feature == "prediction":
        yield "next word and samples", ["predict", given.trained("ngram"), first, "--samples", 5]
    elif feature == "senses":
        yield "200 uses", ["senses", first, given.trained(), "--encoder", MINILM, "--most", 200]
    elif feature == "grid" and given.size == "large":
        for settings in GRID:
            options = [part for name, value in settings.items() for part in (f"--{name}", value)]
            yield grid_title(settings), ["train", given.trained(), *options, "--out", out / "model.embx"]
    elif feature == "train-skipgram" or (feature.startswith("train-") and given.size == "large"):
        kind = feature.removeprefix("train-")
        yield "train and save", ["train", given.trained(), "--model", kind, "--out", out / "model.embx"]


def grid_title(settings: dict[str, int]) -> str:
    return "an epoch: dim {dim}, negatives {negative}, threads {threads}".format(**settings)


def time_commands(given: Input, features: Sequence[str], out: Path) -> Iterator[Step]:
    for feature in features:
        for name, arguments in _commands(feature, given, out):
            step = Step(feature, name, time.time())
            process = subprocess.Popen(
                [*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
            )
            memory = Memory(process.pid)
            try:
                _, said = process.communicate(timeout=given.patience + 10 if feature.startswith("train-") else None)
            except subprocess.TimeoutExpired:
                process.send_signal(signal.SIGINT)
                _, said = process.communicate()
                step.note = "interrupted"
            step.ended = time.time()
            step.seconds, step.memory = step.ended - step.began, memory.peak(step)
            if process.returncode and not step.note:
                step.has_failed, step.note = True, said.strip().rpartition("\n")[2]
            yield step
