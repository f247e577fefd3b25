from hypothesis import given
from hypothesis import strategies as st

from explorer.core.texts import Texts


@given(st.lists(st.text("a한😀\n\0", max_size=5), max_size=8), st.integers(1, 12))
def test_every_way_of_reading_gives_the_strings_back(strings, size):
    texts = Texts.of(strings)
    assert list(texts) == texts.strings() == [texts[at] for at in range(len(texts))] == strings
    assert texts.as_lines() == "".join(string + "\n" for string in strings)
    assert list(Texts.join(list(texts.parts(size)))) == strings
