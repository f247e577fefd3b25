import base64
import io
import re
from itertools import combinations

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter

from explorer.figures.export import save_figure, scene_figure
from explorer.figures.painting import paint_scene
from explorer.figures.scene import Camera, Mark, Role, Scene, blend, origins
from explorer.figures.theme import THEMES, load_fonts
from explorer.figures.viewport import Viewport
from explorer.kernels.raster import draw_discs

SIZE = QSizeF(640, 480)


@pytest.fixture(scope="module")
def cloud(qapp):
    load_fonts()
    points = np.random.default_rng(0).uniform(-1, 1, (3000, 2)).astype(np.float32)
    words = [f"단어{number}" for number in range(len(points))]
    marks = tuple(Mark(words[row], Role.NEIGHBOUR if row else Role.FOCUS, row) for row in range(8))
    return Scene(words, np.zeros(len(points), np.int32), marks, np.vstack([points, points[:8]]))


def paint(scene, camera):
    image = QImage(SIZE.toSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        return paint_scene(painter, scene, Viewport.fitting(scene, SIZE, camera), THEMES["light"])


@pytest.mark.parametrize("zoom", [0.5, 1, 3, 20])
def test_labels_stay_inside_and_never_overlap(cloud, zoom):
    boxes = [QRectF(*label.box) for label in paint(cloud, Camera(zoom=zoom))]
    assert len(boxes) > 5
    assert all(QRectF(0, 0, *SIZE.toTuple()).contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_zooming_in_labels_more_of_the_same_words(cloud):
    central = set(np.flatnonzero(np.abs(cloud.points).max(axis=1) < 0.15).tolist())
    far, near = ({label.point for label in paint(cloud, Camera(zoom=zoom))} & central for zoom in (1, 6))
    assert len(near) > 5 * len(far) > 0


def test_marked_words_are_labelled_first_and_once(cloud):
    texts = [label.text for label in paint(cloud, Camera())]
    assert texts[:8] == [mark.word for mark in cloud.marks]
    assert len(set(texts)) == len(texts)


@pytest.mark.parametrize("points", [[[0, 0]], [[0, 0], [0, 0]], [[-1, 0], [0, 0], [1, 0]]])
def test_the_smallest_maps_label_every_word(qapp, points):
    scene = Scene("abc"[: len(points)], np.zeros(len(points), np.int32), (), np.array(points, np.float32))
    assert sorted(label.text for label in paint(scene, Camera())) == list(scene.words)


def test_a_blend_moves_each_point_part_of_the_way(cloud):
    mirrored = Scene(cloud.words, cloud.groups, cloud.marks, -cloud.points)
    assert np.allclose(blend(origins(cloud, mirrored), mirrored, 0.25).points, cloud.points / 2)


def test_a_disc_covers_its_area_and_points_outside_touch_nothing():
    image = np.full((40, 40), QColor("white").rgb(), np.uint32)
    points = np.array([[20.3, 19.6], [-1e9, 5], [5, 1e9], [60, 60]], np.float32)
    draw_discs(image, points, np.zeros(4, np.int32), np.array([QColor("black").rgb()], np.uint32), 4.0, 1.0)
    ink = 1 - (image & 255) / 255
    assert ink.sum() == pytest.approx(np.pi * 4**2, rel=0.05)
    assert ink[14:26, 14:26].sum() == pytest.approx(ink.sum())


def test_an_svg_carries_the_letters_that_it_shows(cloud, tmp_path):
    save_figure(tmp_path / "map.svg", scene_figure(cloud, Camera(), SIZE.toSize(), THEMES["light"]))
    faces = re.findall(
        r"weight:(\d+);src:url\(data:font/woff;base64,(.*?)\)", (tmp_path / "map.svg").read_text("utf-8")
    )
    letters = {
        int(weight): {*map(chr, TTFont(io.BytesIO(base64.b64decode(face))).getBestCmap())} for weight, face in faces
    }
    assert letters == {400: {*"단어0123456789"}, 600: {*"단어1234567"}, 700: {*"단어0"}}
