"""Refuse a model that cannot fit, before the system starts to swap."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from explorer.core.messages import UserError


@contextmanager
def memory_for(size: int) -> Iterator[None]:
    """Guards the allocation of a model that will take this many bytes at its peak."""
    refusal = UserError(
        "This model needs about {size:,.1f} GB of memory, more than this computer can give. "
        "Lower the dimensions or raise the minimum count.",
        size=size / 1e9,
    )
    # Unix promises memory that it does not have; Windows, which has no sysconf, fails the allocation instead.
    if hasattr(os, "sysconf") and size > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
        raise refusal
    try:
        yield
    except MemoryError:
        raise refusal from None
