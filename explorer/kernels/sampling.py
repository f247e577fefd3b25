"""Random numbers that depend only on a seed and a position, and draws from a fixed distribution."""

import numpy as np

from explorer.kernels.compiling import inline, kernel

_HALF = np.uint64(32)
_LOW_HALF = np.uint64(2**32 - 1)


@inline
def random_halves(seed: int, position: int) -> tuple[int, int]:
    """Two numbers below 2^32: the halves of SplitMix64's output at this position (Steele et al., 2014)."""
    bits = np.uint64(seed) + np.uint64(position) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return np.int64(bits >> _HALF), np.int64(bits & _LOW_HALF)  # type: ignore[return-value]


def thresholds(probabilities: np.ndarray) -> np.ndarray:
    """A random half is at most its threshold with this probability."""
    return (np.minimum(probabilities, 1) * (2**32 - 1)).astype(np.uint32)


def alias_table(weights: np.ndarray) -> np.ndarray:
    """Walker's alias method: each row is a threshold, the draw up to it, and the draw above it."""
    shares = weights / weights.mean()
    slots = np.arange(len(weights), dtype=np.uint32)
    aliases = slots.copy()
    _fill_slots(shares, aliases, np.flatnonzero(shares < 1), np.flatnonzero(shares >= 1))
    return np.column_stack([thresholds(shares), slots, aliases])


@kernel
def _fill_slots(shares: np.ndarray, aliases: np.ndarray, poor: np.ndarray, rich: np.ndarray) -> None:
    giver = 0
    for slot in poor:
        # A giver that falls short is itself filled by the next one.
        while giver < len(rich) and shares[slot] < 1:
            aliases[slot] = rich[giver]
            shares[rich[giver]] -= 1 - shares[slot]
            slot = rich[giver]
            giver += shares[slot] < 1


@kernel
def draw(table: np.ndarray, seed: int, drawn: np.ndarray) -> None:
    """Fill `drawn` from an alias table."""
    for i in range(len(drawn)):
        place, coin = random_halves(seed, i)
        slot = np.uint32((place * len(table)) >> 32)
        drawn[i] = table[slot, 1 + (coin > table[slot, 0])]  # an index, since a branch could not be predicted
