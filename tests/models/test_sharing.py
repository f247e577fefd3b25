"""Threads' own copies of the most used rows."""

import numpy as np
import pytest

from explorer.models import sharing
from explorer.models.sharing import SharedRows


@pytest.fixture
def shared(monkeypatch):
    monkeypatch.setattr(sharing, "core_count", lambda: 2)
    rows = SharedRows(5, 8, threads=3, copied=3)
    rows.rows[:] = 1
    return rows


def test_unrelated_changes_add_up_and_equal_ones_are_damped(shared):
    with shared.borrowed(0) as matrix, shared.borrowed(1):
        first, second = (shared.redirected(np.arange(5, dtype=np.int32), thread) for thread in (0, 1))
        matrix[first[0], 0] += 2
        matrix[second[0], 1] += 3
        matrix[first[1], 0] += 2
        matrix[second[1], 0] += 2
        matrix[first[2], 1] -= 1
        matrix[first[4], 0] += 2
        matrix[second[4], 0] += 2
        assert (shared.rows[:3] == 1).all()
    np.testing.assert_allclose(shared.rows[:, :2], [[3, 4], [4, 1], [1, 0], [1, 1], [5, 1]], atol=1e-6)


def test_one_thread_and_threads_beyond_the_cores_use_the_rows_themselves(shared):
    rows = np.arange(5, dtype=np.int32)
    assert np.array_equal(shared.redirected(rows, 2), rows)
    assert np.array_equal(SharedRows(5, 8, threads=1).redirected(rows, 0), rows)
