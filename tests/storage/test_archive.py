import threading
import zipfile

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import finish
from explorer.storage.archive import read_arrays, write_archive


def test_no_member_is_opened_while_another_is_being_read(tmp_path):
    """Python 3.12 and 3.13 would now and then call a sound project damaged."""
    threads = []

    class Watched(zipfile.ZipFile):
        def open(self, *arguments):
            threads.append(set(threading.enumerate()))
            return super().open(*arguments)

    arrays = {str(number): np.arange(number, 5000) for number in range(5)}
    finish(write_archive(tmp_path / "a.zip", {}, arrays, Message("Saving")))
    with Watched(tmp_path / "a.zip") as archive:
        read = finish(read_arrays(archive, Message("Opening")))
    assert len(threads) == 5 and threads[-1] <= threads[0]
    assert all(np.array_equal(read[name], array) for name, array in arrays.items())
