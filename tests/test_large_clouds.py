from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF
from PySide6.QtSvg import QSvgRenderer
from scipy.ndimage import convolve

from explorer.figures.cloud import paint_cloud, warm_up
from explorer.figures.density import Density, Grid
from explorer.figures.export import save_figure, scene_figure
from explorer.figures.legend import group_colours
from explorer.figures.scene import Camera, Scene
from explorer.figures.theme import THEMES, load_fonts
from explorer.figures.viewport import Viewport
from explorer.kernels import raster
from explorer.maps.labels import worth_labelling
from explorer.maps.lasso import inside

SIZE, THEME = QSize(400, 300), THEMES["light"]


@pytest.fixture(scope="module")
def clumps(qapp):
    """Group 0 on the left, group 1 on the right, and a stray point in the corner."""
    load_fonts()
    groups = np.arange(200_000, dtype=np.int32) % 2
    points = np.random.default_rng(0).normal(size=(len(groups), 2)) * 0.1 + np.outer(groups - 0.5, (1, 0))
    points[-1] = 1, 0.7
    return Scene(["word"] * len(groups), groups, points=points.astype(np.float32))


def channels(image):
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 2::-1].astype(int)


def paint(scene, camera=None):
    image, viewport = (
        QImage(SIZE, QImage.Format.Format_RGB32),
        Viewport.fitting(scene, QSizeF(SIZE), camera or Camera()),
    )
    with QPainter(image) as painter:
        paint_cloud(painter, scene, viewport.pixels(scene.points), viewport, THEME)
    return channels(image), viewport


def colour_at(scene, x, y, reach=3):
    image, viewport = paint(scene)
    column, row = viewport.pixels(np.float32([[x, y]]))[0].astype(int)
    return image[row - reach : row + reach + 1, column - reach : column + reach + 1].mean(axis=(0, 1))


def hue(colour):
    ink = 255 - np.array(QColor(colour).getRgb()[:3] if isinstance(colour, str) else colour)
    return ink / np.linalg.norm(ink)


def test_shading_keeps_each_groups_colour_and_shows_density_and_strays(clumps):
    for x, name in zip((-0.5, 0.5), group_colours(clumps, THEME), strict=False):
        assert hue(colour_at(clumps, x, 0)) == pytest.approx(hue(name), abs=0.02)
    core, rim, outside = (colour_at(clumps, -0.5, y).sum() for y in (0, 0.2, 0.6))
    assert core + 60 < rim < outside == 3 * 255
    assert colour_at(clumps, 1, 0.7, reach=1).sum() < 3 * 250


@pytest.mark.parametrize("count", [300, 200_000])
def test_points_of_no_group_lie_beneath(clumps, count):
    points, groups = np.zeros((count, 2), np.float32), np.full(count, -1, np.int32)
    groups[-count // 10 :] = 1
    scene = replace(clumps, groups=groups, points=points)
    names = group_colours(scene, THEME)
    seen = hue(colour_at(scene, 0, 0, reach=0))
    assert seen @ hue(names[1]) > seen @ hue(names[-1])


def test_panning_moves_the_picture_and_changes_nothing_in_it(clumps):
    before, viewport = paint(clumps, Camera(zoom=2))
    after, _ = paint(clumps, Camera(x=-7 / viewport.scale, zoom=2))
    assert np.abs(after[:, 7:] - before[:, :-7]).mean() < 0.3 < np.abs(after - before).mean()


def test_shading_and_thinning_match_plain_numpy():
    pixels = np.random.default_rng(0).normal(30, 9, (20_000, 2)).astype(np.float32)
    grid = Grid.over(60, 60, np.zeros(2), 4)
    density = Density(grid, pixels, np.zeros(len(pixels), np.int32), np.uint32([0xFF000000, 0xFFFF0000]))
    edges = [
        corner + 4 * np.arange(count + 1) for corner, count in zip(grid.corner, (grid.columns, grid.rows), strict=True)
    ]
    counts = np.histogram2d(*pixels.T, edges)[0].T
    blurred = convolve(counts, np.outer([1, 4, 6, 4, 1], [1, 4, 6, 4, 1]) / 256)
    expected = 255 * (1 - blurred / (blurred + 0.6 * 10 * 16))
    np.testing.assert_allclose((density.shading(0xFFFFFFFF, 10, 1) & 255)[2:-2, 2:-2], expected[2:-2, 2:-2], atol=0.6)
    few, more = density.thinned(2), density.thinned(8)
    assert set(few) < set(more) and len(more) == pytest.approx(np.minimum(counts, 8).sum(), rel=0.06)


@pytest.mark.parametrize("zoom", [1, 4, 60])
def test_vector_figures_stay_small_and_look_as_on_screen(clumps, tmp_path, zoom):
    scene, camera = replace(clumps, has_long_labels=True, is_moving=True), Camera(x=0.5 * (zoom > 1), zoom=zoom)
    for name in ("map.svg", "map.pdf"):
        save_figure(tmp_path / name, scene_figure(scene, camera, SIZE, THEME))
        assert (tmp_path / name).stat().st_size < 2_500_000
    image = QImage(SIZE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        QSvgRenderer(str(tmp_path / "map.svg")).render(painter)
    screen = paint(scene, camera)[0]
    assert np.abs(channels(image) - screen).mean() < 0.3 * (255 - screen).mean()


def test_a_lasso_holds_the_points_of_its_circle(clumps):
    turns = np.linspace(0, 2.1 * np.pi, 400)
    held = inside(clumps.points, 0.15 * np.column_stack([np.cos(turns), np.sin(turns)]) + (0.5, 0))
    distances = np.linalg.norm(clumps.points - (0.5, 0), axis=1)
    assert set(np.flatnonzero(distances < 0.148)) < set(held) < set(np.flatnonzero(distances < 0.1501))


def test_warming_up_leaves_no_kernel_to_compile_on_the_windows_thread(clumps):
    warm_up()
    worth_labelling(paint(clumps)[1].pixels(clumps.points), 400.0, 300.0, np.zeros(2))
    entries = "draw_discs", "find_cells", "first_in_cells", "count_points", "thin_points", "shade"
    assert [len(getattr(raster, name).signatures) for name in entries] == [1] * len(entries)


def test_a_lasso_that_crosses_itself_holds_what_qt_says_it_does():
    random = np.random.default_rng(0)
    points = random.normal(size=(3000, 2)).astype(np.float32)
    for count in (3, 8, 100):
        corners = random.normal(size=(count, 2))
        outline = QPolygonF([QPointF(*corner) for corner in corners.tolist()])
        held = [outline.containsPoint(QPointF(*point), Qt.FillRule.WindingFill) for point in points.tolist()]
        assert inside(points, corners).tolist() == np.flatnonzero(held).tolist()
