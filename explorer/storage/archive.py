"""The container of a project: a zip of one JSON manifest and NumPy arrays."""

import json
import lzma
import math
import threading
import zipfile
import zlib
from collections.abc import Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
import psutil
from numpy.lib import format as npy

from explorer.core.files import replacing
from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work, core_count

MANIFEST = "project.json"
_CHUNK = 1 << 20
_LARGEST_MANIFEST = 1 << 26

Arrays = dict[str, np.ndarray]

# What reading and unpacking raise on a file that is not as it was written.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, SyntaxError, TokenError),
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError, UserError),
)


@contextmanager
def fitting_in_memory(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise UserError("{name} does not fit in the free memory. Close other programs.", name=name) from error


def write_archive(
    path: Path, manifest: dict[str, Any], arrays: Arrays, stage: Message, smallest: bool = False, private: bool = False
) -> Work[None]:
    """`smallest` takes far longer, and is for files that are written once and shipped."""
    total, done = sum(array.nbytes for array in arrays.values()), 0
    with replacing(path, private) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(MANIFEST, "w") as member:
            member.write(json.dumps(manifest, ensure_ascii=False, indent=1).encode(errors="replace"))
        for name, array in arrays.items():
            packed = zipfile.ZIP_LZMA if smallest else zipfile.ZIP_DEFLATED
            is_noise = array.dtype.kind == "f" or array.ndim > 1  # Vectors, also rounded ones, hardly shrink.
            archive.compression = zipfile.ZIP_STORED if is_noise else packed
            array = np.ascontiguousarray(array)
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                npy.write_array_header_1_0(member, npy.header_data_from_array_1_0(array))
                data = array.reshape(-1).view(np.uint8)
                for start in range(0, len(data), _CHUNK):
                    yield Progress(stage, done / total)
                    done += member.write(data[start : start + _CHUNK].data)


def read_manifest(archive: zipfile.ZipFile) -> Any:
    with archive.open(MANIFEST) as member:
        return json.loads(member.read(_LARGEST_MANIFEST))


def read_arrays(archive: zipfile.ZipFile, stage: Message) -> Work[Arrays]:
    """On every core, the slowest to unpack first."""
    entries = [entry for entry in archive.infolist() if entry.filename.endswith(".npy")]
    total, read, cancelled = sum(entry.file_size for entry in entries), [0], threading.Event()

    def fill(member: IO[bytes], array: np.ndarray) -> None:
        data = array.reshape(-1).view(np.uint8)
        for start in range(0, len(data), _CHUNK):
            if cancelled.is_set():
                return
            size = min(_CHUNK, len(data) - start)
            data[start : start + size] = np.frombuffer(member.read(size), np.uint8, size)
            read.append(size)

    arrays, opened, free = {}, [], psutil.virtual_memory().available
    with ExitStack() as members, ThreadPoolExecutor(core_count()) as pool:
        try:
            for entry in sorted(entries, key=lambda entry: -entry.compress_size):
                member = members.enter_context(archive.open(entry))
                arrays[entry.filename.removesuffix(".npy")] = array = _empty_array(member, entry.file_size)
                opened.append((member, array))
            if total > free:  # Allocating alone would not fail; filling the arrays would end the program.
                raise MemoryError
            # Only once all are open: in Python 3.12 and 3.13, opening one seeks from wherever another has read to.
            unfinished = {pool.submit(fill, member, array) for member, array in opened}
            while unfinished:
                yield Progress(stage, sum(read) / total)
                done, unfinished = wait(unfinished, 0.05, FIRST_EXCEPTION)
                for call in done:
                    call.result()
        finally:
            cancelled.set()
    return arrays


def _empty_array(member: IO[bytes], size: int) -> np.ndarray:
    npy.read_magic(member)
    shape, fortran_order, dtype = npy.read_array_header_1_0(member)
    if dtype.kind not in "iuf" or fortran_order or math.prod(shape) * dtype.itemsize != size - member.tell():
        raise ValueError("not a plain array of the stated size")
    return np.empty(shape, dtype)
