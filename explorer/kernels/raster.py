"""Draws a map's points into an image: Qt takes a hundred times longer for each."""

import numpy as np

from explorer.kernels.compiling import kernel

_GOLDEN = 0x9E3779B9  # Its multiples fill the range of 32 bits evenly.


@kernel
def draw_discs(
    image: np.ndarray, pixels: np.ndarray, groups: np.ndarray, colours: np.ndarray, radius: float, opacity: float
) -> None:
    """Blend soft-edged discs into 0xFFRRGGBB pixels, the first on top. Group -1 lies beneath, in the last colour."""
    for beneath in (True, False):
        _draw_tier(image, pixels, groups, colours, radius, opacity, beneath)


@kernel
def _draw_tier(
    image: np.ndarray,
    pixels: np.ndarray,
    groups: np.ndarray,
    colours: np.ndarray,
    radius: float,
    opacity: float,
    beneath: bool,
) -> None:
    height, width = image.shape
    reach = np.float32(radius + 0.5)
    strength = np.float32(256 * opacity)
    for point in range(len(pixels) - 1, -1, -1):
        x, y = pixels[point, 0] - np.float32(0.5), pixels[point, 1] - np.float32(0.5)
        if (groups[point] < 0) != beneath or not (-reach < x < width + reach and -reach < y < height + reach):
            continue
        colour = colours[min(np.uint32(groups[point]), len(colours) - 1)]
        red_blue, green = colour & 0xFF00FF, colour & 0xFF00
        for row in range(max(0, int(y - reach + 1)), min(height, int(y + reach) + 1)):
            down = np.float32(row) - y
            for column in range(max(0, int(x - reach + 1)), min(width, int(x + reach) + 1)):
                across = np.float32(column) - x
                cover = min(max(reach - np.sqrt(across * across + down * down), np.float32(0)), np.float32(1))
                share = np.int64(cover * strength)
                old = image[row, column]
                image[row, column] = (
                    0xFF000000
                    | (red_blue * share + (old & 0xFF00FF) * (256 - share)) >> 8 & 0xFF00FF
                    | (green * share + (old & 0xFF00) * (256 - share)) >> 8 & 0xFF00
                )


@kernel
def find_cells(pixels: np.ndarray, corner: np.ndarray, size: np.ndarray, rows: int, columns: int) -> np.ndarray:
    """Each point's cell, counted along the rows of a grid with this top left corner and size of cell; -1 outside it."""
    cells, flat = np.empty(len(pixels), np.int32), pixels.reshape(-1)
    left, top, across, down = corner[0], corner[1], np.float32(1) / size[0], np.float32(1) / size[1]
    for point in range(len(cells)):
        x, y = (flat[2 * point] - left) * across, (flat[2 * point + 1] - top) * down
        is_inside = (x >= 0) & (x < np.float32(columns)) & (y >= 0) & (y < np.float32(rows))
        cells[point] = np.int32(y) * np.int32(columns) + np.int32(x) if is_inside else -1
    return cells


@kernel
def first_in_cells(cells: np.ndarray, count: int) -> np.ndarray:
    """The first point in each of `count` cells, or -1."""
    firsts = np.full(count + 1, -1, np.int32)  # Those outside go to a spare cell, which is quicker than asking.
    for point in range(len(cells) - 1, -1, -1):
        firsts[cells[point] + 1] = point
    return firsts[1:]


@kernel
def count_points(cells: np.ndarray, groups: np.ndarray, layers: np.ndarray, counts: np.ndarray) -> None:
    """Add each point to its cell in the row of `counts` that `layers` gives its group. Group -1 takes the last."""
    for point in range(len(cells)):
        if cells[point] >= 0:
            counts[layers[min(np.uint32(groups[point]), len(layers) - 1)], cells[point]] += np.float32(1)


@kernel
def thin_points(cells: np.ndarray, groups: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """That share of each cell's points: the first row is for those in a group. A larger share holds a smaller one."""
    chosen, found = np.empty(len(cells), np.int32), 0
    for point in range(len(cells)):
        if cells[point] >= 0:
            lot = np.float32(np.uint32(point * _GOLDEN) >> 8) * np.float32(2**-24)
            chosen[found] = point
            found += lot < shares[np.int64(groups[point] < 0), cells[point]]
    return chosen[:found]


@kernel
def blur(layers: np.ndarray, columns: int) -> None:
    """In place, by 1 4 6 4 1 both ways. Each row of `layers` is a flat grid, whose outer two cells come out wrong."""
    spare = np.zeros(layers.shape[1], np.float32)
    for layer in range(len(layers)):
        _blur_along(layers[layer], spare, 1)
        _blur_along(spare, layers[layer], columns)


@kernel
def _blur_along(source: np.ndarray, target: np.ndarray, step: int) -> None:
    a, b, c, d, e = source, source[step:], source[2 * step :], source[3 * step :], source[4 * step :]
    middle = target[2 * step :]
    for at in range(len(e)):
        middle[at] = (a[at] + e[at] + np.float32(4) * (b[at] + d[at]) + np.float32(6) * c[at]) * np.float32(1 / 16)
