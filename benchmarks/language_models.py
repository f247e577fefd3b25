"""The language models' time and held-out perplexity, and how soon they answer, as a Markdown table.

Usage: python benchmarks/language_models.py [--corpus sample:ko-wiki] [--model elmo] [--epochs 1] [--peer]
--peer also trains the same NPLM in PyTorch, with its adaptive softmax, for as many epochs.
"""

import argparse
import math
import time

import numpy as np
from corpora import open_stream
from scores import table_head, table_row
from threadpoolctl import threadpool_limits

from explorer.core.work import finish
from explorer.models.kind import view_for
from explorer.models.language import contexts_at, lines_of
from explorer.models.registry import MODELS
from explorer.space.model import Model
from explorer.space.predicting import fill_blank, next_word


def milliseconds(ask):
    ask()
    began = time.perf_counter()
    ask()
    return f"{1000 * (time.perf_counter() - began):.0f}"


def train_peer(view, settings):
    """Seconds, and held-out perplexity."""
    import torch
    from torch import nn

    torch.set_num_threads(settings.threads)
    torch.manual_seed(settings.seed)
    lines = finish(lines_of(view, settings.hold_out))
    vectors, thin = nn.Embedding(lines.size, settings.dim), nn.Dropout(settings.dropout)
    nn.init.normal_(vectors.weight, std=0.02)
    hidden = nn.Linear(settings.window * settings.dim, settings.hidden)
    body = nn.Sequential(vectors, nn.Flatten(), thin, hidden, nn.Tanh(), thin)
    output = nn.AdaptiveLogSoftmaxWithLoss(settings.hidden, lines.size, [lines.size // 16, lines.size // 4], 2)

    def loss(places):
        contexts = torch.from_numpy(contexts_at(lines.symbols, places, settings.window))
        return output(body(contexts), torch.from_numpy(lines.symbols[places]).long()).loss

    adam = torch.optim.Adam([*body.parameters(), *output.parameters()], settings.learning_rate, fused=True)
    learned, rng = np.flatnonzero(lines.is_learned), np.random.default_rng(settings.seed)
    batches = len(learned) // 256
    slowing = torch.optim.lr_scheduler.LinearLR(adam, 1, 0, settings.epochs * batches)
    began = time.perf_counter()
    for _ in range(settings.epochs):
        for places in np.array_split(rng.permutation(learned), batches):
            adam.zero_grad()
            loss(places).backward()
            adam.step()
            slowing.step()
    seconds = time.perf_counter() - began
    body.eval()
    with torch.no_grad():
        return seconds, math.exp(loss(lines.held_out))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", nargs="+", default=["sample:ko-news"])
    parser.add_argument("--model", nargs="+", default=["ngram", "nplm"])
    parser.add_argument("--peer", action="store_true")
    parser.add_argument("--epochs", type=int)
    options = parser.parse_args()

    threadpool_limits(1)  # as in the window
    table_head("Corpus", "Model", "Seconds", "CPU seconds", "Perplexity", "Unigram's", "Next word, ms", "Blank, ms")
    for name in options.corpus:
        view = finish(view_for(MODELS["nplm"], open_stream(name)))
        words = [view.vocabulary.words[row] for row in view.ids[:10]]
        for kind in map(MODELS.get, options.model):
            kind.warm_up()
            settings = kind.settings_type(epochs=options.epochs) if kind.has_epochs else kind.settings_type()
            began = time.process_time()
            model = Model(finish(kind.train(view, settings)), view)
            history, cpu = model.result.history, time.process_time() - began
            figures = history.seconds, cpu, history.held_out.perplexity, history.held_out.unigram_perplexity
            waits = (
                milliseconds(lambda model=model, words=words: next_word(model, words, 100)),
                milliseconds(lambda model=model, words=words: finish(fill_blank(model, words[:4], words[5:], 100))),
            )
            table_row(name, kind.label, *map("{:.1f}".format, figures), *waits)
            if options.peer and kind.name == "nplm":
                began = time.process_time()
                seconds, perplexity = train_peer(view, model.result.settings)
                figures = seconds, time.process_time() - began, perplexity
                table_row(name, "NPLM in PyTorch", *map("{:.1f}".format, figures), "", "", "")


if __name__ == "__main__":
    main()
