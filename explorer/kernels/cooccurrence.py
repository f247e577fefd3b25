"""Counting the words around each word, one word at a time, so that no table of pairs is ever searched or sorted.

`text` holds each id plus 1, with a 0 before and after every line. `places` lists where each word stands in it.
"""

import numpy as np

from explorer.kernels.rows import prefetch
from explorer.kernels.simd import lane_kernel


@lane_kernel
def index_words(
    ids: np.ndarray,
    first: int,
    line_bounds: np.ndarray,
    line: int,
    slots: np.ndarray,
    text: np.ndarray,
    places: np.ndarray,
) -> None:
    """Enter the ids that start at `first` in the stream, on this line. `slots` is each word's next free place."""
    for number in range(len(ids)):
        while first + number >= line_bounds[line + 1]:
            line += 1
        word, place = ids[number], first + number + line + 1
        text[place] = word + 1
        places[slots[word]] = place
        slots[word] += 1


@lane_kernel
def count_contexts(
    text: np.ndarray,
    places: np.ndarray,
    first: int,
    end: int,
    weights: np.ndarray,
    sums: np.ndarray,
    seen: np.ndarray,
    seen_count: int,
    sizes: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
) -> int:
    """Count around places[first:end], with weights[d] at distance d + 1, and write out the words that this finishes.

    An unfinished word stays in `sums` and `seen`. The count returned is to be passed in with the places that follow.
    """
    written, last = 0, len(places) - 1
    for number in range(first, end):
        ahead = places[min(number + 8, last)]
        prefetch(text, ahead - len(weights))
        prefetch(text, ahead + len(weights))
        place = places[number]
        for side in (-1, 1):
            for distance in range(len(weights)):
                other = np.uint32(text[np.uint32(place + side * (distance + 1))])
                if other == 0:
                    break
                seen[np.uint32(seen_count)] = other
                seen_count += sums[other] == 0
                sums[other] += weights[distance]
        if number == last or text[places[number + 1]] != text[place]:
            for other in seen[:seen_count]:
                columns[written], values[written], sums[other] = other - 1, sums[other], 0
                written += 1
            sizes[text[place] - 1], seen_count = seen_count, 0
    return seen_count
