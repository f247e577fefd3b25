import numpy as np

from explorer.core.messages import Message
from explorer.core.work import finish
from explorer.core.worker import in_own_process


def test_arrays_of_any_size_and_layout_cross_to_a_process_and_back():
    numbers = np.arange(600_000, dtype=np.float32).reshape(-1, 3)
    sent = [numbers, numbers.T, numbers[::2], numbers[:5], numbers[:0], np.frombuffer(numbers.tobytes(), np.uint8)]
    back = finish(in_own_process(Message("Reading the files"), list, sent))
    for one, other in zip(sent, back, strict=True):
        np.testing.assert_array_equal(other, one, strict=True)
    assert back[0].flags.writeable
