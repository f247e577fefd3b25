"""How well each encoder tells a homonym's senses apart, and how soon 200 occurrences are mapped.

Usage: .venv/bin/python benchmarks/senses.py [--split choose] [--speed] [NAME_FOLDER_OR_PROJECT...]
It downloads nothing: an encoder that is not on this computer is left out.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from explorer.cli.sources import open_source
from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.view import make_view
from explorer.encoders.catalogue import GPT, KNOWN, title_of
from explorer.encoders.finding import find
from explorer.encoders.reader import EncoderReader, Place
from explorer.senses import demo
from explorer.senses.grouping import directions, find_senses, nearest
from explorer.senses.mapping import map_uses
from explorer.senses.trained import reader_of
from explorer.senses.uses import find_uses
from explorer.storage.samples import open_sample


def score(reader, word, split):
    """For each layer, the sentences whose nearest has the same sense; how many there are; and the usual layer."""
    rows = [line.split("\t") for line in demo.PATH.read_text("utf-8").splitlines()]
    texts, senses = np.array([(text, sense) for text, *facts, sense, part in rows if [*facts, part] == [word, split]]).T
    reading = finish(reader.read([Place(text, text.index(word), text.index(word) + len(word)) for text in texts]))
    hits = [np.sum(senses[nearest(directions(layer), 1)[:, 0]] == senses) for layer in reading.vectors]
    return np.array(hits), len(texts), reading.best_layer


def report_quality(reader, words, split):
    scores = {word: score(reader, word, split) for word in words}
    hits, total = sum(each[0] for each in scores.values()), sum(each[1] for each in scores.values())
    layer = scores[words[0]][2]
    parts = ", ".join(f"{word} {found[layer]}/{count}" for word, (found, count, _) in scores.items())
    print(f"  layer {layer}: {hits[layer]}/{total} = {hits[layer] / total:.0%} ({parts})")
    print("  by layer:", " ".join(f"{each / total:.0%}" for each in hits))


def report_speed(reader):
    view = finish(make_view(finish(open_sample("ko-wiki")), Cleaning()))
    for word, most in (("밤", 30), ("배", 200), ("눈", 200)):  # The first loads the model and the kernels.
        began = time.perf_counter()
        use_map = finish(map_uses(finish(find_uses(word, view, most)), reader))
        senses = find_senses(use_map.uses, use_map.reading.vectors, use_map.reading.best_layer)
        print(f"  {most} uses of {word}: {time.perf_counter() - began:.1f} s", *senses.names, sep=" | ")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("encoders", nargs="*", default=list(KNOWN))
    parser.add_argument("--split", choices=("test", "choose"), default="test")
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    for name in arguments.encoders:
        print(title_of(name))
        if name.endswith(".embx"):
            model = open_source(Path(name))
            reader, words = reader_of(model), demo.WORDS[:3] if model.corpus.analysis.is_korean else demo.WORDS[3:]
        elif encoder := find(name):
            reader, words = EncoderReader(encoder), demo.WORDS[3:] if name == GPT else demo.WORDS
        else:
            print("  not on this computer")
            continue
        report_quality(reader, words, arguments.split)
        if arguments.speed and name != GPT:
            report_speed(reader)


if __name__ == "__main__":
    main()
