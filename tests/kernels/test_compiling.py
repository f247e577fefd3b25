import os
import time

import pytest

from explorer.kernels import compiling


def double(number):
    return 2 * number


def compilations():
    """That a new process would need, given that it gets the right answers."""
    kernel = compiling.kernel(double)
    assert (kernel(21), kernel(0.25)) == (42, 0.5)
    return kernel.stats.cache_misses.total()


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-100], lambda data: data[:500] + bytes(900) + data[1400:]]
)
def test_a_damaged_kernel_is_compiled_once_more(tmp_path, monkeypatch, damage):
    monkeypatch.setattr(compiling, "FOLDER", tmp_path / "kernels")
    assert (compilations(), compilations()) == (2, 0)
    path, _ = (tmp_path / "kernels").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert (compilations(), compilations()) == (1, 0)


def test_kernels_run_without_a_cache_that_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(compiling, "FOLDER", tmp_path / "file" / "kernels")
    assert (compilations(), compilations()) == (2, 2)


def test_only_versions_unused_for_a_month_are_dropped(tmp_path):
    for name, days in {"own": 90, "recent": 29, "old": 31}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "kernel").touch()
        os.utime(tmp_path / name, (time.time() - days * 86400,) * 2)
    compiling._drop_unused_versions(tmp_path / "own")
    assert sorted(path.parent.name for path in tmp_path.glob("*/kernel")) == ["own", "recent"]
