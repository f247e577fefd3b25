"""Where a scene lies on the screen."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QSizeF

from explorer.figures.scene import Camera, Scene

_MARGIN = 36

_extents: WeakKeyDictionary[Scene, tuple[float, float]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Viewport:
    """Turns a scene's coordinates into pixels."""

    size: QSizeF
    extent: tuple[float, float]  # half the width and height of what must fit at zoom 1
    camera: Camera

    @staticmethod
    def fitting(scene: Scene, size: QSizeF, camera: Camera) -> "Viewport":
        if scene not in _extents:
            framed = scene.points[: scene.cloud_size or None]
            width, height = (max(0.2, float(np.abs(column).max(initial=0))) for column in framed.T)
            _extents[scene] = width, height
        return Viewport(size, _extents[scene], camera)

    @property
    def scale(self) -> float:
        room = self.size.width() / 2 - 1.4 * _MARGIN, self.size.height() / 2 - _MARGIN
        return max(1.0, min(room[0] / self.extent[0], room[1] / self.extent[1])) * self.camera.zoom

    @property
    def origin(self) -> np.ndarray:
        scale, camera = self.scale, self.camera
        return np.array([self.size.width() / 2 - camera.x * scale, self.size.height() / 2 + camera.y * scale])

    def pixels(self, points: np.ndarray) -> np.ndarray:
        # As complex numbers, each point is one element: NumPy is slow along an axis of length two.
        flat = np.ascontiguousarray(points).view(np.complex64).conj()
        flat *= np.float32(self.scale)
        flat += np.complex64(complex(*self.origin))
        return flat.view(np.float32)
