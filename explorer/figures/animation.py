"""A replay as scenes, and as an animated GIF or WebP file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from explorer.core.files import replacing
from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.figures.export import SCREEN_DPI, Figure, as_image
from explorer.figures.painting import paint_scene
from explorer.figures.scene import Camera, Role, Scene, blend, framed, origins
from explorer.figures.theme import Theme
from explorer.figures.viewport import Viewport
from explorer.maps.film import Film

FRAME_MILLISECONDS = 300
_PICTURES_A_FRAME = 3
_LAST_MILLISECONDS = 2500
_LARGEST = QSize(1100, 800)


def in_replay(scene: Scene, film: Film, frame: int) -> Scene:
    """That frame's scene, with the time, and trails behind the words that were asked for or pinned."""
    find, epochs = film.replay.vocabulary.find, film.replay.epochs
    followed = {number: find(mark.word) for number, mark in enumerate(scene.marks) if mark.role is not Role.NEIGHBOUR}
    rows = {number: row for number, row in followed.items() if row is not None}
    trails = {}
    if rows and frame:
        paths = np.stack(film.paths(list(rows.values())))
        trails = dict(
            zip(rows, np.stack([framed(paths[:, at], film.points[at]) for at in range(frame)], 1), strict=True)
        )
    caption = Message("Replay · epoch {epoch:,g} of {epochs:,.5g}", epoch=round(epochs[frame], 2), epochs=epochs[-1])
    return replace(scene, trails=trails, caption=caption, is_moving=True)


def save_animation(path: Path, scenes: Sequence[Scene], size: QSize, theme: Theme) -> Work[None]:
    """A GIF or a WebP, by the path's suffix. It glides through the scenes, rests on the last, and begins again."""
    from PIL import Image

    stage, size, is_gif = (
        Message("Saving {name}", name=path.name),
        size.boundedTo(_LARGEST),
        path.suffix.lower() == ".gif",
    )
    shares = np.arange(1, _PICTURES_A_FRAME + 1) / _PICTURES_A_FRAME
    steps = [scenes[0]]
    for before, after in pairwise(scenes):
        steps += [blend(origins(before, after), after, share) for share in shares]
    pictures: list[Image.Image] = []
    labelled: list[int] = []

    def paint(scene: Scene, painter: QPainter) -> None:
        labels = paint_scene(painter, scene, Viewport.fitting(scene, size.toSizeF(), Camera()), theme, labelled)
        labelled[:] = [label.point for label in labels if label.point < scene.cloud_size]

    for scene in steps:
        yield Progress(stage, len(pictures) / len(steps))
        image = as_image(Figure(partial(paint, scene), size), SCREEN_DPI).convertToFormat(QImage.Format.Format_RGB888)
        picture = Image.frombytes(
            "RGB", (size.width(), size.height()), image.constBits(), "raw", "RGB", image.bytesPerLine()
        )
        pictures.append(picture.quantize(method=Image.Quantize.FASTOCTREE) if is_gif else picture)
    durations = [FRAME_MILLISECONDS // _PICTURES_A_FRAME] * (len(pictures) - 1) + [_LAST_MILLISECONDS]
    options = {"optimize": False} if is_gif else {"quality": 85, "method": 1}
    yield Progress(stage)
    with replacing(path) as file:
        pictures[0].save(
            file,
            "GIF" if is_gif else "WEBP",
            save_all=True,
            append_images=pictures[1:],
            duration=durations,
            loop=0,
            **options,
        )
