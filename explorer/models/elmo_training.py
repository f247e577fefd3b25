"""Training ELMo. Import this only inside `in_torch`."""

import math
import time
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import nn

from explorer.core.work import Progress, Work, relay
from explorer.corpus.vocabulary import Vocabulary
from explorer.models import elmo
from explorer.models.elmo_network import LAYERS, Network
from explorer.models.epochs import Batch, Trainer, run_epochs
from explorer.models.language import MARKS, Lines
from explorer.models.result import History, Result, TrainingProgress
from explorer.models.start import Carried
from explorer.models.watching import Watch

_STRETCH = 32  # symbols that are read in one go
_STRETCHES = 24  # in a batch
_SPREAD = 0.2
_LONGEST_STEP = 1.0  # the norm of the gradient
_SENDING_SECONDS = 0.5
_TESTED_AT_ONCE = 300


class _Direction(nn.Module):
    def __init__(self, dim: int, dropout: float) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.LSTM(dim, dim) for _ in range(LAYERS))
        self.output, self.dropout = nn.Linear(dim, dim), nn.Dropout(dropout)
        for layer in self.layers:
            layer.bias_ih_l0.data[dim : 2 * dim] = 1  # The gate that keeps the cell starts open.

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        first = self.layers[0](self.dropout(vectors))[0]
        return self.output(self.dropout(first + self.layers[1](first)[0]))


class TwoWay(nn.Module):
    def __init__(self, unigram: np.ndarray, dim: int, dropout: float) -> None:
        super().__init__()
        self.register_buffer("unigram", torch.tensor(unigram, dtype=torch.float32))
        self.vectors = nn.Parameter(_SPREAD * torch.randn(len(unigram), dim))
        self.biases = nn.Parameter(self.unigram.log())
        self.forwards, self.backwards = _Direction(dim, dropout), _Direction(dim, dropout)

    def forward(self, symbols: torch.Tensor, rivals: torch.Tensor, log_weights: torch.Tensor) -> torch.Tensor:
        """The loss by direction, place and stretch: of each symbol but the first, and of each but the last.

        The softmax's sum is estimated from the sorted `rivals`, each standing for its weight in symbols.
        """
        numbers = torch.cat([symbols.ravel(), rivals])
        vectors, rival_vectors = nn.functional.embedding(numbers, self.vectors).split([symbols.numel(), len(rivals)])
        biases, rival_biases = self.biases.index_select(0, numbers).split([symbols.numel(), len(rivals)])
        vectors, biases = vectors.view(*symbols.shape, -1), biases.view(symbols.shape)
        guesses = torch.stack([self.forwards(vectors[:-1]), self.backwards(vectors[1:].flip(0)).flip(0)])
        own = (guesses * _targets(vectors)).sum(-1) + _targets(biases)
        scores = nn.functional.linear(guesses, rival_vectors, rival_biases + log_weights)
        places = torch.searchsorted(rivals, _targets(symbols)).clamp(max=len(rivals) - 1)[..., None]
        with torch.no_grad():  # A symbol is no rival of its own.
            scores.scatter_add_(-1, places, -1e4 * (rivals[places] == _targets(symbols)[..., None]))
        return torch.logaddexp(own, scores.logsumexp(-1)) - own

    def network(self) -> Network:
        """It shares the weights, and so follows training."""
        weights = {name: tensor.numpy() for name, tensor in self.state_dict().items()}
        return Network(weights.pop("vectors"), weights)


def _targets(values: torch.Tensor) -> torch.Tensor:
    return torch.stack([values[1:], values[:-1]])


class _Learner:
    """An item of an epoch is one batch of stretches."""

    def __init__(self, module: TwoWay, lines: Lines) -> None:
        self._module, self._lines, self._adam = module, lines, torch.optim.Adam(module.parameters(), fused=True)
        self._length = min(_STRETCH, len(lines.symbols) - 1)
        self._stretches = -(-(len(lines.symbols) - 1) // self._length)
        self.batches = -(-self._stretches // _STRETCHES)
        self._noise = lines.unigram**0.75 / (lines.unigram**0.75).sum()
        self._noise_sums = np.cumsum(self._noise)
        self._starts = lru_cache(1)(self._shuffled_starts)

    def step(self, batch: Batch) -> tuple[float, int]:
        lines, rng, total, count = self._lines, np.random.default_rng(batch.seed), 0.0, 0
        for number, rate in zip(batch.starts, np.linspace(*batch.rates, len(batch.starts), False), strict=True):
            starts = self._starts(batch.epoch_seed)[number :: self.batches]
            # The last symbol is an edge like the first, so the text is read as a ring.
            places = (starts + np.arange(self._length + 1)[:, None]) % (len(lines.symbols) - 1) + 1
            is_learned = _targets(torch.from_numpy(lines.is_learned[places]))
            losses = self._module(torch.from_numpy(lines.symbols[places]).long(), *self._rivals(rng))
            loss = (losses * is_learned).sum()
            self._adam.zero_grad()
            (loss / losses.numel()).backward()
            nn.utils.clip_grad_norm_(
                [*self._module.forwards.parameters(), *self._module.backwards.parameters()], _LONGEST_STEP
            )
            self._adam.param_groups[0]["lr"] = float(rate)
            self._adam.step()
            total, count = total + loss.item(), count + int(is_learned.sum())
        return total, count

    def _shuffled_starts(self, seed: int) -> np.ndarray:
        rng = np.random.default_rng(seed)
        return rng.permutation(self._stretches) * self._length + rng.integers(self._length)

    def _rivals(self, rng: np.random.Generator) -> tuple[torch.Tensor, torch.Tensor]:
        """Every symbol, or a systematic sample with the log of how many each stands for (Jean et al., 2015)."""
        if self._lines.size <= elmo.SAMPLED:
            return torch.arange(self._lines.size), torch.zeros(self._lines.size)
        rivals = np.unique(self._noise_sums[:-1].searchsorted((np.arange(elmo.SAMPLED) + rng.random()) / elmo.SAMPLED))
        return torch.from_numpy(rivals), torch.tensor(
            -np.log(np.minimum(elmo.SAMPLED * self._noise[rivals], 1))
        ).float()


def train(
    lines: Lines, settings: elmo.ElmoSettings, carried: Carried | None, earlier: Mapping[str, np.ndarray]
) -> Work[Result]:
    """The results lack their vocabulary, which the caller has."""
    assert settings.dim and settings.epochs and settings.learning_rate and settings.threads
    threadpool_limits(1, "blas")  # NumPy's products here are small.
    torch.set_num_threads(settings.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(settings.seed)
    module = TwoWay(lines.unigram, settings.dim, settings.dropout or 0)
    network, learner = module.network(), _Learner(module, lines)
    if carried:
        network.vectors[MARKS + carried.rows] = carried.inputs
    if earlier:
        network.vectors[:MARKS] = earlier["marks"]
        for name in network.weights.keys() - {"biases", "unigram"}:
            network.weights[name][:] = earlier[name]
    watch, next_sending = Watch(lines, partial(lines.chances, network), _TESTED_AT_ONCE), 0.0

    def result(history: History) -> Result:
        marks, vectors = np.split(network.vectors.copy(), [MARKS])
        parameters = {name: array.copy() for name, array in network.weights.items()} | {"marks": marks}
        history, no_words = replace(history, held_out=watch.latest), Vocabulary([], np.zeros(0, np.int64))
        return Result(elmo.ELMO.name, settings, no_words, history, vectors, parameters=parameters)

    def report(progress: Progress) -> Progress:
        nonlocal next_sending
        if not isinstance(progress, TrainingProgress):
            return progress
        sent = progress.snapshot() if time.monotonic() >= next_sending else None
        next_sending = time.monotonic() + _SENDING_SECONDS if sent else next_sending
        facts: dict[str, Any] = dict(vars(progress), snapshot=None)  # A function cannot be sent.
        return elmo.Report(**facts, result=sent)

    trainer = Trainer(
        step=learner.step,
        snapshot=result,
        result=result,
        weights=network.vectors,
        items=learner.batches,
        words=len(lines.symbols),
        item_seconds=len(lines.symbols) / learner.batches * elmo.word_seconds(settings.dim, lines.size),
        untrained_loss=math.log(lines.size),
        safe_rate=elmo.RATE,
        block=1,
    )
    work = run_epochs(trainer, settings.epochs, settings.learning_rate, 1, np.random.default_rng(settings.seed))
    return (yield from relay(watch.over(work), report))
