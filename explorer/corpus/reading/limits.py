"""The largest input that is read."""

from explorer.core.messages import UserError

GB = 1 << 30
TOTAL_BYTES = 4 * GB  # all the files together, unpacked
PARSED_WHOLE_BYTES = 1 * GB  # a workbook unpacked, or one JSON value
DOCUMENT_CHARACTERS = 100_000_000


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise UserError(
            "{name} takes the data past the limit of {limit:g} GB, unpacked. Open a smaller part of it.",
            name=name,
            limit=limit / GB,
        )


def check_length(name: str, characters: int) -> None:
    if characters > DOCUMENT_CHARACTERS:
        raise UserError(
            "{name} has a document of more than {limit:,} characters. "
            "Break it into lines and read a document from each line.",
            name=name,
            limit=DOCUMENT_CHARACTERS,
        )
