"""Whole frames of the map, labels on, while it is panned and hovered over. Prints a Markdown table of milliseconds.

Usage: python benchmarks/frames.py [--points 10000 100000 1000000] [--size 1250 860]
"""

import argparse
import time
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from explorer.figures import cloud
from explorer.figures.scene import Scene, framed
from explorer.figures.theme import load_fonts
from explorer.gui.widgets.map_view import MapView

FRAMES = 40
ZOOMS = (1, 3, 10, 50)
LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton


def scene_of(count: int) -> Scene:
    """Three hundred clumps of many sizes in nine colours, and made-up Korean words."""
    random = np.random.default_rng(0)
    centres, widths = random.uniform(-1, 1, (300, 2)) * (1.4, 1), random.uniform(0.02, 0.12, (300, 1))
    clumps = random.integers(300, size=count)
    points = centres[clumps] + widths[clumps] * random.normal(size=(count, 2))
    words = random.integers(0xAC00, 0xD7A4, (count, 3), np.uint32).view("U3").ravel().tolist()
    return Scene(words, (clumps % 9).astype(np.int32), points=framed(points, points))


def send(view: MapView, kind: QEvent.Type, place: QPointF, held: Qt.MouseButton) -> None:
    button = NONE if kind == QEvent.Type.MouseMove else LEFT
    QApplication.sendEvent(view, QMouseEvent(kind, place, place, button, held, Qt.KeyboardModifier.NoModifier))


def moves(view: MapView, held: Qt.MouseButton, clock: Callable[[], float]) -> str:
    """The median and the 95th percentile, from the pointer's move to the end of painting."""
    seconds = []
    for turn in np.linspace(0, 2 * np.pi, FRAMES):
        began = clock()
        send(view, QEvent.Type.MouseMove, QPointF(400 + 150 * np.sin(turn), 450 - 150 * np.cos(turn)), held)
        view.repaint()
        seconds.append(clock() - began)
    return "{:.1f} ({:.1f})".format(*1000 * np.quantile(seconds, [0.5, 0.95]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", nargs="+", type=int, default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--size", nargs=2, type=int, default=[1250, 860], help="the map's share of a 1920×1080 window")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter

    application = QApplication(["frames", "-platform", "offscreen"])
    load_fonts()
    cloud.warm_up()
    print("| Points | " + " | ".join(f"Panning at {zoom}×" for zoom in ZOOMS) + " | Hovering |")
    print("|---" * (len(ZOOMS) + 2) + "|")
    for count in options.points:
        view, cells = MapView("Map"), []
        view.resize(*options.size)
        view.show_scene(scene_of(count))
        view.show()
        application.processEvents()
        hovering = moves(view, NONE, clock)
        for zoom in ZOOMS:
            view.zoom(zoom / view.camera.zoom, QPointF(view.rect().center()))
            send(view, QEvent.Type.MouseButtonPress, QPointF(400, 300), LEFT)
            cells.append(moves(view, LEFT, clock))
            send(view, QEvent.Type.MouseButtonRelease, QPointF(400, 300), NONE)
        print(f"| {count:,} | {' | '.join(cells)} | {hovering} |", flush=True)


if __name__ == "__main__":
    main()
