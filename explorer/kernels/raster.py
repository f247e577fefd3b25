"""Draws a map's points into an image: Qt takes a hundred times longer for each."""

import math

import numpy as np

from explorer.kernels.compiling import inline, kernel

_STEPS = 8  # the places of a disc along a pixel's side
_HALF = np.float32(0.5)
_GOLDEN = 0x9E3779B9  # Its multiples fill the range of 32 bits evenly.


@kernel
def draw_discs(
    image: np.ndarray, pixels: np.ndarray, groups: np.ndarray, colours: np.ndarray, radius: float, opacity: float
) -> None:
    """Blend soft-edged discs into 0xFFRRGGBB pixels, the first on top. Group -1 lies beneath, in the last colour."""
    height, width = image.shape
    stamps = _stamps(radius, opacity)
    side, reach, pixel_at = stamps.shape[2], np.float32(radius + 0.5), image.reshape(-1)
    # The corner of a stamp, in eighths of a pixel, and moved on by its side so that it is never negative.
    shift = np.float32(side + 0.5 - reach)
    for beneath in (True, False):
        for point in range(len(pixels) - 1, -1, -1):
            x, y = pixels[point, 0], pixels[point, 1]
            if (groups[point] < 0) != beneath or not (-reach < x < width + reach and -reach < y < height + reach):
                continue
            left, across = divmod(np.int64((x + shift) * _STEPS), _STEPS)
            top, down = divmod(np.int64((y + shift) * _STEPS), _STEPS)
            left, top = left - side, top - side
            colour = _apart(colours[_place_of(groups[point], len(colours))])
            for row in range(max(0, -top), min(side, height - top)):
                for column in range(max(0, -left), min(stamps.shape[3], width - left)):
                    at = np.uint64((top + row) * width + left + column)
                    share = stamps[np.uint64(down), np.uint64(across), np.uint64(row), np.uint64(column)]
                    blend = (colour * share + _apart(pixel_at[at]) * (256 - share)) >> 8
                    pixel_at[at] = 0xFF000000 | blend & 0xFF00FF | blend >> 24 & 0xFF00


@inline
def _place_of(group: int, count: int) -> np.uint32:
    """Group -1 takes the last of `count` places, as does any that is out of range."""
    return np.uint32(group if 0 <= group < count else count - 1)


@inline
def _apart(colour: int) -> np.int64:
    """With room between the channels, so that one product scales all three."""
    return np.int64(colour) & 0xFF00FF | (np.int64(colour) & 0xFF00) << 24


@kernel
def _stamps(radius: float, opacity: float) -> np.ndarray:
    """For each place of a disc within a pixel, down and across: how much of 256 it covers of the pixels around."""
    reach = radius + 0.5
    side = math.ceil(2 * reach)
    # Rows of whole fours are blended several times faster than rows of three.
    stamps = np.empty((_STEPS, _STEPS, side, (side + 3) // 4 * 4), np.int16)
    for down, across, row, column in np.ndindex(stamps.shape):
        dx, dy = column + 1 - reach - (across + 0.5) / _STEPS, row + 1 - reach - (down + 0.5) / _STEPS
        stamps[down, across, row, column] = 256 * opacity * min(max(reach - math.sqrt(dx * dx + dy * dy), 0), 1)
    return stamps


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
def first_in_cells(cells: np.ndarray, firsts: np.ndarray) -> None:
    """Write the first point of each cell that has one. Those outside the grid go to a spare cell in front."""
    for point in range(len(cells) - 1, -1, -1):
        firsts[cells[point] + 1] = point


@kernel
def count_points(cells: np.ndarray, groups: np.ndarray, layers: np.ndarray, counts: np.ndarray) -> None:
    """Add each point to its cell in the row of `counts` that `layers` gives its group. Group -1 takes the last."""
    for point in range(len(cells)):
        if cells[point] >= 0:
            counts[layers[_place_of(groups[point], len(layers))], cells[point]] += np.float32(1)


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
def shade(
    image: np.ndarray,
    counts: np.ndarray,
    colours: np.ndarray,
    half_dark: np.float32,
    opacity: np.float32,
    room: np.ndarray,
) -> None:
    """Blend in a flat grid of `counts` for each colour, blurred. The image's outer two pixels come out wrong.

    Cover is steep at first, so that thin parts show, and never flat, so that peaks do.
    Colours mix by the cubes of their counts, so that the leading one keeps its hue.
    `room` is seven grids of zeros: making them here would double the time to compile.
    """
    across, both, total, weight, red, green, blue = room[0], room[1], room[2], room[3], room[4], room[5], room[6]
    for layer in range(len(counts)):
        _blur_along(counts[layer], across, np.intp(1))  # A plain 1 would get a compiled version of its own.
        _blur_along(across, both, image.shape[1])
        r, g, b = _channels(colours[layer])
        for at in range(len(both)):
            count = both[at]
            cube = count * count * count
            total[at] += count
            weight[at] += cube
            red[at] += cube * r
            green[at] += cube * g
            blue[at] += cube * b
    pixel_at = image.reshape(-1)
    for at in range(len(pixel_at)):
        cover = opacity * total[at] / (total[at] + half_dark)
        old, new = np.float32(1) - cover, cover / (weight[at] + np.float32(1e-20))
        r, g, b = _channels(pixel_at[at])
        pixel_at[at] = (
            0xFF000000
            | np.int32(r * old + red[at] * new + _HALF) << 16
            | np.int32(g * old + green[at] * new + _HALF) << 8
            | np.int32(b * old + blue[at] * new + _HALF)
        )


@inline
def _channels(colour: int) -> tuple:
    return np.float32(colour >> 16 & 255), np.float32(colour >> 8 & 255), np.float32(colour & 255)


@kernel
def _blur_along(source: np.ndarray, target: np.ndarray, step: int) -> None:
    """By 1 4 6 4 1."""
    a, b, c, d, e = source, source[step:], source[2 * step :], source[3 * step :], source[4 * step :]
    middle = target[2 * step :]
    for at in range(len(e)):
        middle[at] = (a[at] + e[at] + np.float32(4) * (b[at] + d[at]) + np.float32(6) * c[at]) * np.float32(1 / 16)
