"""Large numbers and spans of time as people say them."""

from explorer.core.messages import language, tr

_UNITS = {"en": ((1e9, "B"), (1e6, "M"), (1e3, "k")), "ko": ((1e8, "억"), (1e4, "만"))}


def rough(number: float) -> str:
    """Three figures at most: 1.66M, or 166만."""
    if number < 100_000:
        return f"{number:,.0f}"
    number = float(f"{number:.3g}")
    size, unit = next((size, unit) for size, unit in _UNITS[language()] if number >= size)
    return f"{number / size:,g}{unit}"


def duration(seconds: float, roughly: bool = False) -> str:
    if seconds < 9.95 and not roughly:
        return tr("{seconds:.1f} s", seconds=max(seconds, 0.1))
    if seconds < 90:
        return tr("{seconds:.0f} s", seconds=max(seconds, 1))
    if seconds < 90 * 60:
        return tr("{minutes:.0f} min", minutes=seconds / 60)
    return tr("{hours:,.1f} h", hours=seconds / 3600)


def time_left(seconds: float) -> str:
    return tr("{time} left", time=duration(seconds, roughly=True))


def memory(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 1):.0f} MB"
