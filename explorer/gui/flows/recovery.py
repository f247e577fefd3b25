"""Keeps a copy of unsaved models on the disk, for the launch after a crash."""

import logging
import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path
from shutil import rmtree

from PySide6.QtCore import QLockFile

from explorer.core.messages import Message
from explorer.core.work import Work
from explorer.gui.flows.flow import Flow
from explorer.gui.flows.projects import Projects
from explorer.gui.jobs import Job, Jobs
from explorer.gui.state import State
from explorer.storage.project import SUFFIX, Project, open_project, save_project

_COPY = "unsaved" + SUFFIX


def _lock(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # Stale only when its process has gone, however long that runs.
    return lock


class Recovery(Flow):
    """Each window has a folder, locked while it lives."""

    def __init__(self, state: State, jobs: Jobs, projects: Projects, root: Path) -> None:
        super().__init__(state, jobs)
        self._projects, self._root = projects, root
        self._folder = root / secrets.token_hex(6)
        self._lock = _lock(self._folder)
        self._has_changed = False
        state.watch(self, self._refresh, "models", "bookmarks", "is_modified")

    def abandoned(self) -> list[Path]:
        """The copies that ended windows left behind, newest first."""
        found = []
        for folder in self._root.glob("*"):
            if folder != self._folder and (lock := _lock(folder)).tryLock(0):
                lock.unlock()
                found.append(folder / _COPY) if (folder / _COPY).exists() else self.forget(folder / _COPY)
        return sorted(found, key=lambda copy: -copy.stat().st_mtime)

    def recover(self, copy: Path) -> None:
        work = open_project(copy, Message("Recovering unsaved work"))
        self.jobs.start("open", Job(work, partial(self._adopt, copy), quiet=True))

    def forget(self, copy: Path) -> None:
        rmtree(copy.parent, ignore_errors=True)

    def discard(self) -> None:
        self._lock.unlock()
        self.forget(self._folder / _COPY)

    def _adopt(self, copy: Path, project: Project) -> None:
        self._projects.show(project)
        with suppress(OSError):
            copy.replace(self._own_copy())
            self.forget(copy)

    def _own_copy(self) -> Path:
        self._root.mkdir(0o700, parents=True, exist_ok=True)
        self._folder.mkdir(0o700, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        return self._folder / _COPY

    def _refresh(self) -> None:
        self._has_changed = True
        self._write_next()

    def _write_next(self, _: None = None) -> None:
        """One write at a time, so that models that come quickly cannot keep cancelling it."""
        if self.jobs["recovery"] or not self._has_changed:
            return
        self._has_changed = False
        if self.state.is_modified and self.state.models:
            work = self._write(self._projects.project)
            self.jobs.start("recovery", Job(work, self._write_next, failed=_log, quiet=True))
        else:
            self.discard()

    def _write(self, project: Project) -> Work[None]:
        yield from save_project(project, self._own_copy())


def _log(error: Exception) -> None:
    logging.getLogger(__name__).warning("No recovery copy was written: %s", error)
