"""Other tools' vector files, in and out."""

from explorer.storage.vectors.export import EXPORT_FORMATS, export_model, export_vectors, written_files
from explorer.storage.vectors.opening import VECTOR_EXTENSIONS, is_vector_file, open_vectors

__all__ = [
    "EXPORT_FORMATS",
    "VECTOR_EXTENSIONS",
    "export_model",
    "export_vectors",
    "is_vector_file",
    "open_vectors",
    "written_files",
]
