"""The sentence encoder beside plain Transformers, its score on sentence pairs, and pretraining against fine-tuning.

Plain Transformers runs as sentence-transformers would: in float32, sorted by length, 32 texts at a time.

Usage: python benchmarks/sentence_encoder.py [--part speed pairs tuning] [--sample ko-news] [--encoder NAME]
"""

import argparse
import time

import numpy as np
import psutil
from scores import table_head, table_row

from explorer.classifying import ClassifierSettings, classify
from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.view import make_view
from explorer.encoders.catalogue import MINILM
from explorer.encoders.texts import TextEncoder
from explorer.models.encoder import EncoderSettings
from explorer.scoring.shipped import shipped
from explorer.space.model import unit
from explorer.space.training import train_model
from explorer.storage.samples import SAMPLES, open_sample


def clocks() -> np.ndarray:
    """Seconds on the wall, and of the processor in this process and its workers."""
    ours = psutil.Process()
    return np.array([time.perf_counter(), sum(sum(each.cpu_times()[:4]) for each in [ours, *ours.children()])])


def speed(encoder: TextEncoder, options: argparse.Namespace) -> None:
    import torch
    from transformers import AutoModel, AutoTokenizer

    every = finish(open_sample(options.sample)).documents.texts.strings()
    texts = sorted(every[:: max(1, len(every) // options.rows)][: options.rows], key=len)
    folder, encoder = encoder.encoder.folder, finish(TextEncoder.load(options.encoder, reads_whole=False))
    tokenizer, network = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder).eval()

    @torch.inference_mode()
    def plain(batch: list[str]) -> np.ndarray:
        inputs = tokenizer(batch, padding=True, truncation=True, max_length=encoder.recipe.limit, return_tensors="pt")
        mask = inputs["attention_mask"][..., None]
        return ((network(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1)).numpy()

    plain(texts[:2])
    began, ours = clocks(), finish(encoder.encode(texts))
    between, theirs = clocks(), np.vstack([plain(texts[at : at + 32]) for at in range(0, len(texts), 32)])
    table_head(f"{len(texts):,} texts", "Seconds", "Processor seconds")
    table_row("This program", *(f"{each:.1f}" for each in between - began))
    table_row("Plain Transformers", *(f"{each:.1f}" for each in clocks() - between))
    cosines = (unit(ours) * unit(theirs)).sum(axis=1)
    print(f"\nCosine between the two: least {cosines.min():.5f}, mean {cosines.mean():.5f}\n")


def pairs(encoder: TextEncoder, _: argparse.Namespace) -> None:
    from scipy.stats import spearmanr

    exam = shipped("ko-sentences")
    first, second = unit(finish(encoder.encode(exam.texts)))[exam.questions.T]
    print(f"Spearman's ρ on {len(first):,} pairs: {spearmanr((first * second).sum(axis=1), exam.ratings)[0]:.3f}\n")


def tuning(_: TextEncoder, options: argparse.Namespace) -> None:
    view = finish(make_view(finish(open_sample(options.sample)), Cleaning()))
    began, model = clocks(), finish(train_model("encoder", view, EncoderSettings(encoder=options.encoder)))
    print("Encoding {:,} rows: {:.0f} s, {:.0f} s of the processor\n".format(view.document_count, *clocks() - began))
    table_head("Method", "Training rows", "Accuracy", "Macro-F1", "Seconds")
    for method in ("logistic", "finetune"):
        began, verdict = time.perf_counter(), finish(classify(model, "label", ClassifierSettings(method)))
        rows = f"{verdict.split.is_training.sum():,}"
        table_row(method, rows, verdict.accuracy, verdict.macro_f1, f"{time.perf_counter() - began:.0f}")
        for name, scores in verdict.baselines.items():
            table_row(f"Baseline: {name}", rows, *scores, "")


def main() -> None:
    parts = {"speed": speed, "pairs": pairs, "tuning": tuning}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--sample", choices=SAMPLES, default="ko-news")
    parser.add_argument("--encoder", default=MINILM, help="One that is on this computer, and pools by the mean.")
    parser.add_argument("--rows", type=int, default=2000, help="For the speed.")
    options = parser.parse_args()
    encoder = finish(TextEncoder.load(options.encoder, reads_whole=True))
    for part in options.part:
        parts[part](encoder, options)


if __name__ == "__main__":
    main()
