"""Analyses kept by content and settings, so that a text goes through Kiwi once."""

import hashlib
import os
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from explorer import __version__
from explorer.core.messages import Message, UserError
from explorer.core.texts import Texts
from explorer.core.work import Progress, Work, to_the_end
from explorer.corpus.analysing import REVISION, analyse_until_stopped, resolved
from explorer.corpus.corpus import Analysis, AnalysisSettings, Corpus
from explorer.corpus.documents import Documents
from explorer.corpus.user_dictionary import with_user_words
from explorer.storage.archive import DAMAGE, Arrays, read_arrays, read_manifest, write_archive
from explorer.storage.corpus_records import pack_analysis, unpack_analysis
from explorer.storage.packing import Shelf

FOLDER_VARIABLE = "EXPLORER_ANALYSIS_CACHE"
LIMIT_BYTES = 2 << 30
_HASHED_AT_ONCE = 1 << 24


def corpus_of(documents: Documents, settings: AnalysisSettings | None = None) -> Work[Corpus]:
    """StopEarly during an `AnalysisProgress` gives the part done so far, as a corpus that `is_partial`."""
    settings = settings or AnalysisSettings()
    analysis = yield from analysed(documents.texts, replace(settings, user_words=()))
    return (yield from to_the_end(with_user_words(Corpus.of(documents, analysis), settings.user_words)))


def analysed(texts: Texts, settings: AnalysisSettings) -> Work[Analysis]:
    """An analysis that was stopped early is kept too, and taken up where it stopped."""
    settings = resolved(settings, texts)
    path = cache_folder() / (yield from _name(texts, settings))
    kept = yield from _load(path)
    if kept and kept.stopped_at is None:
        return kept
    analysis = yield from analyse_until_stopped(texts, settings, kept)
    yield from to_the_end(_store(path, analysis))
    return analysis


def cache_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or user_cache_path("embedding-explorer", appauthor=False) / "analyses")


def cache_size() -> int:
    """In bytes."""
    return sum(facts.st_size for _, facts in _files())


def clear_cache() -> None:
    for path, _ in _files():
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise UserError("Cannot remove {path}: {reason}.", path=path, reason=error.strerror) from error


def _name(texts: Texts, settings: AnalysisSettings) -> Work[str]:
    digest = hashlib.sha256(repr((_analyser(), settings, len(texts))).encode())
    for array in (texts.bounds, texts.data):
        for start in range(0, len(array), _HASHED_AT_ONCE):
            yield Progress(Message("Looking for an earlier analysis"))
            digest.update(array[start : start + _HASHED_AT_ONCE].data)
    return f"{digest.hexdigest()}.analysis"


@cache
def _analyser() -> tuple[object, ...]:
    return __version__, REVISION, version("kiwipiepy"), version("kiwipiepy_model")


def _load(path: Path) -> Work[Analysis | None]:
    with suppress(*DAMAGE, MemoryError), zipfile.ZipFile(path) as archive:
        arrays = yield from read_arrays(archive, Message("Looking for an earlier analysis"))
        analysis = unpack_analysis(read_manifest(archive), Shelf(arrays))
        with suppress(OSError):
            path.touch()  # The longest unused goes first.
        return analysis
    return None


def _store(path: Path, analysis: Analysis) -> Work[None]:
    """A cache that cannot be written only costs time later."""
    arrays: Arrays = {}
    record = pack_analysis(analysis, Shelf(arrays))
    with suppress(OSError, UserError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        yield from write_archive(path, record, arrays, Message("Keeping the analysis for next time"), private=True)
    room = LIMIT_BYTES
    for each, facts in sorted(_files(), key=lambda file: -file[1].st_mtime_ns):
        if facts.st_size <= room:
            room -= facts.st_size
        else:
            with suppress(OSError):
                each.unlink()


def _files() -> list[tuple[Path, os.stat_result]]:
    """With the drafts that a killed program left."""
    found = []
    with suppress(OSError):
        for path in cache_folder().glob("*.analysis*"):
            with suppress(OSError):  # another program has just removed it
                found.append((path, path.stat()))
    return found
