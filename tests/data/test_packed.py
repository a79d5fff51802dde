from hypothesis import given
from hypothesis import strategies as st

from app.data.packed import MANY_TEXTS, PackedTexts

TEXTS = st.lists(st.text("ab1", max_size=3) | st.text(st.characters(), max_size=3), max_size=8)


@given(TEXTS, st.data())
def test_packed_texts_behave_as_their_list_does(texts, data):
    packed, part = PackedTexts(texts), data.draw(st.slices(10))
    assert list(packed) == [packed[at] for at in range(-len(texts), 0)] == texts
    assert list(packed[part]) == texts[part]
    assert packed.count("a") == texts.count("a")
    assert packed == texts
    assert packed != [*texts, ""]


def test_blocks_of_plain_and_other_letters_may_follow_each_other():
    texts = ["1"] * MANY_TEXTS + ["я\ud800"] * MANY_TEXTS + ["22"] * 3
    assert list(PackedTexts(texts)) == texts
