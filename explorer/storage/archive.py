"""The container of a project: a zip of one JSON manifest and NumPy arrays."""

import json
import math
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from explorer.core.files import replacing
from explorer.core.messages import Message
from explorer.core.work import Progress, Work

MANIFEST = "project.json"
_CHUNK = 1 << 20
_LARGEST_MANIFEST = 1 << 26

Arrays = dict[str, np.ndarray]


def write_archive(path: Path, manifest: dict[str, Any], arrays: Arrays, smallest: bool) -> Work[None]:
    """`smallest` takes far longer, and is for files that are written once and shipped."""
    stage = Message("Saving {name}", name=path.name)
    total, done = sum(array.nbytes for array in arrays.values()), 0
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(MANIFEST, "w") as member:
            member.write(json.dumps(manifest, ensure_ascii=False, indent=1).encode())
        for name, array in arrays.items():
            packed = zipfile.ZIP_LZMA if smallest else zipfile.ZIP_DEFLATED
            archive.compression = zipfile.ZIP_STORED if array.dtype.kind == "f" else packed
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
    entries = [entry for entry in archive.infolist() if entry.filename.endswith(".npy")]
    total, done = sum(entry.file_size for entry in entries), 0
    arrays = {}
    for entry in entries:
        with archive.open(entry) as member:
            array = _empty_array(member, entry.file_size)
            data = array.reshape(-1).view(np.uint8)
            for start in range(0, len(data), _CHUNK):
                yield Progress(stage, done / total)
                size = min(_CHUNK, len(data) - start)
                data[start : start + size] = np.frombuffer(member.read(size), np.uint8, size)
                done += size
        arrays[entry.filename.removesuffix(".npy")] = array
    return arrays


def _empty_array(member: IO[bytes], size: int) -> np.ndarray:
    npy.read_magic(member)
    shape, fortran_order, dtype = npy.read_array_header_1_0(member)
    if dtype.kind not in "iuf" or fortran_order or math.prod(shape) * dtype.itemsize != size - member.tell():
        raise ValueError("not a plain array of the stated size")
    return np.empty(shape, dtype)
