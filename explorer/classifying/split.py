"""Which documents train a classifier and which test it. No model has a say, so all models share one split."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.messages import UserError
from explorer.core.work import Work
from explorer.corpus.column_groups import group_rows
from explorer.corpus.view import View
from explorer.space.copies import find_copies

MOST_LABELS = 500
_VALIDATION_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Split:
    """A value for each document in each array."""

    labels: list[str]
    truth: np.ndarray  # int32: its label, or -1 if it has none or is filtered out
    is_training: np.ndarray
    is_validation: np.ndarray  # a slice of the training documents
    is_held_out: np.ndarray

    @property
    def majority(self) -> int:
        return int(np.bincount(self.truth[self.is_training]).argmax())

    @property
    def available(self) -> int:
        """How many documents could train."""
        return int(np.sum((self.truth >= 0) & ~self.is_held_out))

    def learnable(self, is_blank: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The training documents with a known word: those to fit, and those to validate on."""
        usable = self.is_training & ~is_blank
        if len(np.unique(self.truth[usable])) < 2:
            raise UserError(
                "The model knows words in the training documents of fewer than two labels. "
                "Lower the minimum count, or add documents."
            )
        validates = usable & self.is_validation & np.isin(self.truth, self.truth[usable & ~self.is_validation])
        return np.flatnonzero(usable & ~validates), np.flatnonzero(validates)


def split_documents(view: View, column: str, share: float, seed: int) -> Work[Split]:
    groups = yield from group_rows(view.corpus.documents, column)
    labelled = view.included & (groups.members >= 0)
    present = np.unique(groups.members[labelled])
    _check_labels(len(present), column)
    truth = np.where(labelled, present.searchsorted(groups.members), -1).astype(np.int32)
    originals, rng = (yield from find_copies(view.corpus.documents.texts)).originals, np.random.default_rng(seed)
    is_held_out = _draw(labelled, truth, originals, share, rng)
    if not is_held_out.any():
        raise UserError(
            "No label in the column {column} has two different texts, so there is nothing to hold out. "
            "Choose a column whose values repeat, or add documents.",
            column=column,
        )
    is_training = labelled & ~is_held_out
    is_validation = _draw(is_training, truth, originals, _VALIDATION_SHARE, rng, least=0)
    return Split([groups.names[group] for group in present.tolist()], truth, is_training, is_validation, is_held_out)


def with_fewer_training(split: Split, count: int, seed: int) -> Split:
    """About so many training rows: the same share of each label, and of the validation rows, but never none of one."""
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(split.is_training))
    if count >= len(rows):
        return split
    groups, is_kept = 2 * split.truth[rows] + split.is_validation[rows], np.zeros_like(split.is_training)
    for group in np.unique(groups):
        members = rows[groups == group]
        is_kept[members[: max(1, round(len(members) * count / len(rows)))]] = True
    return replace(split, is_training=is_kept, is_validation=split.is_validation & is_kept)


def _check_labels(count: int, column: str) -> None:
    if count < 2:
        raise UserError(
            "The column {column} has fewer than two labels in these rows. Choose another column, or widen the filters.",
            column=column,
        )
    if count > MOST_LABELS:
        raise UserError(
            "The column {column} has {count:,} different values, and a classifier takes up to {limit:,}. "
            "Choose a column of labels.",
            column=column,
            count=count,
            limit=MOST_LABELS,
        )


def _draw(
    among: np.ndarray, truth: np.ndarray, originals: np.ndarray, share: float, rng: np.random.Generator, least: int = 1
) -> np.ndarray:
    """About this share of each label, never all of it. The copies of a text go together, under the first one's label.

    scikit-learn's StratifiedGroupKFold takes only shares of 1/k, and a step of Python for each text.
    """
    documents = np.flatnonzero(among)
    texts, firsts, sizes = np.unique(originals[documents], return_index=True, return_counts=True)
    labels, shuffled = truth[documents[firsts]], rng.permutation(len(texts))
    by_label = shuffled[np.argsort(labels[shuffled], kind="stable")]
    is_drawn = np.zeros(len(among), bool)
    for of_label in np.split(by_label, np.cumsum(np.bincount(labels))[:-1]):
        wanted = max(least, round(share * sizes[of_label].sum()))
        fitting = of_label[sizes[of_label] <= max(wanted, sizes[of_label].min(initial=len(among)))]
        totals = np.append(0, np.cumsum(sizes[fitting]))
        count = max(least, np.abs(totals - wanted).argmin())
        is_drawn[texts[fitting[: min(count, len(of_label) - 1)]]] = True
    return among & is_drawn[originals]
