"""The files behind the given paths: folders walked, archives listed, compression undone."""

import bz2
import gzip
import lzma
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

from explorer.core.messages import UserError
from explorer.corpus.reading import limits
from explorer.corpus.reading.decoding import guess_encoding

FORMATS = {
    "text": (".txt", ".text", ".md", ".markdown"),
    "delimited": (".csv", ".tsv"),
    "workbook": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "json": (".json", ".jsonl", ".ndjson"),
}
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
EXTENSIONS = (*(suffix for suffixes in FORMATS.values() for suffix in suffixes), ".zip", *_DECOMPRESSORS)
_OFFICE_DOCUMENTS = (".pdf", ".hwp", ".hwpx", ".doc", ".docx", ".odt", ".rtf", ".ppt", ".pptx")
_OTHER_ARCHIVES = (".tar", ".tgz", ".7z", ".rar", ".alz", ".egg")
_DAMAGE = (EOFError, NotImplementedError, UnicodeError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)
_BLOCK_BYTES = 1 << 18
_TELLING_BYTES = 1 << 25
_ZIP_UTF8_NAME = 0x800


@dataclass(eq=False)
class Source:
    path: PurePath  # an archive counts as a folder
    size: int
    open: Callable[[], IO[bytes]]
    named: bool  # given by the user, not found in a folder or an archive
    position: int = 0  # how much of `size` has been read
    unpacked: int = 0

    @property
    def name(self) -> str:
        return readable(self.path.name)

    @property
    def suffix(self) -> str:
        """The extension under any compression."""
        path = self.path.with_suffix("") if self.path.suffix.lower() in _DECOMPRESSORS else self.path
        return path.suffix.lower()

    @property
    def format(self) -> str | None:
        known = next((name for name, suffixes in FORMATS.items() if self.suffix in suffixes), None)
        has_extension = re.fullmatch(r"\.\d?[a-z][a-z0-9]*", self.suffix)
        return known or ("text" if self.named or not has_extension else None)

    @property
    def expected_size(self) -> int:
        """Unpacked. A compressed file does not state it, so it is judged by the part read, once that is long."""
        return self.unpacked * self.size // self.position if self.unpacked > _TELLING_BYTES else self.unpacked

    def blocks(self) -> Generator[bytes, None, None]:
        decompress = _DECOMPRESSORS.get(self.path.suffix.lower())
        self.unpacked = 0
        with explained(self.name), self.open() as file, decompress(file) if decompress else file as stream:
            while block := stream.read(_BLOCK_BYTES):
                self.position = file.tell()
                self.unpacked += len(block)
                yield block


def readable(name: str) -> str:
    return unicodedata.normalize("NFC", name).encode("utf-8", "replace").decode()


def find_sources(paths: Sequence[Path], archives: ExitStack) -> list[Source]:
    """Every file, once, in the order given and by name within a folder."""
    files: dict[Path, bool] = {}
    for given in paths:
        path = Path(os.path.abspath(given))  # noqa: PTH100 (unlike `resolve`, it leaves a link its name)
        with explained(readable(str(given))):
            files |= dict.fromkeys(_files_in(path), False) if path.is_dir() else {path: True}
    sources, total = [], 0
    for file, named in files.items():
        for source in sources_in(file, named, archives):
            total += source.size
            limits.check_size(readable(file.name), total, limits.TOTAL_BYTES)
            sources.append(source)
    return sources


def stamp_of(paths: Sequence[Path]) -> int | None:
    """Changes with any file that would be read. None if one is missing."""
    try:
        files = [
            file
            for path in paths
            for file in (_files_in(path) if path.is_dir() else [path])
            if file is path or file.name.lower().endswith(EXTENSIONS)
        ]
        return hash(tuple((facts.st_size, facts.st_mtime_ns) for facts in map(Path.stat, files)))
    except OSError:
        return None


def sources_in(file: Path, named: bool, archives: ExitStack) -> list[Source]:
    """The file itself, or an archive's members."""
    with explained(readable(str(file))):
        size, suffix = file.stat().st_size, file.suffix.lower()
        if suffix == ".zip":
            return members_of(file, archives.enter_context(zipfile.ZipFile(file)))
    if named and suffix in _OFFICE_DOCUMENTS:
        raise UserError(
            "{name} is a {kind} document, which cannot be read. Save its text as a .txt file and open that.",
            name=readable(file.name),
            kind=suffix[1:].upper(),
        )
    source = Source(file, size, lambda: file.open("rb"), named)
    if named and source.suffix in _OTHER_ARCHIVES:
        raise UserError("{name} is not a zip archive. Unpack it and open the folder.", name=source.name)
    return [source]


def _files_in(folder: Path, parents: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if folder.resolve() in parents:  # a link that leads back up
        return
    for path in sorted(folder.iterdir(), key=lambda path: _natural_order(path.name)):
        if _hidden(path.name):
            continue
        if path.is_dir():
            yield from _files_in(path, parents | {folder.resolve()})
        elif path.is_file() or not path.exists():  # a broken link is reported, not passed over
            yield path


def members_of(path: Path, archive: zipfile.ZipFile) -> list[Source]:
    sources = []
    members = _named([member for member in archive.infolist() if not member.is_dir()])
    for name, member in sorted(members, key=lambda pair: _natural_order(pair[0])):
        parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
        if any(map(_hidden, parts)):
            continue
        if member.flag_bits & 1:
            raise UserError("{name} is locked with a password. Save a copy without one.", name=readable(path.name))
        place = PurePath(path.with_suffix(""), *parts)
        sources.append(Source(place, member.file_size, partial(archive.open, member), False))
    return sources


def _named(members: list[zipfile.ZipInfo]) -> list[tuple[str, zipfile.ZipInfo]]:
    """Without the UTF-8 flag zipfile assumes CP437, but macOS writes UTF-8 and Korean Windows CP949."""
    raw = {member: member.orig_filename.encode("cp437") for member in members if not member.flag_bits & _ZIP_UTF8_NAME}
    encoding = guess_encoding(b"\n".join(raw.values()), ("utf_8", "cp949")) or "cp437"
    return [(raw[member].decode(encoding) if member in raw else member.filename, member) for member in members]


def _hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"  # "~$" marks Excel's lock on an open workbook


def _natural_order(name: str) -> tuple[list[int | str], str]:
    """2.txt comes before 10.txt."""
    parts = re.split(r"(\d+)", readable(name).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


@contextmanager
def explained(name: str) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        raise UserError("{name} was not found. Check the name and the folder.", name=name) from None
    except (OSError, *_DAMAGE) as error:
        if isinstance(error, OSError) and error.errno:  # gzip and bz2 report damage as an OSError with no number
            raise UserError(
                "{name} cannot be read ({cause}). Check its permissions, and close any program that has it open.",
                name=name,
                cause=error.strerror,
            ) from None
        raise UserError(
            "{name} is damaged or packed in an unknown way. Download it again, or unpack it and open the contents.",
            name=name,
        ) from None
