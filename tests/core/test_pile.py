import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.pile import Pile


@given(st.lists(st.lists(st.integers(0, 255), max_size=9), max_size=9), st.integers(0, 30))
def test_a_pile_is_its_parts_end_to_end_whatever_was_expected(parts, expected):
    pile = Pile(np.uint8, expected)
    for part in parts:
        pile.add(np.array(part, np.int64))
    whole = pile.whole()
    pile.add(np.array([7]))
    assert (whole.dtype, whole.tolist()) == (np.uint8, [each for part in parts for each in part])
    assert pile.whole().tolist() == [7]
