"""What was left out on the way to a word's senses."""

from collections.abc import Iterator

from explorer.core.messages import Message
from explorer.encoders.reader import Reading
from explorer.senses.uses import Uses


def notes_on(uses: Uses, reading: Reading) -> Iterator[Message]:
    if (shown := len(uses.sentences)) < uses.total:
        yield Message("An even sample of {shown:,} of its {total:,} occurrences.", shown=shown, total=uses.total)
    if reading.shortened:
        yield Message(
            "{count:,} {count:sentence is/sentences are} too long for this model, which read the part around the word.",
            count=reading.shortened,
        )
