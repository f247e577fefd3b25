"""Opening word2vec files beside gensim. Prints a Markdown table.

Usage: python benchmarks/vector_files.py [--words 1000000] [--dimensions 100]

Each load has a new process, and ends when a word can be looked up. Importing gensim is not timed; importing Numba and
loading its cached kernels is, since a user waits for it. The files are in the system's cache.
"""

import argparse
import hashlib
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from explorer.core.work import finish
from explorer.storage.vectors import export_vectors, open_vectors

FORMATS = {"word2vec": "Text", "word2vec-binary": "Binary"}
Load = tuple[float, str]  # the seconds, and a digest of all that was read


def write_file(path: Path, format: str, count: int, dimensions: int) -> float:
    """Half of the words are Hangul. Returns the seconds of writing."""
    random = np.random.default_rng(0)
    letters = random.integers([[[ord("가")]], [[ord("a")]]], [[[ord("힣")]], [[ord("z")]]], (2, count // 2 + 1, 3))
    stems = letters.swapaxes(0, 1).astype(np.uint32, order="C").view("U3").ravel()[:count].tolist()
    words = [f"{stem}{number}" for number, stem in enumerate(stems)]
    vectors = random.standard_normal((count, dimensions), np.float32) / 4
    began = time.perf_counter()
    finish(export_vectors(words, vectors, path, format))
    return time.perf_counter() - began


def digest(index: dict[str, int], vectors: np.ndarray) -> str:
    return hashlib.sha256("\n".join(index).encode() + hashlib.sha256(vectors).digest()).hexdigest()


def load_ours(path: Path, _: str) -> Load:
    began = time.perf_counter()
    model = finish(open_vectors([path]))
    index = model.vocabulary.index
    return time.perf_counter() - began, digest(index, model.word_vectors)


def load_peer(path: Path, format: str) -> Load:
    from gensim.models import KeyedVectors

    began = time.perf_counter()
    peer = KeyedVectors.load_word2vec_format(str(path), binary=format == "word2vec-binary")
    return time.perf_counter() - began, digest(peer.key_to_index, peer.vectors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--dimensions", type=int, default=100)
    options = parser.parse_args()

    print(f"{options.words:,} words × {options.dimensions}\n")
    print("| Format | MB | gensim, s | Embedding Explorer, s | Speed-up | Identical | Export, s |")
    print("|---|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        path = Path(folder) / "vectors"
        for format, label in FORMATS.items():
            write_file(path, format, 10, options.dimensions)
            load_ours(path, format)  # compiles
            export = write_file(path, format, options.words, options.dimensions)
            (peer, expected), (ours, found) = (
                pool.submit(load, path, format).result() for load in (load_peer, load_ours)
            )
            timing = f"{peer:.2f} | {ours:.2f} | {peer / ours:.1f}×"
            same = "yes" if found == expected else "NO"
            print(f"| {label} | {path.stat().st_size / 1e6:,.0f} | {timing} | {same} | {export:.1f} |", flush=True)


if __name__ == "__main__":
    main()
