"""A scene to pan, zoom, hover over and click. It glides from each scene to the next."""

import math
import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import (
    QEvent,
    QMetaMethod,
    QPointF,
    QRectF,
    QSignalBlocker,
    QSizeF,
    Qt,
    QTimer,
    Signal,
    SignalInstance,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from explorer.core.messages import tr
from explorer.figures.lettering import Label
from explorer.figures.painting import paint_hover, paint_lasso, paint_scene
from explorer.figures.scene import Camera, Scene, blend, origins
from explorer.figures.viewport import Viewport
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import passing_menu
from explorer.gui.widgets.figure import add_saving
from explorer.maps.lasso import inside

_GLIDE_SECONDS = 0.55
_LONGEST_STEP_SECONDS = 0.5
_BUSY_FRAME_MILLISECONDS = 33
_ZOOMS = (0.5, 400.0)
_CLOSEST_FRAMING = 5.0
_REACH = 9  # pixels from a point that still count as on it
_PAN_KEYS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1.5, Qt.Key.Key_Equal: 1.5, Qt.Key.Key_Minus: 1 / 1.5}


class _Glide:
    def __init__(self, seconds: float = 0, eased: bool = True) -> None:
        self._began, self._seconds, self._eased = time.monotonic(), seconds, eased

    @property
    def share(self) -> float:
        share = min(1.0, (time.monotonic() - self._began) / self._seconds) if self._seconds else 1.0
        return share * share * (3 - 2 * share) if self._eased else share


class MapView(QWidget):
    word_clicked = Signal(str)
    hover_changed = Signal()
    camera_moved = Signal(object)  # by the person, or to frame the marks
    document_clicked = Signal(int)
    lassoed = Signal(object)  # the cloud's points inside
    menu_wanted = Signal(object, object)  # the word or None, and the place on the screen

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name, mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene = self._shown = Scene()
        self._origins = self.scene.points
        self._magnification = 1.0
        self._held: Camera | None = None
        self.camera = self._seen_from = self._camera_from = Camera()
        self.labels: list[Label] = []
        self.hovered: int | None = None
        self._scene_glide, self._camera_glide = _Glide(), _Glide()
        self._scene_came = 0.0
        self._follows_marks = True
        self._picture: QImage | None = None
        self._pressed_at: QPointF | None = None
        self._is_dragging = False
        self.drags_lasso = False  # or else only with Shift
        self._lasso: list[QPointF] = []
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._redraw)

    @property
    def viewport(self) -> Viewport:
        return Viewport.fitting(self._shown, self._room, self._seen_from)

    @property
    def chosen_camera(self) -> Camera | None:
        """None while the view frames the marks by itself."""
        return self._held if self._follows_marks else self.camera

    @property
    def _room(self) -> QSizeF:
        return QSizeF(self.size()) / self._magnification

    def magnify(self, factor: float) -> None:
        """Larger type and points, for an audience."""
        if factor != self._magnification:
            self._magnification = factor
            self._redraw()

    @property
    def is_still(self) -> bool:
        return self._picture is not None and not self._timer.isActive()

    def show_scene(self, scene: Scene) -> None:
        now, same_words = time.monotonic(), scene.words is self.scene.words
        if scene.is_moving and self.scene.is_moving:
            # Each step lasts until the next is due, so that the motion never stops.
            self._scene_glide = _Glide(min(1.3 * (now - self._scene_came), _LONGEST_STEP_SECONDS), eased=False)
        else:
            self._scene_glide = _Glide(_GLIDE_SECONDS if same_words and len(self.scene.points) else 0)
        if not (same_words and np.array_equal(scene.rows, self.scene.rows)):  # type: ignore[arg-type]
            self.labels, self._follows_marks = [], self._follows_marks or not scene.is_moving
        if not same_words:
            self.labels, self._follows_marks = [], True
            self.camera = self._seen_from = self._camera_from = Camera()
        self._origins, self.scene, self._scene_came, self.hovered = origins(self._shown, scene), scene, now, None
        if self._follows_marks:
            self._fly_to(self._framing())
        if not self._timer.isActive():
            self._redraw()

    def follow_marks(self, held: Camera | None = None) -> None:
        """Bring the marked words into view, or else this camera's, and keep it so until the person moves the map."""
        self._follows_marks, self._held = True, held
        self._fly_to(self._framing())

    def look_from(self, camera: Camera, glide: bool = False) -> None:
        """Tells nobody, so that two views can follow each other."""
        self._follows_marks = False
        with QSignalBlocker(self):
            self._fly_to(camera, _GLIDE_SECONDS if glide else 0)

    def fit(self) -> None:
        self._follows_marks = False
        self._fly_to(Camera())

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """At once about a point, or else smoothly about the centre."""
        self._follows_marks = False
        camera = self.camera if about is None else self._seen_from
        zoom = min(max(camera.zoom * factor, _ZOOMS[0]), _ZOOMS[1])
        if about is None:
            self._fly_to(replace(camera, zoom=zoom), 0.2)
            return
        offset = (
            (about - QRectF(self.rect()).center())
            / self._magnification
            * (1 - camera.zoom / zoom)
            / self.viewport.scale
        )
        self._fly_to(Camera(camera.x + offset.x(), camera.y - offset.y(), zoom), 0)

    def add_actions(self, menu: QMenu) -> None:
        menu.addAction(tr("Show the whole map"), self.fit)
        add_saving(menu, self)

    def point_at(self, place: QPointF) -> int | None:
        place = place / self._magnification
        for label in self.labels:
            if QRectF(*label.box).contains(place):
                return label.point
        pixels = self.viewport.pixels(self._shown.points).view(np.complex64).ravel()
        distances = np.abs(pixels - np.complex64(complex(place.x(), place.y())))
        distances[self._shown.cloud_size :] -= _REACH / 2  # A mark is drawn larger, and over the cloud.
        return int(distances.argmin()) if distances.min(initial=math.inf) <= _REACH else None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture is None or self._picture.size() != self.size() * self.devicePixelRatio():
            self._picture = self._paint_frame()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().canvas)  # At a fractional scale the picture can fall a pixel short.
            painter.drawImage(0, 0, self._picture)
            if self._lasso:
                paint_lasso(painter, self._lasso, theme())
            elif self.hovered is not None and self.hovered < len(self._shown.points):
                painter.scale(self._magnification, self._magnification)
                paint_hover(painter, self._shown, self.hovered, self.viewport, theme())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # What floats over the map has come or gone.
            self._redraw()
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position())
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.setAccepted(event.button() == Qt.MouseButton.LeftButton)
        if event.isAccepted():
            self._pressed_at, self._is_dragging = event.position(), False
            wants_lasso = self.drags_lasso or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._lasso = [event.position()] if wants_lasso and self._is_heard(self.lassoed) else []

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            self._hover(self.point_at(event.position()))
            return
        moved = event.position() - self._pressed_at
        if self._is_dragging or moved.manhattanLength() >= QApplication.startDragDistance() / 2:
            self._pressed_at, self._is_dragging = event.position(), True
            if self._lasso:
                self._lasso.append(event.position())
                self.update()
            else:
                self.setCursor(Qt.CursorShape.ClosedHandCursor)
                self._pan(moved, 0)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click = self._pressed_at is not None and not self._is_dragging
        lasso, self._lasso, self._pressed_at = self._lasso, [], None
        self.unsetCursor()
        self.update()
        if len(lasso) > 2:
            pixels = self.viewport.pixels(self._shown.points[: self._shown.cloud_size])
            corners = np.array([(corner.x(), corner.y()) for corner in lasso]) / self._magnification
            self.lassoed.emit(inside(pixels, corners))
        if was_click and (point := self.point_at(event.position())) is not None:
            self._follows_marks = False  # The word is under the pointer; the map must not slide away from it.
            if (documents := self._shown.documents) is None:
                self.word_clicked.emit(self._shown.word(point))
            elif documents[point] >= 0:
                self.document_clicked.emit(int(documents[point]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.point_at(event.position()) is None:
            self.fit()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        point = self.point_at(QPointF(event.pos())) if self._shown.documents is None else None
        if not self._is_heard(self.menu_wanted):
            menu = passing_menu(self)
            self.add_actions(menu)
            menu.popup(event.globalPos())
        self.menu_wanted.emit(None if point is None else self._shown.word(point), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _PAN_KEYS:
            self._pan(QPointF(*_PAN_KEYS[key]) * 80, 0.12)
        elif key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key])
        elif key in (Qt.Key.Key_0, Qt.Key.Key_Home):
            self.fit()
        else:
            super().keyPressEvent(event)

    def _is_heard(self, signal: SignalInstance) -> bool:
        return self.isSignalConnected(QMetaMethod.fromSignal(signal))

    def _framing(self) -> Camera:
        if self._held:
            return self._held
        if self.scene.is_moving or not (self.scene.cloud_size and self.scene.is_dimmed):
            return Camera()
        marks = self.scene.points[self.scene.cloud_size :]
        low, high = marks.min(axis=0), marks.max(axis=0)
        spread = (high - low) * Viewport.fitting(self.scene, self._room, Camera()).scale * self._magnification + 1
        zoom = min(0.62 * self.width() / spread[0], 0.62 * self.height() / spread[1], _CLOSEST_FRAMING)
        # A small map is legible as it stands.
        zoom = min(zoom, math.sqrt(self.scene.cloud_size / 100))
        x, y = ((low + high) / 2).tolist()
        return Camera(x, y, float(zoom)) if zoom > 1.15 else Camera()

    def _pan(self, pixels: QPointF, seconds: float) -> None:
        self._follows_marks = False
        camera, step = self._seen_from, pixels / (self.viewport.scale * self._magnification)
        self._fly_to(replace(camera, x=camera.x - step.x(), y=camera.y + step.y()), seconds)

    def _fly_to(self, camera: Camera, seconds: float = _GLIDE_SECONDS) -> None:
        camera = replace(camera, x=min(max(camera.x, -1.2), 1.2), y=min(max(camera.y, -1.2), 1.2))
        if camera != self.camera:
            self._camera_from, self.camera, self._camera_glide = self._seen_from, camera, _Glide(seconds)
            if not seconds:
                self._seen_from = camera
            self.hovered = None
            self._redraw()
            self.camera_moved.emit(camera)

    def _hover(self, point: int | None) -> None:
        if point != self.hovered:
            self.hovered = point
            self.hover_changed.emit()
            self.unsetCursor() if point is None else self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.update()

    def _redraw(self) -> None:
        self._picture = None
        self.update()

    def _paint_frame(self) -> QImage:
        began, scene_share, camera_share = time.monotonic(), self._scene_glide.share, self._camera_glide.share
        self._shown = blend(self._origins, self.scene, scene_share)
        self._seen_from = self._camera_from.towards(self.camera, camera_share)
        picture = QImage(self.size() * self.devicePixelRatio(), QImage.Format.Format_RGB32)
        picture.setDevicePixelRatio(self.devicePixelRatio())
        picture.fill(theme().canvas)
        keep = [label.point for label in self.labels if label.point < self._shown.cloud_size]
        children = self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        shrinking = QTransform.fromScale(1 / self._magnification, 1 / self._magnification)
        boxes = (shrinking.mapRect(child.geometry()) for child in children if child.isVisible())
        covered = [(box.x(), box.y(), box.width(), box.height()) for box in boxes]
        with QPainter(picture) as painter:
            painter.scale(self._magnification, self._magnification)
            keep = keep if self.scene.is_moving else []
            self.labels = paint_scene(painter, self._shown, self.viewport, theme(), keep, covered)
        if min(scene_share, camera_share) < 1:
            # While work goes on behind the picture, painting takes no more than a third of a core.
            rest = 2000 * (time.monotonic() - began) if self.scene.is_moving else 0
            self._timer.start(round(min(max(_BUSY_FRAME_MILLISECONDS, rest), 60)) if rest else 4)
        return picture
