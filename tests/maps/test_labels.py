from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from explorer.maps.labels import Canvas, boxes_around, worth_labelling

labels = st.tuples(st.floats(-50, 250), st.floats(-50, 150), st.floats(1, 90), st.floats(1, 25))


def overlap(one, other, margin=0):
    return all(one[i] - margin < other[i] + other[i + 2] and other[i] - margin < one[i] + one[i + 2] for i in (0, 1))


@given(st.lists(labels, min_size=10, max_size=60), st.sampled_from([0, 3.5]))
def test_labels_stay_inside_and_never_overlap(wanted, margin):
    canvas, blocked = Canvas(200.5, 100), (-10, 40, 60, 20)
    canvas.block(blocked)
    placed = [box for label in wanted if (box := canvas.claim(boxes_around(*label, (2, 10), 8), margin))]
    assert all(x >= 0 and y >= 0 and x + width <= 200.5 and y + height <= 100 for x, y, width, height in placed)
    assert not any(overlap(one, other, margin) for one, other in combinations([blocked, *placed], 2))


def test_a_label_goes_above_its_point_and_then_around_it():
    canvas = Canvas(200, 200)
    found = [canvas.claim(boxes_around(100, 100, 20, 10, [16], 4)) for _ in range(5)]
    assert found == [(90, 74, 20, 10), (116, 95, 20, 10), (90, 116, 20, 10), (64, 95, 20, 10), None]


def test_thinning_keeps_the_first_points_in_view_and_zooming_in_admits_more():
    points, origin = np.random.default_rng(0).uniform(-100, 500, (20_000, 2)).astype(np.float32), np.zeros(2)
    far, near = (worth_labelling(points * zoom, 400, 300, origin) for zoom in (1, 4))
    in_view = np.flatnonzero(((points >= 0) & (points < (400, 300))).all(1))
    assert far[0] == in_view[0] and set(far) < set(in_view) and (np.diff(far) > 0).all()
    assert len(near) > 5 * ((points[far] < (100, 75)).all(1)).sum()


def test_panning_keeps_the_same_candidates():
    points, shift = np.random.default_rng(0).uniform(0, 400, (5000, 2)).astype(np.float32), np.float32([13, -7])
    inner = set(np.flatnonzero((abs(points - 200) < 140).all(1)))
    before, after = worth_labelling(points, 400, 400, shift * 0), worth_labelling(points + shift, 400, 400, shift)
    assert set(before) & inner == set(after) & inner != set()
