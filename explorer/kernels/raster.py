"""Draws a map's points into an image: Qt takes a hundred times longer for each."""

import numpy as np

from explorer.kernels.compiling import kernel


@kernel
def draw_discs(
    image: np.ndarray, pixels: np.ndarray, groups: np.ndarray, colours: np.ndarray, radius: float, opacity: float
) -> None:
    """Blend soft-edged discs into 0xFFRRGGBB pixels, the first on top. `groups` must index `colours`."""
    height, width = image.shape
    reach = np.float32(radius + 0.5)
    strength = np.float32(256 * opacity)
    for point in range(len(pixels) - 1, -1, -1):
        x, y = pixels[point, 0] - np.float32(0.5), pixels[point, 1] - np.float32(0.5)
        if not (-reach < x < width + reach and -reach < y < height + reach):
            continue
        colour = colours[groups[point]]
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
