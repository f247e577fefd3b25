"""Work that another process can import."""

from explorer.core.messages import Message
from explorer.core.work import Progress, StopEarly

_steps = []


def count(limit):
    _steps.clear()
    for number in range(limit):
        _steps.append(number)
        try:
            yield Progress(Message("Counting"), number)
        except StopEarly:
            return number
    return limit


def steps_taken():
    return len(_steps)
