"""How all the points of a t-SNE map push each other apart: Σ w²·(yi - yj) / Σ w, with w = 1 / (1 + distance²).

The push is minus half the gradient of the potential Σ w. For many points that potential is one convolution on a grid,
and splines carry the points to the grid and the gradient back, as in smooth particle-mesh Ewald.
"""

import math
from functools import lru_cache

import numpy as np

MAX_EXACT_POINTS = 2_000
CELL_WIDTH = 0.5
MIN_CELLS = 16
MAX_CELLS = 1024
SPLINE_MARGIN = 4


def repulsion(points: np.ndarray) -> np.ndarray:
    return exact_repulsion(points) if len(points) <= MAX_EXACT_POINTS else grid_repulsion(points)


def exact_repulsion(points: np.ndarray) -> np.ndarray:
    from explorer.kernels.tsne import repel_exactly

    push = np.empty_like(points)
    total = repel_exactly(*points.T.copy(), push)
    return push / total


def grid_repulsion(points: np.ndarray) -> np.ndarray:
    from scipy import fft

    from explorer.kernels.tsne import read_potential, spread

    low = float(points.min())
    span = float(points.max()) - low
    if span == 0:
        return np.zeros_like(points)
    cell_width, size = _grid_for(span)
    positions = (points - low) / cell_width + 1
    density = np.zeros((size, size), np.float32)
    spread(positions, density)

    # Padding to twice the size keeps the convolution from wrapping. One axis at a time skips the padding's rows.
    response, mean_similarity = _similarity_spectrum(cell_width, size)
    spectrum = fft.fft(fft.rfft(density, 2 * size), 2 * size, axis=0)
    spectrum *= response
    potential = fft.irfft(fft.ifft(spectrum, axis=0, overwrite_x=True)[:size])

    slopes = np.empty_like(points)
    count = len(points)
    total = read_potential(positions, potential, slopes) + mean_similarity * count**2 - count
    return slopes * (-0.5 / (cell_width * total))


def _grid_for(span: float) -> tuple[float, int]:
    """The cell width and the nodes a side. Both change in coarse steps, so that a spectrum serves many times."""
    from scipy.fft import next_fast_len

    cells = span / CELL_WIDTH
    cell_width = CELL_WIDTH
    if cells < MIN_CELLS:
        cell_width *= 2.0 ** math.floor(math.log2(cells / MIN_CELLS))
    elif cells > MAX_CELLS:
        cell_width *= 2.0 ** math.ceil(math.log2(cells / MAX_CELLS))
    return cell_width, 8 * next_fast_len(math.ceil((span / cell_width + SPLINE_MARGIN) / 8), real=True)


@lru_cache(maxsize=2)
def _similarity_spectrum(cell_width: float, size: int) -> tuple[np.ndarray, float]:
    """The spectrum of w on the padded grid, and w's mean, which is kept apart as it would drown a small map's forces."""
    from scipy import fft

    offsets = (np.arange(size + 1) * cell_width) ** 2
    squares = offsets[:, None] + offsets
    # w is even, so a quadrant's cosine transform is its spectrum. w - 1 keeps its digits at tiny distances.
    quadrant = fft.dctn(-squares / (1 + squares), type=1)
    mean = 1 + quadrant[0, 0] / (2 * size) ** 2
    quadrant[0, 0] = 0
    # Undo the blur of the two splines, one to the grid and one back.
    blur = ((2 + np.cos(np.linspace(0, np.pi, size + 1))) / 3) ** 2
    quadrant /= blur[:, None] * blur
    return np.vstack([quadrant, quadrant[-2:0:-1]], dtype=np.float32), float(mean)
