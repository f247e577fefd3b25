"""Files to documents.

sources (files, folders, archives) → text_file → delimited, workbooks or records → a `Table` a file → collection.
"""

from explorer.corpus.reading.documents import pasted_documents, read_documents
from explorer.corpus.reading.options import NO_HEADER, ONE_COLUMN, ReadOptions
from explorer.corpus.reading.previews import Preview, preview
from explorer.corpus.reading.sources import EXTENSIONS

__all__ = [
    "EXTENSIONS",
    "NO_HEADER",
    "ONE_COLUMN",
    "Preview",
    "ReadOptions",
    "pasted_documents",
    "preview",
    "read_documents",
]
