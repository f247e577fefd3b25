from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from explorer.storage import packing


@given(st.lists(st.sampled_from([0, 1, 127, 128, 255, 256, 65_536, 2**31, 2**32 - 1]), max_size=9))
def test_numbers_come_back_whatever_type_holds_them(numbers):
    shelf, values = packing.Shelf({}), np.array(numbers, np.uint32)
    with patch.object(packing, "_AT_ONCE", 2):
        shelf.put_steps("steps", values)
        assert shelf.steps("steps", np.uint32).tolist() == numbers
    shelf.put_integers("plain", values)
    assert shelf.integers("plain", np.int64).tolist() == numbers
