"""Where documents came from, and how they were read."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.corpus.reading.options import ReadOptions


@dataclass(frozen=True)
class Origin:
    paths: tuple[Path, ...]  # absolute or, out of a saved project, from the folder that holds them all
    options: "ReadOptions"  # as given: what was left out is guessed the same way again
    stamp: int | None = None  # of the files as they were read; a saved project has none

    @staticmethod
    def of(paths: Sequence[Path], options: "ReadOptions", stamp: int | None) -> "Origin":
        # Unlike `resolve`, this leaves a link its name, as reading does.
        return Origin(tuple(Path(os.path.abspath(path)) for path in paths), options, stamp)  # noqa: PTH100

    @property
    def is_absolute(self) -> bool:
        return self.paths[0].is_absolute()

    def without_folders(self) -> "Origin | None":
        """Fit to share: nothing above the folder that holds them all. None if there is no such folder."""
        if not self.is_absolute:
            return self
        if len({path.anchor for path in self.paths}) > 1:
            return None
        folder = os.path.commonpath([path.parent for path in self.paths])
        return replace(self, paths=tuple(path.relative_to(folder) for path in self.paths))
