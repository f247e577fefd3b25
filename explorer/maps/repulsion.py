"""How all the points of a t-SNE map push each other apart: Σ w²·(yi - yj) / Σ w, with w = 1 / (1 + distance²).

For many points these sums are convolutions on a grid. Splines carry the points to the grid and the forces back.
"""

import math
from functools import lru_cache

import numpy as np

MAX_EXACT_POINTS = 2_000  # Up to here, visiting every pair is as quick as the grid.
CELL_WIDTH = 0.5
CELL_WIDTH_STEP = 1.25
MIN_CELLS, MAX_CELLS = 32, 636  # Across the map. Cells shrink or grow to keep within these.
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

    from explorer.kernels.tsne import interpolate, spread

    low = float(points.min())
    span = float(points.max()) - low
    if span == 0:
        return np.zeros_like(points)
    cell_width, size = _grid_for(span)
    positions = (points - low) / cell_width + 1
    density = np.zeros((size, size), np.float32)
    spread(positions, density)

    # Padding to twice the size keeps the convolution from wrapping. One axis at a time skips the padding's rows.
    similarity, force = _spectra(cell_width, size)
    spectrum = fft.fft(fft.rfft(density, 2 * size), 2 * size, axis=0)
    field = fft.irfft(fft.ifft(force * spectrum, axis=1, overwrite_x=True)[:, :size])
    push = np.empty_like(points)
    interpolate(positions, field, push)
    # Parseval's theorem gives Σ w, less each point's similarity to itself.
    return push / (float(np.vdot(spectrum, similarity * spectrum).real) - len(points))


def _grid_for(span: float) -> tuple[float, int]:
    """The cell width and the nodes a side. Both change in coarse steps, so that the spectra serve many times."""
    from scipy.fft import next_fast_len

    cells = span / CELL_WIDTH
    excess = cells / min(max(cells, MIN_CELLS), MAX_CELLS)
    cell_width = CELL_WIDTH * CELL_WIDTH_STEP ** math.ceil(math.log(excess, CELL_WIDTH_STEP))
    return cell_width, 8 * next_fast_len(math.ceil((span / cell_width + SPLINE_MARGIN) / 8), real=True)


@lru_cache(maxsize=2)
def _spectra(cell_width: float, size: int) -> tuple[np.ndarray, np.ndarray]:
    """On the padded grid: the spectrum of w, weighted for Parseval's sum, and those of w²·dx and w²·dy."""
    from scipy import fft

    frequencies = fft.fftfreq(2 * size).astype(np.float32)
    dy = frequencies * (2 * size * cell_width)
    dx = dy[:, None]
    w = 1 / (1 + dx**2 + dy**2)
    # Undo the blur of the two splines, one to the grid and one back.
    blur = ((2 + np.cos(2 * np.pi * frequencies)) / 3) ** 2
    spectra = fft.rfft2([w, w**2 * dx, w**2 * dy]) / (blur[:, None] * blur[: size + 1])
    similarity = spectra[0].real / w.size
    similarity[:, 1:-1] *= 2  # These columns also stand for the mirrored half that a real transform leaves out.
    return similarity, spectra[1:]
