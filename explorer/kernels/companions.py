"""Counts the words around a word, sentence by sentence."""

import numpy as np

from explorer.kernels.compiling import kernel


@kernel
def find_sentence_ends(codes: np.ndarray, is_mark: np.ndarray, is_space: np.ndarray) -> np.ndarray:
    """The place after each line break, and after each space that follows a mark. The tables end in False."""
    ends, found, after_mark = np.empty(len(codes), np.uint32), 0, False
    for place in range(len(codes)):
        code = int(codes[place])
        if code == 10 or (after_mark and is_space[min(code, len(is_space) - 1)]):
            ends[found] = place + 1
            found += 1
        after_mark = is_mark[np.uint32(min(code, len(is_mark) - 1))]
    return ends[:found].copy()


@kernel
def tally(ids: np.ndarray, starts: np.ndarray, ends: np.ndarray, sentences: np.ndarray, counts: np.ndarray) -> None:
    """Count the words in stretches of `ids`. A word's row holds its uses, its sentences, and its last one plus 1."""
    for stretch in range(len(starts)):
        sentence = sentences[stretch] + 1
        for position in range(np.uint64(starts[stretch]), np.uint64(ends[stretch])):
            word = np.uint32(ids[position])
            counts[word, 0] += 1
            counts[word, 1] += counts[word, 2] != sentence
            counts[word, 2] = sentence
