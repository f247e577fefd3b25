"""One test from start to end: the split, the classifier and its baselines."""

import numpy as np

from explorer.classifying.dan import source_of_vectors, train_dan
from explorer.classifying.features import features_of, refit
from explorer.classifying.logistic import begin_logistic
from explorer.classifying.settings import ClassifierSettings
from explorer.classifying.split import Split, split_documents
from explorer.classifying.tuning import affordable, encoder_to_tune, fine_tune
from explorer.classifying.verdict import Verdict, score
from explorer.core.messages import Message, mark
from explorer.core.work import Work, to_the_end
from explorer.core.worker import Worker
from explorer.models.term_counts import TFIDF, TfidfSettings
from explorer.space.documents import view_of
from explorer.space.model import Model
from explorer.space.rarity import with_every_word

MAJORITY, TFIDF_BASELINE = mark("Commonest label"), mark("TF-IDF, logistic regression")
PRETRAINED = mark("Pretrained only, logistic regression")


def classify(model: Model, column: str, settings: ClassifierSettings) -> Work[Verdict]:
    """Stopping a network early scores its best point so far."""
    view, is_dan = view_of(model), settings.method == "dan"
    has_seen_text = source_of_vectors(model, settings) != "scratch" if is_dan else not model.result.has_documents
    split = yield from split_documents(view, column, settings.hold_out, settings.seed)
    encoder = (yield from encoder_to_tune(model)) if settings.method == "finetune" else None
    split = affordable(split, view, encoder, settings) if encoder else split
    unabridged = yield from with_every_word(view)
    terms = yield from refit(TFIDF, TfidfSettings("smoothed"), unabridged, split.is_training)
    workers, baselines = (Worker(), Worker()), {}
    try:
        fitting_baseline = begin_logistic(terms, split, workers[0])
        if is_dan:
            classifier = yield from train_dan(model, unabridged, split, settings)
        else:
            features = yield from features_of(model, split.is_training)
            classifier = yield from begin_logistic(features, split, workers[1])
            if encoder:
                baselines[PRETRAINED] = score(split, classifier.predicted)
                classifier = yield from fine_tune(encoder, features, view, split, settings)
        baseline = yield from to_the_end(fitting_baseline) if is_dan or encoder else fitting_baseline
    finally:
        for worker in workers:
            worker.end()
    baselines |= {
        MAJORITY: score(split, np.full_like(split.truth, split.majority)),
        TFIDF_BASELINE: score(split, baseline.predicted),
    }
    notes = _notes(split, view.included, classifier.predicted, has_seen_text)
    if encoder and classifier.curve[:, 2].argmin() == 0 and split.is_validation.any():
        notes.append(Message("Tuning never lowered the validation loss, so the pretrained layers were kept."))
    return Verdict(view, split, classifier, *score(split, classifier.predicted), baselines, notes)


def _notes(split: Split, included: np.ndarray, predicted: np.ndarray, has_seen_text: bool) -> list[Message]:
    notes = []
    if (used := int(split.is_training.sum())) < split.available:
        notes.append(
            Message(
                "Fine-tuning and its baselines learned from the same {used:,} of the {usable:,} training rows. "
                "The others get no prediction.",
                used=used,
                usable=split.available,
            )
        )
    if has_seen_text:
        notes.append(Message("The word vectors have seen the held-out text, though not its labels."))
    if count := int(np.sum(included & (split.truth < 0))):
        notes.append(Message("Rows without a label are predicted but not tested: {count:,}.", count=count))
    if count := int(np.sum(split.is_held_out & (predicted < 0))):
        notes.append(Message("Held-out documents with no known word ({count:,}) get the commonest label.", count=count))
    if count := len(split.labels) - len(np.unique(split.truth[split.is_held_out])):
        notes.append(Message("Labels with too few different texts to be tested: {count:,}.", count=count))
    return notes
