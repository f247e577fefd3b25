"""Subsampling and sliding windows over blocks of a text.

Whether a token is kept, and its radius, depend only on the seed and its position. So a block that starts in the
middle of a line sees the same neighbours as the block before it, and no pair is lost between them.
"""

from typing import NamedTuple

import numpy as np

from explorer.kernels.rows import LINE, prefetch
from explorer.kernels.sampling import random_halves
from explorer.kernels.simd import lane_kernel

_FETCHED = 256  # tokens of a block; the processor fetches the rest of a longer one by itself


class Windows(NamedTuple):
    words: np.ndarray  # int32: the kept words
    spans: np.ndarray  # int32, (windows, 3): first, centre and end in `words`; each has some context


def find_windows(
    ids: np.ndarray,
    line_bounds: np.ndarray,
    keep: np.ndarray,
    starts: np.ndarray,
    length: int,
    radii: tuple[int, int],
    seed: int,
    owners: np.ndarray | None = None,
) -> Windows:
    """The windows centred in ids[start:start + length] for each start, with radii in the inclusive range given.

    If there are `owners`, they receive each window's line, and a word with no context gets a window too.
    """
    words = np.empty(len(starts) * (length + 2 * radii[1]) + 1, np.int32)
    spans = np.empty((len(starts) * length, 3), np.int32)
    lines = np.searchsorted(line_bounds, starts, "right") - 1
    places = np.empty(length + 1, np.int32)
    # Read-only views, so that a stream from a file needs no second compiled version.
    ids, line_bounds = ids.view(), line_bounds.view()
    ids.flags.writeable = line_bounds.flags.writeable = False
    count = fill_windows(ids, line_bounds, keep, starts, lines, length, *radii, seed, places, words, spans, owners)
    return Windows(words, spans[:count])


@lane_kernel
def fill_windows(
    ids: np.ndarray,
    line_bounds: np.ndarray,
    keep: np.ndarray,
    starts: np.ndarray,
    lines: np.ndarray,
    length: int,
    shortest: int,
    longest: int,
    seed: int,
    radii: np.ndarray,
    words: np.ndarray,
    spans: np.ndarray,
    owners: np.ndarray | None,
) -> int:
    used = count = 0
    for block in range(len(starts)):
        start, line = starts[block], lines[block]
        block_end = min(start + length, len(ids))
        # The blocks are shuffled, so each would wait for memory.
        later = min(block + 2, len(starts) - 1)
        prefetch(line_bounds, lines[later])
        for place in range(-LINE, min(length, _FETCHED) + 2 * LINE, LINE):
            prefetch(ids, starts[later] + place)
        while start < block_end:
            line_start, line_end = line_bounds[line], line_bounds[line + 1]
            end = min(block_end, line_end)
            first = last = used + (longest if start > line_start else 0)
            for position in range(start, end):  # Unsigned indices spare the check for negative ones.
                coin, size = random_halves(seed, position)
                word = np.uint32(ids[np.uint64(position)])
                words[np.uint64(last)] = word
                radii[np.uint64(last - first)] = shortest + ((size * (longest - shortest + 1)) >> 32)
                last += coin <= keep[word]

            if last > first:
                low, used = first, last
                while start > line_start and low > first - longest:
                    start -= 1
                    words[low - 1] = ids[start]
                    low -= random_halves(seed, start)[0] <= keep[ids[start]]
                position = end
                while position < line_end and used < last + longest:
                    words[used] = ids[position]
                    used += random_halves(seed, position)[0] <= keep[ids[position]]
                    position += 1
                if used - low > 1 or owners is not None:
                    for centre in range(first, last):
                        radius, at = radii[np.uint64(centre - first)], np.uint64(count)
                        spans[at, 0] = max(low, centre - radius)
                        spans[at, 1] = centre
                        spans[at, 2] = min(used, centre + radius + 1)
                        if owners is not None:
                            owners[at] = line
                        count += 1
            start = end
            line += 1
    return count
